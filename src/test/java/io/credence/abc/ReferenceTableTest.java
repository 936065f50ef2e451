package io.credence.abc;

import static io.credence.distribution.Distributions.normal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.credence.model.Model;
import io.credence.model.Summaries;
import io.credence.posterior.ConvergenceException;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.junit.jupiter.api.Test;

class ReferenceTableTest {
    private static final ReferenceTable TABLE =
            Abc.rejection().simulations(6_000).seed(1).table(model());

    private static Model model() {
        var m = Model.builder();
        return m.likelihood("y", normal(m.prior("mu", normal(0, 1)), 1), new double[4])
                .summary("y", Summaries.mean())
                .build();
    }

    @Test
    void otherObservationsSummariesAndThresholdsGiveTheirOwnPosteriors() {
        Exact.of(new NormalDistribution(0, Math.sqrt(0.2)))
                .check(TABLE.within(0.1).get("mu"));
        ReferenceTable moved = TABLE.observing("y", new double[] {-1, 1, 2, 2});
        Exact.of(new NormalDistribution(0.8, Math.sqrt(0.2)))
                .check(moved.nearest(400).get("mu"));
        Exact.of(new NormalDistribution(-0.5, Math.sqrt(0.5)))
                .check(moved.summary("y", Summaries.of(y -> y[0])).nearest(400).get("mu"));
        assertThat(TABLE.distance((a, b) -> 10 * Math.abs(a[0] - b[0]))
                        .within(1)
                        .particles())
                .isDeepEqualTo(TABLE.within(0.1).particles());
    }

    @Test
    void coverageCondemnsALooseThresholdAndClearsATightOrAdjustedOne() {
        assertThat(TABLE.coverage(100).isHonest()).isTrue();
        Coverage loose = TABLE.coverage(5_400);
        assertThat(loose.isHonest()).isFalse();
        assertThat(loose.of("mu", 0.5).value()).isGreaterThan(0.65);
        assertThat(TABLE.coverage(1_000, AbcPosterior::adjusted).isHonest()).isTrue();
    }

    @Test
    void badRequestsAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TABLE.observing("y", new double[3]))
                .withMessageContaining("simulated with 4");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TABLE.summary("z", Summaries.sd()))
                .withMessageContaining("[y]");
        assertThatThrownBy(() -> TABLE.within(0))
                .isInstanceOf(ConvergenceException.class)
                .hasMessageContaining("nearest distances");
    }
}
