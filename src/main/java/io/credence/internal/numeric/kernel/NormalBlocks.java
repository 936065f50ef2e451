package io.credence.internal.numeric.kernel;

import io.credence.internal.numeric.kernel.BlockFunction.Span;

/** {@link Normals} on arrays. The smaller tail is Φ(−|x|) = exp(−x²/2)·M(|x|), where M varies slowly. */
public final class NormalBlocks {
    public static final BlockFunction CDF =
            new BlockFunction(NormalBlocks::cdf, 3, v -> Normals.cdf(v[0]), new Span(-37, 37));

    public static final BlockFunction LOG_CDF =
            new BlockFunction(NormalBlocks::logCdf, 3, v -> Normals.logCdf(v[0]), new Span(-37, 37));

    /** The Chebyshev interpolant of (a + 5)·M(a) in (a − 5) / (a + 5), for a up to 38. */
    private static final double[] SLOW_FACTOR = {
        -3.8181308859874845e-10, -1.1623063428242789e-9, 2.218363735117961e-9, 1.0798868629504102e-8,
        -8.548373642839803e-9, -7.01399406211575e-8, 4.0169760189638565e-8, 4.3628719740424017e-7,
        -3.345691223948168e-7, -2.770715971525331e-6, 3.979803429438412e-6, 1.6681637597870343e-5,
        -4.976245595714904e-5, -5.937580682641511e-5, 0.0005448989927607227, -0.0007978693893805304,
        -0.0029933767618736274, 0.020795066799268, -0.06911863870687755, 0.1650203661704068,
        -0.31353315667128745, 0.4953056159699761, -0.6653825028900568, 0.769193049750063
    };

    private NormalBlocks() {}

    private static void cdf(double[][] inputs, double[][] scratch, double[] out, int n) {
        double[] x = inputs[0];
        double[] slow = scratch[0];
        double[] decay = scratch[1];
        factors(x, slow, scratch[2], decay, n);
        for (int i = 0; i < n; i++) {
            double above = isAbove(x[i]);
            out[i] = above + (1 - 2 * above) * (slow[i] * decay[i]);
        }
    }

    /** Above 0 it is log(1 − tail), and below it is log M − x²/2. */
    private static void logCdf(double[][] inputs, double[][] scratch, double[] out, int n) {
        double[] x = inputs[0];
        double[] slow = scratch[0];
        double[] decay = scratch[1];
        double[] exponent = scratch[2];
        factors(x, slow, exponent, decay, n);
        for (int i = 0; i < n; i++) {
            double above = isAbove(x[i]);
            slow[i] = (1 - above) * (slow[i] - 1) - above * (slow[i] * decay[i]);
        }
        Logarithms.log1p(slow, out, n);
        for (int i = 0; i < n; i++) {
            out[i] += (1 - isAbove(x[i])) * exponent[i];
        }
    }

    private static void factors(double[] x, double[] slow, double[] exponent, double[] decay, int n) {
        double[] mapped = decay;
        for (int i = 0; i < n; i++) {
            mapped[i] = (Math.abs(x[i]) - 5) / (Math.abs(x[i]) + 5);
        }
        Polynomials.evaluate(SLOW_FACTOR, mapped, slow, n);
        for (int i = 0; i < n; i++) {
            slow[i] /= Math.abs(x[i]) + 5;
        }
        for (int i = 0; i < n; i++) {
            exponent[i] = -0.5 * x[i] * x[i];
        }
        Exponentials.exp(exponent, decay, n);
    }

    /** 1 above 0, and 0 below, with no branch. Next to 0, where both tails are ½, anything between will do. */
    private static double isAbove(double x) {
        return Math.max(0, Math.min(1, x * 0x1p60));
    }
}
