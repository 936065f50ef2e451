package io.credence.internal.result.diagnostics;

import io.credence.random.Rng;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/** Chains with known properties, for tests. */
public final class Chains {
    private Chains() {}

    /** Stationary AR(1) chains with a standard normal marginal, whose ESS is (1 − ρ)/(1 + ρ) of their size. */
    public static double[][] autoregressive(long seed, int count, int length, double rho) {
        Rng rng = Rng.of(seed);
        double[][] chains = new double[count][length];
        for (double[] chain : chains) {
            rng.fillGaussian(chain);
            for (int i = 1; i < length; i++) {
                chain[i] = rho * chain[i - 1] + Math.sqrt(1 - rho * rho) * chain[i];
            }
        }
        return chains;
    }

    /** Four chains of 1,000 independent standard normal draws, each put through a function. */
    public static double[][] ofNormal(DoubleUnaryOperator function) {
        return map(autoregressive(1, 4, 1_000, 0), function);
    }

    public static double[][] map(double[][] chains, DoubleUnaryOperator function) {
        return Arrays.stream(chains)
                .map(chain -> Arrays.stream(chain).map(function).toArray())
                .toArray(double[][]::new);
    }
}
