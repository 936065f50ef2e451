package io.credence.generated.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import io.credence.generated.soak.Attempts;
import io.credence.generated.soak.Outcome;
import io.credence.generated.soak.Outcome.Verdict;
import io.credence.generated.soak.Tally;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds whole analyses, from a table and a formula to new rows and updates, to a sampler in plain Java. */
class AnalysesTest {
    private static final double MOST_REFUSALS = 0.01;

    @ParameterizedTest
    @ValueSource(longs = {7, 13, 18, 27, 47})
    void everyStepIsRight(long seed) {
        Attempts attempts = AnalysisTrial.of(seed);
        assertThat(attempts.complaint()).isEmpty();
        assertThat(attempts.outcomes()).extracting(Outcome::verdict).containsOnly(Verdict.RIGHT);
    }

    /** {@code mvn test -Dtest=AnalysesTest#soak -Dminutes=30 -Dfrom=1000}. With 0 minutes it repeats one seed. */
    @Test
    @EnabledIfSystemProperty(named = "minutes", matches = "\\d+")
    void soak() {
        Tally tally = Tally.ofSoak(AnalysisTrial::of);
        assertThat(tally.faults().size()).as("wrong answers").isZero();
        for (String method : List.of(AnalysisTrial.FIT, AnalysisTrial.ON, AnalysisTrial.UPDATE)) {
            assertThat(tally.refusalsOf(method))
                    .as("the share refused by " + method)
                    .isLessThan(MOST_REFUSALS);
        }
    }
}
