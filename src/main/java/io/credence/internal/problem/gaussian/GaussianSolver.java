package io.credence.internal.problem.gaussian;

import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.numeric.sparse.Rotations;
import io.credence.internal.numeric.sparse.SparseFactor;
import io.credence.internal.numeric.sparse.SparsePattern;
import io.credence.internal.numeric.sparse.SparseRows;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A Gaussian block at one value of the other parameters: its mean, the factor of its precision, and its integral. Where
 * the precision has lost too many digits, as beside a scale near 0, they are found again from the squares themselves.
 */
final class GaussianSolver {
    /** The log integral may be a difference of numbers this large, and a pivot this small a share of its diagonal. */
    private static final double LARGEST_CANCELLED = 1e11;

    private static final double SMALLEST_PIVOT = 1e-9;

    /** The same for the squares, whose digits go half as fast. Below this the precision is singular. */
    private static final double SMALLEST_ROTATED_PIVOT = 1e-26;

    /** With no squares to turn to, the factor serves until this many times those limits. */
    private static final double FORBEARANCE = 1e4;

    private final SparsePattern pattern;
    private final SparseFactor factor;
    private final double[] precision;
    private final double[] slopes;
    private final double[] constant;
    private final double[] mean;
    private final double[] scratch;
    private final Colouring colouring;
    private final @Nullable WideSquares wide;
    private final Lazy<Optional<FromSquares>> squares;

    /** The ratios of each diagonal to its pivot, added up. */
    private double ratios;

    /** The size of the numbers whose difference is the height. */
    private double cancelled;

    private boolean slopesAreLost;

    /** {@code coefficients} are the live arrays of Q, g and c, and the point holds the other parameters. */
    GaussianSolver(GaussianBlock gaussian, double[][] coefficients, Point point) {
        this.pattern = gaussian.pattern();
        this.factor = new SparseFactor(pattern);
        this.precision = coefficients[0];
        this.slopes = coefficients[1];
        this.constant = coefficients[2];
        this.mean = new double[pattern.size()];
        this.scratch = new double[mean.length];
        this.wide = gaussian.wideSquares()
                .map(found -> new WideSquares(found.matrix(), found.program().bind(point)))
                .orElse(null);
        this.colouring = new Colouring(pattern, factor, mean, wide == null ? 0 : wide.matrix.count());
        this.squares = Lazy.of(() -> gaussian.squares()
                .map(found -> new FromSquares(found.matrix(), found.program().bind(point))));
    }

    /** The log of the block's integral; +∞ if rounding keeps it from being found. */
    double solve() {
        colouring.changed();
        slopesAreLost = false;
        if (!Double.isFinite(constant[0])) {
            return Double.NEGATIVE_INFINITY;
        }
        double height = Double.NaN;
        ratios = Double.POSITIVE_INFINITY;
        if (factor.factorise(precision)) {
            Arrays.fill(mean, 0);
            height = constant[0] + addRise(slopes);
            measureStrain();
        }
        boolean sound = isStrainWithin(FORBEARANCE);
        if (!isStrainWithin(1) && squares.get().isPresent()) {
            boolean meanIsSound = ratios * SMALLEST_PIVOT < 1 && ratios * cancelled * SMALLEST_ROTATED_PIVOT < 1;
            slopesAreLost = !(meanIsSound && sound);
            height = meanIsSound
                    ? squares.get().get().heightAtMean()
                    : squares.get().get().rotate();
            sound = ratios * SMALLEST_ROTATED_PIVOT < 1;
        }
        if (sound && wide != null) {
            height -= wide.takeIn();
            slopesAreLost = true;
        }
        return sound && Double.isFinite(height) ? height + colouring.logVolume() : Double.POSITIVE_INFINITY;
    }

    /**
     * Given Lᵀ·x at the top of the squares in {@code mean}, moves to the top with these slopes, and returns the rise.
     */
    private double addRise(double[] byElement) {
        double[] variances = factor.inversePivots();
        for (int j = 0; j < mean.length; j++) {
            scratch[j] = byElement[pattern.element(j)];
        }
        factor.solveLower(scratch);
        double rise = 0;
        for (int j = 0; j < mean.length; j++) {
            double step = scratch[j] * variances[j];
            rise += scratch[j] * (mean[j] + step / 2);
            mean[j] += step;
        }
        factor.solveUpper(mean);
        return rise;
    }

    /** Whether the digits lost are under this many times their limits. */
    private boolean isStrainWithin(double multiple) {
        return ratios * SMALLEST_PIVOT < multiple && cancelled / LARGEST_CANCELLED < multiple;
    }

    private void measureStrain() {
        double[] variances = factor.inversePivots();
        cancelled = 0;
        ratios = 0;
        for (int j = 0; j < mean.length; j++) {
            double diagonal = precision[pattern.start(j)];
            cancelled += diagonal * mean[j] * mean[j];
            ratios += diagonal * variances[j];
        }
    }

    /** Squares that Q leaves out, because each would fill it. */
    private final class WideSquares {
        private final SparseRows matrix;
        private final Routine parts;

        WideSquares(SparseRows matrix, Routine parts) {
            this.matrix = matrix;
            this.parts = parts;
        }

        /** Returns by how much they lower the top. */
        double takeIn() {
            parts.run();
            double fall = 0;
            for (int row = 0; row < matrix.count(); row++) {
                Arrays.fill(scratch, 0);
                for (int k = matrix.starts()[row]; k < matrix.starts()[row + 1]; k++) {
                    scratch[matrix.columns()[k]] = parts.output(0)[k];
                }
                fall += colouring.condition(scratch, parts.output(1)[row], parts.output(2)[row]);
            }
            return fall;
        }
    }

    /** The height of the top, by the squares. */
    private final class FromSquares {
        private final SparseRows matrix;
        private final Routine parts;
        private final Lazy<Rotations> rotations;

        FromSquares(SparseRows matrix, Routine parts) {
            this.matrix = matrix;
            this.parts = parts;
            this.rotations = Lazy.of(() -> new Rotations(pattern, matrix));
        }

        /**
         * An error in the mean counts only squared, and residuals do not cancel, so a sound factor need not be redone.
         */
        double heightAtMean() {
            parts.run();
            double[] values = parts.output(0);
            double height = parts.output(4)[0];
            for (int j = 0; j < mean.length; j++) {
                scratch[pattern.element(j)] = mean[j];
            }
            for (int row = 0; row < matrix.count(); row++) {
                double residual = parts.output(1)[row];
                for (int k = matrix.starts()[row]; k < matrix.starts()[row + 1]; k++) {
                    residual += values[k] * scratch[matrix.columns()[k]];
                }
                double weight = parts.output(2)[row];
                height -= weight == 0 ? 0 : weight * residual * residual / 2;
            }
            return height + Reductions.dot(parts.output(3), scratch);
        }

        /** Finds the factor and the mean again too. */
        double rotate() {
            parts.run();
            double least = rotations.get().factorise(parts.output(0), parts.output(1), parts.output(2), factor, mean);
            double height = parts.output(4)[0] - least / 2 + addRise(parts.output(3));
            measureStrain();
            return height;
        }
    }

    /** Whether the last solution's slopes in Q have too few digits to steer by, or are not all of its slopes. */
    boolean slopesAreLost() {
        return slopesAreLost;
    }

    /** Writes the slopes of the log integral in Q's entries, and then in g. */
    void slopes(double[] out) {
        factor.invert(out);
        for (int j = 0; j < mean.length; j++) {
            for (int p = pattern.start(j); p < pattern.start(j + 1); p++) {
                out[p] = -(out[p] + mean[j] * mean[pattern.row(p)]);
            }
            out[pattern.start(j)] /= 2;
            out[pattern.entries() + pattern.element(j)] = mean[j];
        }
    }

    Colouring colouring() {
        return colouring;
    }
}
