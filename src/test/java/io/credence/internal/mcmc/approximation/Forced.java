package io.credence.internal.mcmc.approximation;

import io.credence.internal.mcmc.chain.Refinement;
import io.credence.internal.mcmc.chain.Settings;
import io.credence.model.Model;
import io.credence.posterior.Posterior;

/** The approximate engine without its exact runs, so that small models put its check to the test. */
public final class Forced {
    private Forced() {}

    /** Approximates, or throws. */
    public static Posterior approximate(Model model, long seed) {
        Settings settings = new Settings().with(changed -> {
            changed.seed = seed;
            changed.threads = 1;
        });
        return Refinement.sample(model, settings, (refined, own) -> Approximation.sample(refined, own, 0, 0));
    }
}
