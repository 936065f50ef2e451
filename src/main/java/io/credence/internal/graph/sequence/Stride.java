package io.credence.internal.graph.sequence;

import java.util.Arrays;

/**
 * The two ends of a step of an ode's solution, and the measure of its error. That is relative, so the units of the
 * state do not matter. The first {@code stateSize} elements are the state; each further block is one sensitivity.
 */
final class Stride {
    /** An element this far below its own peak, or the square of this below the state's, counts as 0. */
    static final double NEGLIGIBLE = 1e-6;

    final int stateSize;
    double time;
    double[] y;
    double[] slope;
    double[] next;
    double[] nextSlope;

    private final double tolerance;
    private final double[] peaks;

    Stride(int stateSize, int size, double tolerance) {
        this.stateSize = stateSize;
        this.tolerance = tolerance;
        this.y = new double[size];
        this.slope = new double[size];
        this.next = new double[size];
        this.nextSlope = new double[size];
        this.peaks = new double[size];
    }

    void begin(double start, double[] initial, Rate rate) {
        System.arraycopy(initial, 0, y, 0, y.length);
        Arrays.fill(peaks, 0);
        time = start;
        rate.at(time, y, slope);
    }

    /**
     * The largest of these errors of {@code next} as a share of what is allowed; NaN if it overflowed. Each element of
     * the state is held to its own size; a sensitivity only to that of its block.
     */
    double shareOfTolerance(double[] errors) {
        double largest = 0;
        for (int start = 0; start < y.length; start += stateSize) {
            double blockSize = Double.MIN_NORMAL;
            double blockError = 0;
            for (int i = start; i < start + stateSize; i++) {
                blockSize += peaks[i] + Math.abs(next[i]);
                blockError += Math.abs(errors[i]);
            }
            if (!Double.isFinite(blockSize)) {
                return Double.NaN;
            }
            largest = Math.max(largest, start == 0 ? stateError(errors, blockSize) : blockError / blockSize);
        }
        return largest / tolerance;
    }

    private double stateError(double[] errors, double overall) {
        double largest = 0;
        for (int i = 0; i < stateSize; i++) {
            double size = Math.abs(y[i]) + Math.abs(next[i]) + NEGLIGIBLE * (peaks[i] + NEGLIGIBLE * overall);
            largest = Math.max(largest, Math.abs(errors[i]) / size);
        }
        return largest;
    }

    /** The far end becomes the near one. */
    void accept(double reached) {
        for (int i = 0; i < y.length; i++) {
            peaks[i] = Math.max(peaks[i], Math.abs(next[i]));
        }
        double[] spare = y;
        y = next;
        next = spare;
        spare = slope;
        slope = nextSlope;
        nextSlope = spare;
        time = reached;
    }
}
