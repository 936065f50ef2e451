package io.credence.internal.graph.sequence;

import java.util.Arrays;

/**
 * The adaptive Runge–Kutta 5(4) pair with dense output (Hairer, Nørsett and Wanner, "Solving Ordinary Differential
 * Equations I", II.5 and II.6). Written here because that of commons-math3 allocates on each step and throws on
 * failure. The error is relative, so the units of the state do not matter.
 */
final class DormandPrince {
    /** The right-hand side of y′ = f(t, y). */
    @FunctionalInterface
    interface Rate {
        void at(double time, double[] y, double[] out);
    }

    enum Outcome {
        SOLVED,
        STIFF,
        UNBOUNDED
    }

    static final int MOST_STEPS = 20_000;

    /** A jump in the rate is crossed by a step this share of the span, whatever its error. */
    private static final double SMALLEST_STEP = 1e-13;

    private static final double LARGEST_STEP = 0.1;

    /** An element this far below its own peak, or the square of this below the state's, counts as 0. */
    private static final double NEGLIGIBLE = 1e-6;

    private final Rate rate;
    private final int stateSize;
    private final double tolerance;
    private final double[] peaks;
    private final double[] errors;
    private final double[] k2;
    private final double[] k3;
    private final double[] k4;
    private final double[] k5;
    private final double[] k6;
    private double[] k1;
    private double[] k7;
    private double[] y;
    private double[] next;
    private double time;

    /** The first {@code stateSize} of {@code size} elements are the state; each further block is one sensitivity. */
    DormandPrince(Rate rate, int stateSize, int size, double tolerance) {
        this.rate = rate;
        this.stateSize = stateSize;
        this.tolerance = tolerance;
        this.peaks = new double[size];
        this.errors = new double[size];
        this.k1 = new double[size];
        this.k2 = new double[size];
        this.k3 = new double[size];
        this.k4 = new double[size];
        this.k5 = new double[size];
        this.k6 = new double[size];
        this.k7 = new double[size];
        this.y = new double[size];
        this.next = new double[size];
    }

    /** How far the last solution got. */
    double time() {
        return time;
    }

    /**
     * Writes the solution at each time to {@code out}, or NaN throughout. {@code clock} is the start, then the times.
     */
    Outcome solve(double[] initial, double[] clock, double[] out) {
        System.arraycopy(initial, 0, y, 0, y.length);
        Arrays.fill(peaks, 0);
        time = clock[0];
        Outcome outcome = advance(clock, out);
        if (outcome != Outcome.SOLVED) {
            Arrays.fill(out, Double.NaN);
        }
        return outcome;
    }

    private Outcome advance(double[] clock, double[] out) {
        int due = 1;
        while (due < clock.length && clock[due] == time) {
            System.arraycopy(y, 0, out, (due++ - 1) * y.length, y.length);
        }
        double end = clock[clock.length - 1];
        double span = end - time;
        double smallest = Math.max(SMALLEST_STEP * span, 4 * Math.ulp(Math.max(Math.abs(time), Math.abs(end))));
        double proposed = 0.01 * span;
        boolean rejected = false;
        rate.at(time, y, k1);
        for (int steps = 0; due < clock.length; steps++) {
            if (steps == MOST_STEPS) {
                return Outcome.STIFF;
            }
            double reached = Math.min(end, time + proposed);
            double h = reached - time;
            double error = attempt(h);
            boolean forced = proposed <= smallest;
            if (forced && Double.isNaN(error)) {
                return Outcome.UNBOUNDED;
            }
            boolean accepted = error <= 1 || forced;
            if (accepted) {
                for (; due < clock.length && clock[due] <= reached; due++) {
                    interpolate((clock[due] - time) / h, h, out, (due - 1) * y.length);
                }
                accept(reached);
            }
            double factor = Double.isNaN(error) ? 0 : 0.9 * Math.pow(error, -0.2);
            factor = Math.max(0.2, Math.min(rejected ? 1 : 5, factor));
            proposed = Math.max(smallest, Math.min(LARGEST_STEP * span, h * factor));
            rejected = !accepted;
        }
        return Outcome.SOLVED;
    }

    /** Takes a step into {@code next}, and returns its error as a share of what is allowed; NaN if it overflowed. */
    private double attempt(double h) {
        int size = y.length;
        for (int i = 0; i < size; i++) {
            next[i] = y[i] + h * (1.0 / 5 * k1[i]);
        }
        rate.at(time + h / 5, next, k2);
        for (int i = 0; i < size; i++) {
            next[i] = y[i] + h * (3.0 / 40 * k1[i] + 9.0 / 40 * k2[i]);
        }
        rate.at(time + 0.3 * h, next, k3);
        for (int i = 0; i < size; i++) {
            next[i] = y[i] + h * (44.0 / 45 * k1[i] - 56.0 / 15 * k2[i] + 32.0 / 9 * k3[i]);
        }
        rate.at(time + 0.8 * h, next, k4);
        for (int i = 0; i < size; i++) {
            next[i] = y[i]
                    + h
                            * (19372.0 / 6561 * k1[i]
                                    - 25360.0 / 2187 * k2[i]
                                    + 64448.0 / 6561 * k3[i]
                                    - 212.0 / 729 * k4[i]);
        }
        rate.at(time + 8.0 / 9 * h, next, k5);
        for (int i = 0; i < size; i++) {
            next[i] = y[i]
                    + h
                            * (9017.0 / 3168 * k1[i]
                                    - 355.0 / 33 * k2[i]
                                    + 46732.0 / 5247 * k3[i]
                                    + 49.0 / 176 * k4[i]
                                    - 5103.0 / 18656 * k5[i]);
        }
        rate.at(time + h, next, k6);
        for (int i = 0; i < size; i++) {
            next[i] = y[i]
                    + h
                            * (35.0 / 384 * k1[i]
                                    + 500.0 / 1113 * k3[i]
                                    + 125.0 / 192 * k4[i]
                                    - 2187.0 / 6784 * k5[i]
                                    + 11.0 / 84 * k6[i]);
        }
        rate.at(time + h, next, k7);
        return h * largestError() / tolerance;
    }

    /** Each element of the state is held to its own size; a sensitivity only to that of its block. */
    private double largestError() {
        for (int i = 0; i < y.length; i++) {
            errors[i] = Math.abs(71.0 / 57600 * k1[i]
                    - 71.0 / 16695 * k3[i]
                    + 71.0 / 1920 * k4[i]
                    - 17253.0 / 339200 * k5[i]
                    + 22.0 / 525 * k6[i]
                    - 1.0 / 40 * k7[i]);
        }
        double largest = 0;
        for (int start = 0; start < y.length; start += stateSize) {
            double blockSize = Double.MIN_NORMAL;
            double blockError = 0;
            for (int i = start; i < start + stateSize; i++) {
                blockSize += peaks[i] + Math.abs(next[i]);
                blockError += errors[i];
            }
            if (!Double.isFinite(blockSize)) {
                return Double.NaN;
            }
            largest = Math.max(largest, start == 0 ? stateError(blockSize) : blockError / blockSize);
        }
        return largest;
    }

    private double stateError(double overall) {
        double largest = 0;
        for (int i = 0; i < stateSize; i++) {
            double size = Math.abs(y[i]) + Math.abs(next[i]) + NEGLIGIBLE * (peaks[i] + NEGLIGIBLE * overall);
            largest = Math.max(largest, errors[i] / size);
        }
        return largest;
    }

    private void interpolate(double share, double h, double[] out, int start) {
        for (int i = 0; i < y.length; i++) {
            double change = next[i] - y[i];
            double bend = h * k1[i] - change;
            double twist = change - h * k7[i] - bend;
            double fourth = -12715105075.0 / 11282082432.0 * k1[i]
                    + 87487479700.0 / 32700410799.0 * k3[i]
                    - 10690763975.0 / 1880347072 * k4[i]
                    + 701980252875.0 / 199316789632.0 * k5[i]
                    - 1453857185.0 / 822651844 * k6[i]
                    + 69997945.0 / 29380423 * k7[i];
            out[start + i] =
                    y[i] + share * (change + (1 - share) * (bend + share * (twist + (1 - share) * h * fourth)));
        }
    }

    private void accept(double reached) {
        for (int i = 0; i < y.length; i++) {
            peaks[i] = Math.max(peaks[i], Math.abs(next[i]));
        }
        double[] spare = y;
        y = next;
        next = spare;
        spare = k1;
        k1 = k7;
        k7 = spare;
        time = reached;
    }
}
