package io.credence.testing;

import io.credence.posterior.Marginal;

/**
 * Assertions on draws, for JUnit, jqwik or any framework that takes an {@link AssertionError}. Meant for {@code import
 * static io.credence.testing.PosteriorAssertions.assertThat}.
 */
public final class PosteriorAssertions {
    private PosteriorAssertions() {}

    /** Starts assertions on one quantity's draws. */
    public static MarginalAssert assertThat(Marginal marginal) {
        return new MarginalAssert(marginal);
    }
}
