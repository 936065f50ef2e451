package io.credence.testing;

import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;

/**
 * Assertions on draws, for JUnit, jqwik or any framework that takes an {@link AssertionError}. Meant for {@code import
 * static io.credence.testing.PosteriorAssertions.assertThat}.
 *
 * <p>Tolerances come from the Monte Carlo error: right draws fail an assertion about once in 100,000 seeds at most,
 * unless another rate is set. Draws that are too few to tell fail too.
 */
public final class PosteriorAssertions {
    private static final FalseAlarms DEFAULT = new FalseAlarms(1e-5);

    private PosteriorAssertions() {}

    /** Starts assertions on one quantity's draws. */
    public static MarginalAssert assertThat(Marginal marginal) {
        return new MarginalAssert(marginal, DEFAULT);
    }

    /** Starts assertions on a posterior. */
    public static PosteriorAssert assertThat(Posterior posterior) {
        return new PosteriorAssert(posterior, DEFAULT);
    }
}
