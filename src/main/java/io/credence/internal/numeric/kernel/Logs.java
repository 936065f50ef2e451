package io.credence.internal.numeric.kernel;

/** Arithmetic on the log scale that neither overflows nor cancels. */
public final class Logs {
    private static final double LOG_HALF = -0.6931471805599453;

    private Logs() {}

    /** log(1 + x), to an ulp or two. On JDK 17 {@link Math#log1p} is a native call, and {@link Math#log} is not. */
    public static double log1p(double x) {
        double sum = 1 + x;
        double log = Math.log(sum);
        return Double.isFinite(log) ? log + (x - (sum - 1)) / sum : log;
    }

    /** log(1 + x) − x. */
    public static double log1pMinusX(double x) {
        if (!(Math.abs(x) < 0.1)) {
            return x == Double.POSITIVE_INFINITY ? -x : log1p(x) - x;
        }
        double r = x / (2 + x); // log(1 + x) = 2·atanh(r)
        double s = r * r;
        return r
                * (s * (2.0 / 3 + s * (2.0 / 5 + s * (2.0 / 7 + s * (2.0 / 9 + s * (2.0 / 11 + s * (2.0 / 13)))))) - x);
    }

    /** log(1 + eˣ). */
    public static double softplus(double x) {
        return Math.max(x, 0) + log1p(Math.exp(-Math.abs(x)));
    }

    /** 1 / (1 + e⁻ˣ). */
    public static double invLogit(double x) {
        double small = Math.exp(-Math.abs(x));
        return (x < 0 ? small : 1) / (1 + small);
    }

    /** log(1 − eˣ) for x ≤ 0, by Mächler's (2012) rule. */
    public static double log1mExp(double x) {
        return x > LOG_HALF ? Math.log(-Math.expm1(x)) : log1p(-Math.exp(x));
    }

    /** log(eᵃ + eᵇ). */
    public static double logAddExp(double a, double b) {
        double larger = Math.max(a, b);
        return Double.isInfinite(larger) ? larger : larger + log1p(Math.exp(-Math.abs(a - b)));
    }
}
