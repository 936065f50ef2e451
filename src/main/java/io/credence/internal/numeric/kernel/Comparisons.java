package io.credence.internal.numeric.kernel;

/**
 * Turns the differences of two arrays into the 1s and 0s of a comparison, in place and with no branch. Each returns
 * false if some difference was NaN, as that of equal infinities is: the caller must then compare one by one.
 */
public final class Comparisons {
    private Comparisons() {}

    public static boolean isPositive(double[] differences) {
        for (int i = 0; i < differences.length; i++) {
            differences[i] = step(differences[i]);
        }
        return !Double.isNaN(Reductions.sum(differences));
    }

    public static boolean isNonNegative(double[] differences) {
        for (int i = 0; i < differences.length; i++) {
            differences[i] = 1 - step(-differences[i]);
        }
        return !Double.isNaN(Reductions.sum(differences));
    }

    public static boolean isZero(double[] differences) {
        for (int i = 0; i < differences.length; i++) {
            differences[i] = 1 - step(Math.abs(differences[i]));
        }
        return !Double.isNaN(Reductions.sum(differences));
    }

    /** The two factors take even the least positive double past 1. */
    private static double step(double x) {
        return Math.max(0, Math.min(1, x * 0x1p600 * 0x1p600));
    }
}
