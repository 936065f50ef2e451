package io.credence.internal.graph;

/** What is known of every element of a node while parameters stay in their supports. The bounds may be loose. */
public record Range(double lower, double upper, boolean whole) {
    public static final Range ANY = new Range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, false);
    public static final Range NON_NEGATIVE = new Range(0, Double.POSITIVE_INFINITY, false);
    public static final Range UNIT = new Range(0, 1, false);
    public static final Range BOOLEAN = new Range(0, 1, true);

    public Range {
        lower = Double.isNaN(lower) ? Double.NEGATIVE_INFINITY : lower;
        upper = Double.isNaN(upper) ? Double.POSITIVE_INFINITY : upper;
    }

    static Range of(double[] values) {
        double lower = Double.POSITIVE_INFINITY;
        double upper = Double.NEGATIVE_INFINITY;
        boolean whole = true;
        for (double value : values) {
            if (!(value >= lower && value <= upper)) {
                lower = Math.min(lower, value);
                upper = Math.max(upper, value);
            }
            whole = whole && value == Math.rint(value);
        }
        return new Range(lower, upper, whole);
    }

    /** How many values a range of whole numbers holds. */
    public double count() {
        return upper - lower + 1;
    }

    public boolean isNonNegative() {
        return lower >= 0;
    }

    public boolean isBounded() {
        return lower > Double.NEGATIVE_INFINITY && upper < Double.POSITIVE_INFINITY;
    }

    public Range union(Range other) {
        return new Range(Math.min(lower, other.lower), Math.max(upper, other.upper), whole && other.whole);
    }

    Range plus(Range other) {
        return new Range(lower + other.lower, upper + other.upper, whole && other.whole);
    }

    Range neg() {
        return new Range(-upper, -lower, whole);
    }

    public Range times(Range other) {
        double a = Binary.WEIGH.at(lower, other.lower);
        double b = Binary.WEIGH.at(lower, other.upper);
        double c = Binary.WEIGH.at(upper, other.lower);
        double d = Binary.WEIGH.at(upper, other.upper);
        return new Range(
                Math.min(Math.min(a, b), Math.min(c, d)),
                Math.max(Math.max(a, b), Math.max(c, d)),
                whole && other.whole);
    }

    Range reciprocal() {
        return isNonNegative() ? new Range(1 / Math.abs(upper), 1 / Math.abs(lower), false) : ANY;
    }

    Range abs() {
        return new Range(Math.max(0, Math.max(lower, -upper)), Math.max(upper, -lower), whole);
    }

    /** The range of a sum of between {@code fewest} and {@code most} such elements. */
    public Range summed(int fewest, int most) {
        return times(new Range(fewest, most, true));
    }

    /** The image under a function that rises over its domain; nothing is known where the domain is left. */
    Range through(Unary rising) {
        double from = rising.at(lower);
        return Double.isNaN(from) ? ANY : new Range(from, rising.at(upper), false);
    }
}
