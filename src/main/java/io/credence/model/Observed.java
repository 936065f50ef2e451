package io.credence.model;

import io.credence.internal.graph.Notation;
import io.credence.internal.language.data.Outcomes;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A column of data that are known only in part. Each row is exact, or known to lie between two bounds, or missing. Why
 * a row is censored or missing must not depend on its unseen value, given the rest of the model.
 */
public final class Observed {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    static {
        Outcomes.FACTORY.give((values, later, classes) -> new Observed(
                each(values.length, i -> Double.isNaN(values[i]) ? -INFINITY : values[i]),
                each(values.length, i -> Double.isNaN(values[i]) || later.test(i) ? INFINITY : values[i]),
                true,
                classes));
    }

    private final double[] lower;
    private final double[] upper;
    private final boolean excludesLower;

    private final List<String> classes;

    private Observed(double[] lower, double[] upper, boolean excludesLower) {
        this(lower, upper, excludesLower, List.of());
    }

    private Observed(double[] lower, double[] upper, boolean excludesLower, List<String> classes) {
        this.lower = lower;
        this.upper = upper;
        this.excludesLower = excludesLower;
        this.classes = classes;
    }

    /** Times to an event. Where {@code event} is false it had not happened yet, so the true time is later. */
    public static Observed rightCensored(double[] times, boolean[] event) {
        requireSameLength("times", times.length, "event", event.length);
        for (int i = 0; i < times.length; i++) {
            requireFinite("times", i, times[i], "Give the last time at which the row was seen.");
        }
        return new Observed(times.clone(), each(times.length, i -> event[i] ? times[i] : INFINITY), true);
    }

    /** Values between two bounds, both included. Equal bounds are an exact value, and either may be infinite. */
    public static Observed between(double[] lower, double[] upper) {
        requireSameLength("lower", lower.length, "upper", upper.length);
        for (int i = 0; i < lower.length; i++) {
            if (!(lower[i] <= upper[i] && lower[i] < INFINITY && upper[i] > -INFINITY)) {
                throw new IllegalArgumentException("lower[" + i + "] is " + Notation.of(lower[i]) + " and upper[" + i
                        + "] is " + Notation.of(upper[i]) + ", so no number lies between them. Put the smaller first,"
                        + " and use an infinity for a bound that is not known.");
            }
        }
        return new Observed(lower.clone(), upper.clone(), false);
    }

    /** Values of which some are missing. Whatever stands in a missing row, NaN too, is ignored. */
    public static Observed withMissing(double[] values, boolean[] missing) {
        requireSameLength("values", values.length, "missing", missing.length);
        for (int i = 0; i < values.length; i++) {
            if (!missing[i]) {
                requireFinite("values", i, values[i], "Correct it, or set missing[" + i + "] to true.");
            }
        }
        return new Observed(
                each(values.length, i -> missing[i] ? -INFINITY : values[i]),
                each(values.length, i -> missing[i] ? INFINITY : values[i]),
                false);
    }

    /** Counts or categories of which some are missing. Whatever stands in a missing row is ignored. */
    public static Observed withMissing(int[] values, boolean[] missing) {
        return withMissing(each(values.length, i -> values[i]), missing);
    }

    /** The number of rows. */
    public int length() {
        return lower.length;
    }

    double lower(int row) {
        return lower[row];
    }

    double upper(int row) {
        return upper[row];
    }

    /** What the values 0, 1 and so on stand for; empty if they are plain numbers. */
    List<String> classes() {
        return classes;
    }

    boolean excludesLower() {
        return excludesLower;
    }

    boolean isExact(int row) {
        return lower[row] == upper[row];
    }

    boolean isMissing(int row) {
        return lower[row] == -INFINITY && upper[row] == INFINITY;
    }

    boolean isCensored(int row) {
        return !isExact(row) && !isMissing(row);
    }

    private static double[] each(int length, IntToDoubleFunction element) {
        return IntStream.range(0, length).mapToDouble(element).toArray();
    }

    private static void requireFinite(String name, int row, double value, String advice) {
        if (!Double.isFinite(value)) {
            throw new IllegalArgumentException(name + "[" + row + "] is " + value + ". " + advice);
        }
    }

    private static void requireSameLength(String first, int firstLength, String second, int secondLength) {
        if (firstLength != secondLength) {
            throw new IllegalArgumentException(first + " has length " + firstLength + ", but " + second + " has length "
                    + secondLength + ". Give both one element for each row.");
        }
    }
}
