package io.credence.internal.abc.network;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Reductions;

/** Gradient ascent by Adam with decoupled decay (Loshchilov and Hutter 2019), and a running mean of its path. */
final class Adam {
    private static final double MEMORY_OF_MEAN = 0.9;
    private static final double MEMORY_OF_SQUARE = 0.99;

    /** One wild example must not undo what was learnt, so a gradient is cut to this multiple of the usual length. */
    private static final double LONGEST = 2;

    final double[] weights;
    final double[] averaged;
    private final double[] decays;
    private final double[] mean;
    private final double[] square;
    private double usualLength;
    private int steps;

    Adam(double[] start, double[] decays) {
        this.weights = start.clone();
        this.averaged = start.clone();
        this.decays = decays;
        this.mean = new double[start.length];
        this.square = new double[start.length];
    }

    /** A gradient that is not finite is passed over. */
    void step(double[] gradient, double rate) {
        double length = Math.sqrt(Reductions.dot(gradient, gradient));
        if (!(length > 0 && Double.isFinite(length))) {
            return;
        }
        double allowed = steps++ == 0 ? length : Math.min(length, LONGEST * usualLength);
        usualLength += (allowed - usualLength) / Math.min(steps, 20);
        Blocks.scale(gradient, allowed / length, gradient);
        forget(mean, MEMORY_OF_MEAN, gradient);
        Blocks.multiply(gradient, gradient, gradient);
        forget(square, MEMORY_OF_SQUARE, gradient);
        Blocks.sqrt(square, gradient);
        Blocks.shift(gradient, 1e-8, gradient);
        Blocks.divide(mean, gradient, gradient);
        double unbiased = Math.sqrt(1 - Math.pow(MEMORY_OF_SQUARE, steps)) / (1 - Math.pow(MEMORY_OF_MEAN, steps));
        Blocks.addScaled(gradient, rate * unbiased, weights);
        Blocks.multiply(weights, decays, gradient);
        Blocks.addScaled(gradient, -rate, weights);
        forget(averaged, 1 - 1 / (1 + steps / 16.0), weights);
    }

    private static void forget(double[] average, double memory, double[] latest) {
        for (int i = 0; i < average.length; i++) {
            average[i] = memory * average[i] + (1 - memory) * latest[i];
        }
    }
}
