package io.credence.generated.wild;

import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.posterior.Posterior;
import io.credence.posterior.Sampler;
import java.util.function.Supplier;

/** The samplers, each with its defaults. */
enum Engine {
    AUTO(Mcmc::auto),
    GIBBS(Mcmc::gibbs),
    NUTS(Mcmc::nuts),
    METROPOLIS(Mcmc::metropolis),
    TEMPERING(Mcmc::tempering);

    private final Supplier<Sampler> sampler;

    Engine(Supplier<Sampler> sampler) {
        this.sampler = sampler;
    }

    /** NUTS alone may decline a model, and then names an engine that takes it. */
    boolean takes(Model model) {
        try {
            return this != NUTS || Mcmc.nuts().plan(model) != null;
        } catch (IllegalArgumentException refusal) {
            return !refusal.getMessage().matches("(?s).*Mcmc\\.(auto|gibbs|metropolis).*");
        }
    }

    Posterior sample(Model model, long seed) {
        return sampler.get().seed(seed).threads(1).sample(model);
    }
}
