package io.credence.internal.gibbs;

import io.credence.internal.compile.Arrayed;
import io.credence.internal.compile.Point;
import io.credence.internal.compile.Program;
import io.credence.internal.density.Block;
import io.credence.internal.density.fold.Term;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.kernel.Blocks;
import io.credence.internal.kernel.Logarithms;
import io.credence.internal.kernel.Reductions;
import io.credence.internal.kernel.SparseFactor;
import io.credence.internal.kernel.SparsePattern;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A block in which the log density is quadratic, drawn through the factor of its precision (Rue 2001). The mean is
 * found as a Newton step from the present values, so that it keeps its digits when those are huge beside their spread.
 */
final class GaussianBlock implements ExactDraw {
    /** Past this, the rise to the mean is too large to add to the log density without losing its digits. */
    private static final double LARGEST_RISE = 1e6;

    private static final int MOST_NEWTON_STEPS = 4;

    private final Block block;
    private final Precision precision;
    private final Program gradient;
    private final double cost;
    private volatile boolean wasSingular;

    private GaussianBlock(Block block, List<Term> terms, Precision precision, Node logDensity) {
        this.block = block;
        this.precision = precision;
        List<Node> slopes = new ArrayList<>(Gradient.of(Term.total(terms), block.variables()));
        slopes.add(logDensity);
        this.gradient = Program.of(slopes);
        this.cost = precision.cost() + Program.cost(slopes) + 10.0 * block.size();
    }

    /**
     * For terms that are at most quadratic in the block; null if it is too large and too dense.
     *
     * @param logDensity what {@link Conditional#integrate} integrates: those terms, and any that do not read the block
     */
    static @Nullable GaussianBlock of(Block block, List<Term> terms, Node logDensity, double mostWork) {
        Precision precision = Precision.of(block, terms, mostWork);
        return precision == null ? null : new GaussianBlock(block, terms, precision, logDensity);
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
    public Optional<String> trouble() {
        return wasSingular
                ? Optional.of("Some combination of " + block + " is not identified by the priors and the data."
                        + " Give them proper priors, drop a redundant predictor,"
                        + " or centre predictors that are far from 0.")
                : Optional.empty();
    }

    @Override
    public BooleanSupplier bind(Point point) {
        return new Conditional(point)::drawTogether;
    }

    Conditional at(Point point) {
        return new Conditional(point);
    }

    /** The same conditional, drawn one coordinate at a time. Only for a block without bounds. */
    Move byCoordinate() {
        return new Move() {
            @Override
            public Block block() {
                return block;
            }

            @Override
            public String method() {
                return "conjugate normal draws, one coordinate at a time";
            }

            @Override
            public String reason() {
                return GaussianBlock.this.reason();
            }

            @Override
            public double cost() {
                return cost;
            }

            @Override
            public Update bind(Point point) {
                return new Conditional(point)::drawByCoordinate;
            }
        };
    }

    /** The conditional at one point. Its vectors are in the order of elimination. */
    final class Conditional {
        private final SparsePattern pattern = precision.pattern();
        private final double[] matrix = new double[pattern.entries()];
        private final SparseFactor factor = new SparseFactor(pattern);
        private final double[] byElement = new double[block.size()];
        private final double[] step = new double[block.size()];
        private final int[] elements = precision.eliminationOrder();
        private final double[] noise = new double[block.size()];
        private final Runnable fillMatrix;
        private final Routine slopes;
        private final Arrayed slopeOutputs;
        private final Arrayed values;
        private final Rng rng;

        Conditional(Point point) {
            fillMatrix = precision.bind(point, matrix);
            slopes = gradient.bind(point);
            slopeOutputs = Arrayed.outputs(slopes, 0, block.priors().size());
            values = block.at(point);
            rng = point.rng();
        }

        private void evaluate() {
            fillMatrix.run();
            slopes.run();
            slopeOutputs.readInto(byElement);
            for (int j = 0; j < step.length; j++) {
                step[j] = byElement[elements[j]];
            }
        }

        boolean drawTogether() {
            return factorise() && drawIntegrated();
        }

        /** The log density with the block integrated out, up to a constant. It may move the block. */
        double integrate() {
            double[] variances = factor.inversePivots();
            for (int i = 0; i < MOST_NEWTON_STEPS && factorise(); i++) {
                Blocks.multiply(step, variances, noise);
                double rise = 0.5 * Reductions.dot(step, noise);
                if (rise < LARGEST_RISE) {
                    return slopes.output(block.priors().size())[0]
                            + rise
                            + 0.5 * Logarithms.sumOfLogs(variances, variances.length);
                }
                System.arraycopy(noise, 0, step, 0, step.length);
                factor.solveUpper(step);
                takeStep();
            }
            return Double.NEGATIVE_INFINITY;
        }

        /** Whether the density was positive where {@link #integrate} last took it. */
        boolean isPossible() {
            return Double.isFinite(slopes.output(block.priors().size())[0]);
        }

        private boolean factorise() {
            evaluate();
            if (!factor.factorise(matrix)) {
                wasSingular = true;
                return false;
            }
            factor.solveLower(step);
            return true;
        }

        /** Draws from the conditional that was last factorised. */
        boolean drawIntegrated() {
            rng.fillGaussian(noise);
            double[] variances = factor.inversePivots();
            for (int j = 0; j < step.length; j++) {
                step[j] = step[j] * variances[j] + noise[j] * Math.sqrt(variances[j]);
            }
            factor.solveUpper(step);
            return takeStep();
        }

        void drawByCoordinate() {
            evaluate();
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
