package io.credence.internal.mcmc;

import io.credence.internal.language.access.Grant;
import io.credence.mcmc.TemperedPosterior;
import io.credence.posterior.Estimate;
import io.credence.posterior.Posterior;
import java.util.function.BiFunction;

/** The way to make a tempered result again, from draws and an evidence that were saved. */
public final class Evidence {
    public static final Grant<BiFunction<Posterior, Estimate, TemperedPosterior>> ATTACH =
            new Grant<>(TemperedPosterior.class);

    private Evidence() {}
}
