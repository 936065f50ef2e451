package io.credence.internal.problem.gaussian;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Logarithms;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.numeric.sparse.SparseFactor;
import io.credence.internal.numeric.sparse.SparsePattern;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.ExactDraw;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.problem.fold.Term;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A block in which the log density is quadratic, drawn through the factor of its precision (Rue 2001). The mean is
 * found as a Newton step from the present values, so that it keeps its digits when those are huge beside their spread.
 */
public final class GaussianBlock implements ExactDraw {
    /** Past this, the rise to the mean is too large to add to the log density without losing its digits. */
    private static final double LARGEST_RISE = 1e6;

    private static final int MOST_NEWTON_STEPS = 4;

    private final Block block;
    private final Precision precision;
    private final Node logDensity;
    private final Lazy<Program> gradient;
    private final double cost;

    private GaussianBlock(Block block, List<Term> terms, Precision precision) {
        this.block = block;
        this.precision = precision;
        this.logDensity = Term.total(terms);
        List<Node> slopes = new ArrayList<>(Gradient.of(logDensity, block.variables()));
        slopes.add(logDensity);
        this.gradient = Lazy.of(() -> Program.of(slopes));
        this.cost = precision.cost() + Program.cost(slopes) + 10.0 * block.size();
    }

    /** For a block whose terms, guards aside, are at most quadratic; null if a factor is more work than this. */
    public static @Nullable GaussianBlock of(Block block, Joint joint, double mostWork) {
        List<Term> terms =
                joint.touching(block).stream().filter(term -> !term.isGuard()).toList();
        Precision precision = Precision.of(block, terms, mostWork);
        return precision == null ? null : new GaussianBlock(block, terms, precision);
    }

    @Override
    public Block block() {
        return block;
    }

    @Override
    public String method() {
        return block.size() == 1 ? "conjugate normal draw" : "joint Gaussian draw of " + block.size() + " values";
    }

    @Override
    public String reason() {
        return "the log density is quadratic in " + (block.size() == 1 ? "it" : "them together");
    }

    @Override
    public double cost() {
        return cost;
    }

    @Override
    public Range range() {
        return Range.ANY;
    }

    @Override
    public List<Term> marginal() {
        List<Node> others = Graphs.variables(List.of(logDensity)).stream()
                .filter(variable -> !block.contains(variable))
                .toList();
        return List.of(new Term(Node.ONE, new GaussianMarginal(this, others).apply(others), false));
    }

    @Override
    public Conditional at(Point point) {
        return new Conditional(point);
    }

    /** The conditional at one point. Its vectors are in the order of elimination. */
    public final class Conditional implements Source {
        private final SparsePattern pattern = precision.pattern();
        private final double[] matrix = new double[pattern.entries()];
        private final SparseFactor factor = new SparseFactor(pattern);
        private final double[] byElement = new double[block.size()];
        private final double[] step = new double[block.size()];
        private final int[] elements = precision.eliminationOrder();
        private final double[] noise = new double[block.size()];
        private final Runnable fillMatrix;
        private final Routine slopes;
        private final JoinedArrays slopeOutputs;
        private final JoinedArrays values;
        private final Rng rng;
        private boolean wasSingular;

        Conditional(Point point) {
            values = block.at(point);
            fillMatrix = precision.bind(point, matrix);
            slopes = gradient.get().bind(point);
            slopeOutputs = JoinedArrays.outputs(slopes, 0, block.parameters().size());
            rng = point.rng();
        }

        private void evaluateSlopes() {
            slopes.run();
            slopeOutputs.readInto(byElement);
            for (int j = 0; j < step.length; j++) {
                step[j] = byElement[elements[j]];
            }
        }

        /**
         * The log density with the block integrated out; +∞ if rounding keeps it from being found. It moves the block.
         */
        double integrate() {
            Arrays.fill(byElement, 0);
            values.writeFrom(byElement);
            boolean factorised = factorise();
            double[] variances = factor.inversePivots();
            double[] height = slopes.output(block.parameters().size());
            for (int i = 0; i < MOST_NEWTON_STEPS; i++) {
                evaluateSlopes();
                if (!factorised || !Double.isFinite(height[0])) {
                    break;
                }
                factor.solveLower(step);
                Blocks.multiply(step, variances, noise);
                double rise = 0.5 * Reductions.dot(step, noise);
                if (rise < LARGEST_RISE) {
                    double logVolume =
                            Logarithms.sumOfLogs(variances, variances.length) + step.length * Math.log(2 * Math.PI);
                    return height[0] + rise + 0.5 * logVolume;
                }
                System.arraycopy(noise, 0, step, 0, step.length);
                factor.solveUpper(step);
                takeStep();
            }
            return Double.isFinite(height[0]) ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        }

        private boolean factorise() {
            fillMatrix.run();
            boolean factorised = factor.factorise(matrix);
            wasSingular |= !factorised;
            return factorised;
        }

        @Override
        public Optional<String> trouble() {
            return wasSingular
                    ? Optional.of("Some combination of " + block + " is not identified by the priors and the data."
                            + " Give them proper priors, drop a redundant predictor,"
                            + " or centre predictors that are far from 0.")
                    : Optional.empty();
        }

        @Override
        public boolean draw() {
            if (!factorise()) {
                return false;
            }
            evaluateSlopes();
            factor.solveLower(step);
            rng.fillGaussian(noise);
            double[] variances = factor.inversePivots();
            for (int j = 0; j < step.length; j++) {
                step[j] = step[j] * variances[j] + noise[j] * Math.sqrt(variances[j]);
            }
            factor.solveUpper(step);
            return takeStep();
        }

        public void drawByCoordinate() {
            fillMatrix.run();
            evaluateSlopes();
            for (int j = 0; j < step.length; j++) {
                double diagonal = factor.diagonal(matrix, j);
                if (diagonal <= 0) {
                    throw new IllegalArgumentException(
                            "The posterior is improper: nothing in the priors or the data holds "
                                    + block.elementName(pattern.element(j))
                                    + " in place, so it is not identified. Give it a proper prior.");
                }
                step[j] = step[j] / diagonal + rng.nextGaussian() / Math.sqrt(diagonal);
                factor.subtractColumn(matrix, j, step[j], step);
            }
            takeStep();
        }

        private boolean takeStep() {
            if (!Double.isFinite(Reductions.sum(step))) {
                return false;
            }
            values.readInto(byElement);
            for (int j = 0; j < step.length; j++) {
                byElement[elements[j]] += step[j];
            }
            values.writeFrom(byElement);
            return true;
        }
    }
}
