package io.credence.posterior;

import io.credence.internal.result.posterior.Digits;

/**
 * A range of values, with both ends included.
 *
 * @param lower the smallest value in it
 * @param upper the largest value in it
 */
public record Interval(double lower, double upper) {
    /** Whether the value lies in this range. */
    public boolean contains(double value) {
        return lower <= value && value <= upper;
    }

    /** The distance between the ends. */
    public double width() {
        return upper - lower;
    }

    @Override
    public String toString() {
        double spread = lower == Math.rint(lower) && upper == Math.rint(upper) ? 0 : width();
        return "[" + Digits.resolving(lower, spread) + ", " + Digits.resolving(upper, spread) + "]";
    }

    static double requireShare(String name, double share) {
        if (!(share >= 0 && share <= 1)) {
            throw new IllegalArgumentException(
                    name + " is " + share + ", but must be from 0 to 1. For 95%, write 0.95.");
        }
        return share;
    }
}
