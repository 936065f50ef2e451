package io.credence.internal.mcmc.plan;

import static io.credence.distribution.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.expr.Vec;
import io.credence.internal.problem.Problem;
import io.credence.model.Model;
import org.junit.jupiter.api.Test;

class RankingTest {
    private final Ranking ranking = ofAHierarchy();
    private final String first = ranking.sweep().toString();

    private static Ranking ofAHierarchy() {
        var m = Model.builder();
        Vec theta = m.prior("theta", normal(0, m.prior("tau", halfNormal(1))), 4);
        return new Ranking(Problem.of(
                m.likelihood("y", normal(theta, 1), new double[] {1, 2, 0, -1}).build()));
    }

    @Test
    void aPlanThatIsAsQuickAsItsRivalsPromiseIsKept() {
        assertThat(ranking.reconsider(1000, 1)).isFalse();
        assertThat(ranking.sweep()).hasToString(first);
    }

    @Test
    void aPlanThatSeemsSlowIsKeptWhileItHasCostLessThanARivalWould() {
        assertThat(ranking.reconsider(1e9, 1e-6)).isFalse();
    }

    @Test
    void aSlowPlanIsSetAsideAndRunsToItsEndIfTheOthersAreSlower() {
        assertThat(ranking.reconsider(1e9, 1)).isTrue();
        assertThat(ranking.sweep().toString()).isNotEqualTo(first);
        for (int rule = 0; rule < Rules.ALL.size(); rule++) {
            ranking.reconsider(1e10, 1);
        }
        assertThat(ranking.sweep()).hasToString(first);
        assertThat(ranking.reconsider(1e12, 1)).isFalse();
    }
}
