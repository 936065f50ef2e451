package io.credence.internal.graph.draw;

import io.credence.internal.graph.Binding;
import io.credence.internal.numeric.kernel.Exponentials;
import io.credence.random.Rng;
import java.util.function.BooleanSupplier;

/** Many gamma or beta draws with the same shapes. Each method's code returns false where it leaves them to others. */
public final class GammaBlocks {
    private final Rng rng;
    private final double[] scratch;
    private final double[] factors;

    private GammaBlocks(Binding binding) {
        rng = binding.rng();
        scratch = new double[binding.out().length];
        factors = new double[scratch.length];
    }

    public static BooleanSupplier gamma(Binding binding) {
        GammaBlocks blocks = new GammaBlocks(binding);
        return () -> blocks.fill(binding.out(), binding.input(0)[0]);
    }

    public static BooleanSupplier beta(Binding binding) {
        GammaBlocks blocks = new GammaBlocks(binding);
        double[] out = binding.out();
        double[] other = new double[out.length];
        return () -> {
            if (!blocks.fill(out, binding.input(0)[0]) || !blocks.fill(other, binding.input(1)[0])) {
                return false;
            }
            for (int i = 0; i < out.length; i++) {
                out[i] /= out[i] + other[i];
            }
            return true;
        };
    }

    private boolean fill(double[] out, double shape) {
        // Smaller shapes underflow, which a ratio of two draws would not survive.
        if (!(shape >= 0.1 && shape < Double.POSITIVE_INFINITY)) {
            return false;
        }
        rng.fillGamma(out, shape < 1 ? shape + 1 : shape);
        if (shape < 1) {
            rng.fillExponential(scratch);
            for (int i = 0; i < out.length; i++) {
                scratch[i] *= -1 / shape;
            }
            Exponentials.exp(scratch, factors, out.length);
            for (int i = 0; i < out.length; i++) {
                out[i] *= factors[i];
            }
        }
        return true;
    }
}
