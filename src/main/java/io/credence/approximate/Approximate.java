package io.credence.approximate;

import io.credence.internal.mcmc.approximation.Approximation;
import io.credence.internal.mcmc.chain.Refinement;
import io.credence.internal.mcmc.chain.Settings;
import io.credence.internal.run.Counts;
import io.credence.model.Model;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Posterior;
import io.credence.posterior.Sampler;

/**
 * An engine for models whose exact posterior takes too long. The mean of every coefficient and scale is within 0.1 sd
 * of the exact one and its sd within 10%, as are those of each set of group effects in root mean square. Where it
 * cannot show that, it throws {@link ConvergenceException}. Immutable: each setting returns a new one.
 */
public final class Approximate implements Sampler {
    private final Settings settings;

    private Approximate(Settings settings) {
        this.settings = settings;
    }

    /**
     * Approximates a large model, and samples exactly one that is cheap anyway. Exact draws have Monte Carlo error
     * alone, which for the sd of a long-tailed scale can pass 10%.
     */
    public static Approximate auto() {
        return new Approximate(new Settings());
    }

    @Override
    public Approximate seed(long seed) {
        return new Approximate(settings.with(changed -> changed.seed = seed));
    }

    @Override
    public Approximate threads(int threads) {
        return new Approximate(settings.with(changed -> changed.threads = Counts.atLeast(1, "threads", threads)));
    }

    @Override
    public Posterior sample(Model model) {
        return Refinement.sample(model, settings, Approximation::sample);
    }
}
