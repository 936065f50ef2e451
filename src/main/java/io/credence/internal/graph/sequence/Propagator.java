package io.credence.internal.graph.sequence;

import java.util.Arrays;

/**
 * Multiplies vectors by exp(A·t), for one A and many t, and differentiates that in reverse. A time is a whole number
 * of ticks and a remainder. The remainder takes a Taylor series, and each binary digit of the ticks one of the repeated
 * squares of exp(A·tick). Unlike eigenvectors, that holds for equal rates too; and stiffness costs only its logarithm.
 */
final class Propagator {

    private static final int MOST_DIGITS = 62;

    private final int n;
    private final int size;
    private final TaylorSeries series;

    /** A, A², and so on; exp(A·remainder); the squares; and a vector after each factor. */
    private final double[] values;

    private final double[] adjoints;
    private final int remainder;
    private final int squares;
    private final int vectors;

    /** The newest square's diagonal less 1, which keeps a slow rate from being rounded away beside a fast one. */
    private final double[] excess;

    private double tick;
    private double ticksInUnit;
    private int digits;

    Propagator(int n) {
        this.n = n;
        this.size = n * n;
        this.series = new TaylorSeries(size);
        this.remainder = TaylorSeries.DEGREE * size;
        this.squares = remainder + size;
        this.vectors = squares + MOST_DIGITS * size;
        this.values = new double[vectors + (MOST_DIGITS + 2) * n];
        this.adjoints = new double[values.length];
        this.excess = new double[n];
    }

    /** Takes A from an offset, for times up to {@code longest}, and forgets the slopes so far. */
    void prepare(double[] matrices, int from, double longest) {
        System.arraycopy(matrices, from, values, 0, size);
        for (int power = size; power < remainder; power += size) {
            SmallProducts.multiply(n, values, power - size, 0, power);
        }
        series.prepare(values);
        // With ‖A‖·tick at most 1/8, the series is cut at a term of 2e-14.
        // Roots of the norms of powers bound the series, and ignore the states' units (Al-Mohy and Higham 2009).
        int exponent = 3 + Math.max(exponentOfRoot(3), exponentOfRoot(4));
        tick = Math.scalb(1.0, -exponent);
        ticksInUnit = 1 / tick;
        digits = Math.max(0, Math.getExponent(longest * ticksInUnit) + 1);
        if (digits > MOST_DIGITS) {
            Arrays.fill(values, Double.NaN);
            series.prepare(values);
            digits = 0;
            ticksInUnit = 0;
        }
        if (digits > 0) {
            series.evaluate(tick, values, squares);
            for (int i = 0; i < n; i++) {
                excess[i] = values[squares + i * (n + 1)];
                values[squares + i * (n + 1)] += 1;
            }
        }
        for (int digit = 1; digit < digits; digit++) {
            square(squares + (digit - 1) * size);
        }
    }

    private int exponentOfRoot(int power) {
        double norm = 0;
        for (int i = (power - 1) * size; i < power * size; i++) {
            norm += Math.abs(values[i]);
        }
        return Math.floorDiv(Math.getExponent(norm) + power, power);
    }

    private void square(int from) {
        int to = from + size;
        SmallProducts.multiply(n, values, from, from, to);
        for (int i = 0; i < n; i++) {
            double next = excess[i] * (2 + excess[i]);
            for (int k = 0; k < n; k++) {
                next += k == i ? 0 : values[from + i * n + k] * values[from + k * n + i];
            }
            int diagonal = to + i * (n + 1);
            if (Math.abs(next) < 0.5) {
                values[diagonal] = 1 + next;
            } else {
                next = values[diagonal] - 1;
            }
            excess[i] = next;
        }
    }

    /** Replaces the state by what it is this much later. */
    void advance(double time, double[] state) {
        int last = applyFactors(time, state);
        for (int i = 0; i < n; i++) {
            state[i] = values[last + i];
        }
    }

    /** Returns where the last vector is. */
    private int applyFactors(double time, double[] state) {
        long ticks = (long) (time * ticksInUnit);
        for (int i = 0; i < n; i++) {
            values[vectors + i] = state[i];
        }
        series.evaluate(time - ticks * tick, values, remainder);
        for (int diagonal = remainder; diagonal < squares; diagonal += n + 1) {
            values[diagonal] += 1;
        }
        SmallProducts.apply(n, 1, values, remainder, vectors, vectors + n);
        int last = vectors + n;
        for (long left = ticks; left != 0; left &= left - 1, last += n) {
            SmallProducts.apply(n, 1, values, squares + Long.numberOfTrailingZeros(left) * size, last, last + n);
        }
        return last;
    }

    /** Replaces the adjoint of the later state by that of this one, and adds to the slopes in A. */
    void pullBack(double time, double[] state, double[] adjoint) {
        boolean used = false;
        for (double weight : adjoint) {
            used |= weight != 0;
        }
        if (!used) {
            return;
        }
        long ticks = (long) (time * ticksInUnit);
        int last = applyFactors(time, state);
        for (int i = 0; i < n; i++) {
            adjoints[last + i] = adjoint[i];
        }
        for (long left = ticks; left != 0; left ^= Long.highestOneBit(left), last -= n) {
            int digit = Long.SIZE - 1 - Long.numberOfLeadingZeros(left);
            SmallProducts.pullBack(n, 1, values, adjoints, squares + digit * size, last - n, last);
        }
        SmallProducts.pullBack(n, 1, values, adjoints, remainder, vectors, vectors + n);
        series.pullBack(time - ticks * tick, adjoints, remainder);
        for (int i = 0; i < n; i++) {
            adjoint[i] = adjoints[vectors + i];
            adjoints[vectors + i] = 0;
        }
    }

    /** Writes the slopes in A of all that was pulled back since it was prepared. */
    void collect(double[] out, int from) {
        for (int square = squares + (digits - 1) * size; square > squares; square -= size) {
            SmallProducts.pullBackProduct(n, values, adjoints, square - size, square - size, square);
        }
        if (digits > 0) {
            series.pullBack(tick, adjoints, squares);
        }
        series.collect(adjoints);
        for (int power = remainder - size; power > 0; power -= size) {
            SmallProducts.pullBackProduct(n, values, adjoints, power - size, 0, power);
        }
        System.arraycopy(adjoints, 0, out, from, size);
    }
}
