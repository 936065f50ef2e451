package io.credence.internal.abc;

import io.credence.abc.AbcPosterior;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.language.access.Grant;
import io.credence.posterior.Posterior;

/**
 * What an ABC result holds besides its equally weighted draws.
 *
 * @param observed the summaries that the particles were compared with
 * @param smoothed whether the draws come from a kernel estimate, and not from the particles themselves
 */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
public record AbcFit(Outcome outcome, double[] observed, boolean smoothed) {
    /** What only {@code abc} can do. */
    public interface Access {
        AbcFit of(AbcPosterior posterior);

        AbcPosterior restore(Posterior draws, AbcFit fit);
    }

    public static final Grant<Access> ACCESS = new Grant<>(AbcPosterior.class);
}
