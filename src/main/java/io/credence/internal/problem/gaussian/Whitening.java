package io.credence.internal.problem.gaussian;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Logarithms;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.numeric.sparse.SparseFactor;
import io.credence.internal.numeric.sparse.SparsePattern;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Degree;
import io.credence.internal.problem.fold.Term;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A linear map from nearly standard normal numbers to a block whose density is nearly Gaussian (after Kleppe 2019).
 * Terms that are quadratic in the block enter exactly, at the other parameters' present values. The rest are replaced
 * by one fixed quadratic, learnt in warm-up; a poor one slows a chain but leaves it exact.
 */
public final class Whitening {
    /** Warm-up measures the curvature only as often as this many gradients a sweep allow. */
    private static final int PROBES_IN_SWEEP = 16;

    private static final double FINEST = 1e-13;

    private final Block block;
    private final Precision precision;
    private final Program exactSlopes;
    private final Program curvedSlopes;
    private final Program curvature;
    private final double cost;

    private Whitening(Block block, Precision precision, List<Term> exact, List<Term> curved, Program curvature) {
        this.block = block;
        this.precision = precision;
        this.curvature = curvature;
        List<Node> slopes = Gradient.of(Term.total(exact), block.variables());
        this.exactSlopes = Program.of(slopes);
        this.curvedSlopes = Program.of(Gradient.of(Term.total(curved), block.variables()));
        this.cost = precision.cost() + Program.cost(slopes) + 10.0 * block.size();
    }

    /** Null if the block is wholly Gaussian, too large and dense, or without second derivatives. */
    public static @Nullable Whitening of(Block block, List<Term> terms, double mostWork) {
        Predicate<Term> isExact = term -> Degree.of(term, block::contains) <= 2;
        List<Term> curved = Degree.aboveTwo(terms, block);
        Precision precision = curved.isEmpty() ? null : Precision.of(block, terms, mostWork);
        Program curvature = precision == null ? null : precision.curvature(curved);
        return precision == null || curvature == null
                ? null
                : new Whitening(block, precision, terms.stream().filter(isExact).toList(), curved, curvature);
    }

    public Block block() {
        return block;
    }

    public double cost() {
        return cost;
    }

    public Transport at(Point point) {
        return new Transport(point);
    }

    /** The map at one point. White numbers are in the order of elimination. */
    public final class Transport {
        private final SparsePattern pattern = precision.pattern();
        private final SparseFactor factor = new SparseFactor(pattern);
        private final int[] elements = precision.eliminationOrder();
        private final double[] matrix = new double[pattern.entries()];
        private final double[] meanCurvature = new double[matrix.length];
        private final double[] meanSlope = new double[block.size()];
        private final double[] centre = new double[block.size()];
        private final double[] shift = new double[block.size()];
        private final double[] scales = new double[block.size()];
        private final double[] byElement = new double[block.size()];
        private final double[] eliminated = new double[block.size()];
        private final JoinedArrays values;
        private final Runnable fillPrecision;
        private final Runnable fillCurvature;
        private final Routine exact;
        private final Routine curved;
        private final JoinedArrays exactOutputs;
        private final JoinedArrays curvedOutputs;
        private final int curvatureStride = 1 + precision.probeCount() / PROBES_IN_SWEEP;
        private int lessons;

        /** The share that the curvature has not yet moved by. */
        private double owed;

        private Transport(Point point) {
            values = block.at(point);
            fillPrecision = precision.bind(point, matrix);
            fillCurvature = precision.bindCurvature(curvature, point, matrix);
            exact = exactSlopes.bind(point);
            curved = curvedSlopes.bind(point);
            exactOutputs = JoinedArrays.outputs(exact, 0, block.parameters().size());
            curvedOutputs = JoinedArrays.outputs(curved, 0, block.parameters().size());
        }

        /** Moves the fixed quadratic this share of the way to the expansion about the block's present values. */
        public void learn(double share) {
            owed = Math.min(1, owed + share);
            if (share == 1 || ++lessons % curvatureStride == 0) {
                learnCurvature();
            }
            curved.run();
            curvedOutputs.readInto(byElement);
            if (Rows.isFinite(byElement)) {
                blend(byElement, share, meanSlope);
                values.readInto(byElement);
                blend(byElement, share, centre);
            }
        }

        private void learnCurvature() {
            fillCurvature.run();
            if (Rows.isFinite(matrix)) {
                blend(matrix, owed, meanCurvature);
                // Terms that are not concave have a diagonal curvature, so this keeps the whole positive definite.
                for (int j = 0; j < elements.length; j++) {
                    int diagonal = pattern.entry(j, j);
                    meanCurvature[diagonal] = Math.max(0, meanCurvature[diagonal]);
                }
            }
            owed = 0;
        }

        private static void blend(double[] fresh, double share, double[] mean) {
            Blocks.scale(mean, 1 - share, mean);
            Blocks.addScaled(fresh, share, mean);
        }

        /**
         * Takes up the other parameters' present values, and returns the log of the map's Jacobian: −∞ if there is no
         * map. It overwrites the block.
         */
        public double fit() {
            values.writeFrom(centre);
            fillPrecision.run();
            Blocks.add(matrix, meanCurvature, matrix);
            if (!factor.factorise(matrix)) {
                return Double.NEGATIVE_INFINITY;
            }
            exact.run();
            exactOutputs.readInto(byElement);
            Blocks.add(byElement, meanSlope, byElement);
            Blocks.sqrt(factor.inversePivots(), scales);
            pullBack(byElement, shift);
            // Values that round to their centre would seem to fit the prior perfectly.
            for (int j = 0; j < elements.length; j++) {
                if (scales[j] < FINEST * Math.abs(centre[elements[j]] + shift[j] * scales[j])) {
                    return Double.NEGATIVE_INFINITY;
                }
            }
            return Logarithms.sumOfLogs(scales, scales.length);
        }

        /** Writes the block's values for these white numbers. */
        public void colour(double[] white, double[] out) {
            Blocks.add(white, shift, eliminated);
            Blocks.multiply(eliminated, scales, eliminated);
            factor.solveUpper(eliminated);
            for (int j = 0; j < elements.length; j++) {
                out[elements[j]] = centre[elements[j]] + eliminated[j];
            }
        }

        /** Writes the white numbers for these values of the block. */
        public void whiten(double[] blockValues, double[] white) {
            for (int j = 0; j < elements.length; j++) {
                white[j] = blockValues[elements[j]] - centre[elements[j]];
            }
            factor.multiplyUpper(white);
            Arrays.setAll(white, j -> white[j] / scales[j] - shift[j]);
        }

        /** Turns a gradient in the block into one in the white numbers. */
        public void pullBack(double[] gradient, double[] out) {
            for (int j = 0; j < elements.length; j++) {
                out[j] = gradient[elements[j]];
            }
            factor.solveLower(out);
            Blocks.multiply(out, scales, out);
        }
    }
}
