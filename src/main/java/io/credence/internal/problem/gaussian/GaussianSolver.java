package io.credence.internal.problem.gaussian;

import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Logarithms;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.numeric.sparse.Rotations;
import io.credence.internal.numeric.sparse.SparseFactor;
import io.credence.internal.numeric.sparse.SparsePattern;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoubleSupplier;

/**
 * A Gaussian block at one value of the other parameters: its mean, the factor of its precision, and its integral. Where
 * the precision has lost too many digits, as beside a scale near 0, they are found again from the squares themselves.
 */
public final class GaussianSolver {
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
    private final double[] sds;
    private final Lazy<Optional<DoubleSupplier>> fromSquares;
    private boolean rotated;
    private boolean sdsAreStale;

    /** {@code coefficients} are the live arrays of Q, g and c, and the point holds the other parameters. */
    GaussianSolver(GaussianBlock gaussian, double[][] coefficients, Point point) {
        this.pattern = gaussian.pattern();
        this.factor = new SparseFactor(pattern);
        this.precision = coefficients[0];
        this.slopes = coefficients[1];
        this.constant = coefficients[2];
        this.mean = new double[pattern.size()];
        this.scratch = new double[mean.length];
        this.sds = new double[mean.length];
        this.fromSquares = Lazy.of(() -> gaussian.squares()
                .map(squares -> fromSquares(
                        new Rotations(pattern, squares.matrix()),
                        squares.program().bind(point))));
    }

    /** The log of the block's integral; +∞ if rounding keeps it from being found. */
    double solve() {
        sdsAreStale = true;
        rotated = false;
        if (!Double.isFinite(constant[0])) {
            return Double.NEGATIVE_INFINITY;
        }
        double height = Double.NaN;
        double strain = Double.POSITIVE_INFINITY;
        if (factor.factorise(precision)) {
            Arrays.fill(mean, 0);
            height = constant[0] + addRise(slopes);
            strain = strain(SMALLEST_PIVOT, LARGEST_CANCELLED);
        }
        if (!(strain < 1) && fromSquares.get().isPresent()) {
            rotated = true;
            height = fromSquares.get().get().getAsDouble();
            strain = FORBEARANCE * strain(SMALLEST_ROTATED_PIVOT, Double.POSITIVE_INFINITY);
        }
        double logVolume =
                Logarithms.sumOfLogs(factor.inversePivots(), mean.length) + mean.length * Math.log(2 * Math.PI);
        return strain < FORBEARANCE && Double.isFinite(height) ? height + logVolume / 2 : Double.POSITIVE_INFINITY;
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

    /** How near the digits lost are to these limits, as a share. */
    private double strain(double smallestPivot, double largestCancelled) {
        double[] variances = factor.inversePivots();
        double cancelled = 0;
        double ratios = 0;
        for (int j = 0; j < mean.length; j++) {
            double diagonal = precision[pattern.start(j)];
            cancelled += diagonal * mean[j] * mean[j];
            ratios += diagonal * variances[j];
        }
        return Math.max(ratios * smallestPivot, cancelled / largestCancelled);
    }

    private DoubleSupplier fromSquares(Rotations rotations, Routine squares) {
        return () -> {
            squares.run();
            double least = rotations.factorise(squares.output(0), squares.output(1), squares.output(2), factor, mean);
            return squares.output(4)[0] - least / 2 + addRise(squares.output(3));
        };
    }

    /** Whether the last solution needed the squares. */
    boolean wasRotated() {
        return rotated;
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

    private double[] sds() {
        if (sdsAreStale) {
            Blocks.sqrt(factor.inversePivots(), sds);
            sdsAreStale = false;
        }
        return sds;
    }

    /** Writes the block's values for these standard normal numbers. */
    public void colour(double[] white, double[] values) {
        Blocks.multiply(white, sds(), scratch);
        factor.solveUpper(scratch);
        for (int j = 0; j < mean.length; j++) {
            values[pattern.element(j)] = mean[j] + scratch[j];
        }
    }

    /** The inverse of that. */
    public void whiten(double[] values, double[] white) {
        Arrays.setAll(white, j -> values[pattern.element(j)] - mean[j]);
        factor.multiplyUpper(white);
        Blocks.divide(white, sds(), white);
    }

    /** Turns a gradient in the block's values into one in the white numbers. */
    public void pullBack(double[] gradient, double[] out) {
        for (int j = 0; j < mean.length; j++) {
            out[j] = gradient[pattern.element(j)];
        }
        factor.solveLower(out);
        Blocks.multiply(out, sds(), out);
    }
}
