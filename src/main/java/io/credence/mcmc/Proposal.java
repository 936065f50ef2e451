package io.credence.mcmc;

import io.credence.random.Rng;
import java.util.function.ToDoubleFunction;

/**
 * Suggests where a Metropolis–Hastings chain goes next, on the parameters' own scale. A position holds their elements
 * one after another. The library applies the Hastings correction. It may be called from several threads at once.
 */
public interface Proposal {
    /** Draws a position, and needs no correction because the way back is as likely. */
    @FunctionalInterface
    interface Symmetric extends Proposal {
        @Override
        default double logDensity(double[] from, double[] to) {
            return 0;
        }
    }

    /** Fills {@code to} with a draw given {@code from}, which it leaves unchanged. */
    void propose(double[] from, double[] to, Rng rng);

    /** The log density of proposing {@code to} from {@code from}, up to a term that is the same both ways. */
    double logDensity(double[] from, double[] to);

    /** A proposal for which the way back is as likely as the way there. */
    static Proposal symmetric(Symmetric proposal) {
        return proposal;
    }

    /** Adds a Uniform(−halfWidth, halfWidth) step to each element. */
    static Proposal uniform(double halfWidth) {
        return steps("halfWidth", halfWidth, rng -> rng.nextDouble(-1, 1));
    }

    /** Adds a normal step to each element. */
    static Proposal normal(double sd) {
        return steps("sd", sd, Rng::nextGaussian);
    }

    private static Proposal steps(String name, double size, ToDoubleFunction<Rng> standard) {
        if (!(size > 0 && size < Double.POSITIVE_INFINITY)) {
            throw new IllegalArgumentException(
                    name + " is " + size + ", but a step's size must be positive and finite.");
        }
        return symmetric((from, to, rng) -> {
            for (int i = 0; i < to.length; i++) {
                to[i] = from[i] + size * standard.applyAsDouble(rng);
            }
        });
    }
}
