package io.credence.internal.numeric.kernel;

import io.credence.internal.numeric.kernel.BlockFunction.Span;

/** The elementary functions that {@link Math} has only for one number at a time, within 4 ulp. */
public final class ElementaryBlocks {
    public static final BlockFunction EXPM1 = new BlockFunction(
            (x, scratch, out, n) -> Exponentials.expm1(x[0], scratch[0], out, n),
            1,
            v -> Math.expm1(v[0]),
            new Span(-700, 700));

    public static final BlockFunction TANH = new BlockFunction(ElementaryBlocks::tanh, 2, v -> Math.tanh(v[0]));

    public static final BlockFunction LOG1M_EXP =
            new BlockFunction(ElementaryBlocks::log1mExp, 2, v -> Logs.log1mExp(v[0]), new Span(-700, -1e-300));

    public static final BlockFunction SIN = new BlockFunction(
            (x, scratch, out, n) -> sine(x[0], 0, scratch, out, n), 3, v -> Math.sin(v[0]), new Span(-1e5, 1e5));

    public static final BlockFunction COS = new BlockFunction(
            (x, scratch, out, n) -> sine(x[0], 0.5, scratch, out, n), 3, v -> Math.cos(v[0]), new Span(-1e5, 1e5));

    private static final Span FINITE = new Span(-Double.MAX_VALUE, Double.MAX_VALUE);

    public static final BlockFunction LOG_ADD_EXP =
            new BlockFunction(ElementaryBlocks::logAddExp, 2, v -> Logs.logAddExp(v[0], v[1]), FINITE, FINITE);

    /** π in three parts; the first two are short enough for their products with a count of turns to be exact. */
    private static final double PI_HIGH = 0x1.921fb544p1;

    private static final double PI_MIDDLE = 0x1.0b4611a6p-33;
    private static final double PI_LOW = 0x1.3198a2e037073p-68;

    /** The Chebyshev interpolant of (sin r − r) / r³ in r², for |r| ≤ π/2. */
    private static final double[] SINE = {
        2.7314243048548355e-15, -7.643968655530651e-13, 1.605897726105102e-10, -2.50521076162031e-8,
        2.7557319219157004e-6, -0.0001984126984125495, 0.008333333333333316, -0.16666666666666666
    };

    private ElementaryBlocks() {}

    private static void tanh(double[][] inputs, double[][] scratch, double[] out, int n) {
        double[] x = inputs[0];
        double[] doubled = scratch[0];
        for (int i = 0; i < n; i++) {
            doubled[i] = 2 * Math.max(-20, Math.min(20, x[i])); // Beyond, tanh rounds to ±1.
        }
        Exponentials.expm1(doubled, scratch[1], out, n);
        for (int i = 0; i < n; i++) {
            out[i] /= out[i] + 2;
        }
    }

    private static void log1mExp(double[][] inputs, double[][] scratch, double[] out, int n) {
        double[] rest = scratch[0];
        double[] power = scratch[1];
        Exponentials.expm1(inputs[0], power, rest, n);
        Blocks.scale(rest, -1, rest);
        Logarithms.log(rest, out, n);
        Exponentials.exp(inputs[0], power, n);
        for (int i = 0; i < n; i++) {
            // From ½ up, what rounding 1 − eˣ lost is known exactly.
            out[i] += nearestWhole(rest[i]) * ((1 - rest[i]) - power[i]) / rest[i];
        }
    }

    private static void logAddExp(double[][] inputs, double[][] scratch, double[] out, int n) {
        Blocks.subtract(inputs[0], inputs[1], scratch[0]);
        Exponentials.expOfMinusAbs(scratch[0], scratch[1], n);
        Logistics.logAddExpGiven(inputs[0], inputs[1], scratch[1], out);
    }

    /** sin(x + phase·π), which is ±sin r for the r that is left after the nearest whole number of half turns. */
    private static void sine(double[] x, double phase, double[][] scratch, double[] out, int n) {
        double[] halfTurns = scratch[0];
        double[] r = scratch[1];
        double[] squares = scratch[2];
        for (int i = 0; i < n; i++) {
            halfTurns[i] = nearestWhole(x[i] * (1 / Math.PI) + phase);
        }
        for (int i = 0; i < n; i++) {
            double k = halfTurns[i] - phase;
            r[i] = x[i] - k * PI_HIGH - k * PI_MIDDLE - k * PI_LOW;
        }
        Blocks.multiply(r, r, squares);
        Polynomials.evaluate(SINE, squares, out, n);
        for (int i = 0; i < n; i++) {
            out[i] = Math.max(-1, Math.min(1, r[i] + r[i] * squares[i] * out[i]));
        }
        for (int i = 0; i < n; i++) {
            out[i] *= 1 - 2 * Math.abs(halfTurns[i] - 2 * nearestWhole(0.5 * halfTurns[i]));
        }
    }

    /** C2 does not always vectorise {@link Math#rint}. */
    private static double nearestWhole(double x) {
        return (x + 0x1.8p52) - 0x1.8p52;
    }
}
