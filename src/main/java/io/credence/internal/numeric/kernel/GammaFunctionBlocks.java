package io.credence.internal.numeric.kernel;

import io.credence.internal.numeric.kernel.BlockFunction.Span;
import java.util.Arrays;

/**
 * {@link Gammas} on arrays. Every argument is shifted up by ten to where Stirling's series holds, whether it needs it
 * or not. Near a zero of the function the error is absolute, about 1e-14.
 */
public final class GammaFunctionBlocks {
    private static final double SHIFT = 10;
    /** Here a product of ten factors, and the ratio of two such, stay in range. */
    private static final Span MODERATE = new Span(1e-20, 1e20);

    public static final BlockFunction LOG_GAMMA = new BlockFunction(
            (x, scratch, out, n) -> logGamma(x[0], scratch, out, n), 2, v -> Gammas.logGamma(v[0]), MODERATE);

    public static final BlockFunction DIGAMMA =
            new BlockFunction(GammaFunctionBlocks::digamma, 1, v -> Gammas.digamma(v[0]), MODERATE);

    public static final BlockFunction DIGAMMA_RISE = new BlockFunction(
            (x, scratch, out, n) -> digammaRise(x[0], x[1], scratch, out, n),
            1,
            v -> Gammas.digammaRise(v[0], v[1]),
            MODERATE,
            new Span(0, MODERATE.highest()));

    public static final BlockFunction LOG_RISING = new BlockFunction(
            (x, scratch, out, n) -> logRising(x[0], x[1], scratch, out, n),
            3,
            v -> Gammas.logRising(v[0], v[1]),
            MODERATE,
            new Span(0, MODERATE.highest()));

    public static final BlockFunction LOG_BETA =
            new BlockFunction(GammaFunctionBlocks::logBeta, 6, v -> Gammas.logBeta(v[0], v[1]), MODERATE, MODERATE);

    private GammaFunctionBlocks() {}

    private static void logGamma(double[] x, double[][] scratch, double[] out, int n) {
        double[] z = scratch[0];
        double[] logs = scratch[1];
        Blocks.shift(x, SHIFT, z);
        Logarithms.log(z, logs, n);
        for (int i = 0; i < n; i++) {
            out[i] = Gammas.stirling(z[i], logs[i]);
        }
        addSeries(1, z, out, n);
        tenFactors(x, z, n);
        Logarithms.log(z, logs, n);
        for (int i = 0; i < n; i++) {
            double notAtZero = Math.min(1, Math.abs((x[i] - 1) * (x[i] - 2)) * 0x1p60); // 0! and 1! are exact.
            out[i] = (out[i] - logs[i]) * notAtZero;
        }
    }

    private static void digamma(double[][] inputs, double[][] scratch, double[] out, int n) {
        double[] x = inputs[0];
        double[] z = scratch[0];
        Blocks.shift(x, SHIFT, z);
        Logarithms.log(z, out, n);
        addDigammaRest(1, x, out, n);
    }

    private static void digammaRise(double[] x, double[] k, double[][] scratch, double[] out, int n) {
        double[] work = scratch[0];
        Blocks.shift(x, SHIFT, work);
        Blocks.divide(k, work, work);
        Logarithms.log1p(work, out, n);
        Blocks.add(x, k, work);
        addDigammaRest(1, work, out, n);
        addDigammaRest(-1, x, out, n);
    }

    /** Adds or subtracts ψ(x) − log(x + 10). */
    private static void addDigammaRest(double sign, double[] x, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] -= sign * Gammas.digammaSeries(x[i] + SHIFT);
        }
        for (int i = 0; i < n; i++) {
            double u = x[i] * (x[i] + 9); // Σ 1/(x + j), paired as in tenFactors.
            double inner = (u + 14) / ((u + 8) * (u + 20)) + (u + 16) / ((u + 14) * (u + 18));
            out[i] -= sign * (2 * x[i] + 9) * (1 / u + 2 * inner);
        }
    }

    /** The difference of two Stirling formulas, arranged so that a huge x cancels nothing. */
    private static void logRising(double[] x, double[] k, double[][] scratch, double[] out, int n) {
        double[] z = scratch[0];
        double[] work = scratch[1];
        double[] logs = scratch[2];
        Blocks.shift(x, SHIFT, z);
        Arrays.fill(out, 0, n, 0);
        Blocks.add(z, k, work);
        addSeries(1, work, out, n);
        addSeries(-1, z, out, n);
        Logarithms.log(work, logs, n);
        for (int i = 0; i < n; i++) {
            out[i] += k[i] * (logs[i] - 1);
        }
        Blocks.divide(k, z, work);
        Logarithms.log1p(work, logs, n);
        for (int i = 0; i < n; i++) {
            out[i] += (z[i] - 0.5) * logs[i];
        }
        Blocks.add(x, k, work);
        tenFactors(work, work, n);
        tenFactors(x, z, n);
        Blocks.divide(work, z, work);
        Logarithms.log(work, logs, n);
        Blocks.addScaled(logs, -1, out);
    }

    private static void logBeta(double[][] inputs, double[][] scratch, double[] out, int n) {
        double[] small = scratch[3];
        double[] large = scratch[4];
        double[] rising = scratch[5];
        Blocks.min(inputs[0], inputs[1], small);
        Blocks.max(inputs[0], inputs[1], large);
        logGamma(small, scratch, out, n);
        logRising(large, small, scratch, rising, n);
        Blocks.addScaled(rising, -1, out);
    }

    private static void addSeries(double sign, double[] z, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] += sign * Gammas.stirlingSeries(z[i]);
        }
    }

    /** x·(x + 1)···(x + 9), paired from the ends inwards. */
    private static void tenFactors(double[] x, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            double u = x[i] * (x[i] + 9);
            out[i] = u * (u + 8) * ((u + 14) * (u + 18)) * (u + 20);
        }
    }
}
