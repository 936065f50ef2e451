package io.credence.generated.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import io.credence.generated.soak.Attempts;
import io.credence.generated.soak.Outcome;
import io.credence.generated.soak.Outcome.Verdict;
import io.credence.generated.soak.Tally;
import io.credence.mcmc.Mcmc;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds whole analyses, from a table and a formula to new rows and updates, to a sampler in plain Java. */
class AnalysesTest {
    private static final double MOST_REFUSALS = 0.01;

    /** A spline and a season, nested groups, many counts, and a trend for a new group. */
    @ParameterizedTest
    @ValueSource(longs = {13, 14, 18, 47})
    void everyStepIsRight(long seed) {
        Attempts attempts = AnalysisTrial.of(seed);
        assertThat(attempts.complaint()).isEmpty();
        assertThat(attempts.outcomes()).extracting(Outcome::verdict).containsOnly(Verdict.RIGHT);
    }

    /** Student t rows with a trend, a map and a process; very few groups; a slow start; and a far forecast. */
    @ParameterizedTest
    @Tag("thorough")
    @ValueSource(longs = {15, 22, 32, 27, 157, 1009})
    void soAreTheHardestThatSoaksHaveFound(long seed) {
        assertThat(AnalysisTrial.of(seed).complaint()).isEmpty();
    }

    @Test
    void theJudgeSeesAShiftOfAFifthOfAnSd() {
        Analysis analysis = new Analysis(2);
        Reference reference = new Reference(analysis, Rng.of(1));
        IntFunction<Map<String, Draws>> shifted = run -> {
            Draws slope = Draws.of(Mcmc.auto()
                    .seed(run)
                    .sample(analysis.recipe.model(analysis.table()))
                    .get("b[x]"));
            double shift = slope.sd() / 5;
            return Map.of(
                    "b[x]",
                    new Draws(Arrays.stream(slope.values()).map(x -> x + shift).toArray(), slope.effective()));
        };
        Judge judge = new Judge(reference);
        assertThat(judge.faultOfDraws(shifted.apply(0), shifted)).isPresent();
        assertThat(judge.faultOfApproximation(shifted.apply(0))).isPresent();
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
