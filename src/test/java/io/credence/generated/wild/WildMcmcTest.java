package io.credence.generated.wild;

import static io.credence.Repeats.inEverySeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.generated.soak.Attempts;
import io.credence.generated.soak.Outcome;
import io.credence.generated.soak.Tally;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.testing.PosteriorAssertions;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the engines to exact answers on models that are proper, and as awkward as users' are. */
class WildMcmcTest {
    private static final double MOST_REFUSALS = 0.01;

    /** A conflict, a product, constraints, a hard start, a seam, shapes near 0, a switch, and rows that set a bound. */
    @ParameterizedTest
    @ValueSource(longs = {0, 2, 3, 12, 20, 23, 42, 44, 82})
    void defaultRunsAreRight(long seed) {
        Attempts trial = new WildTrial(seed, List.of(Engine.AUTO)).attempts();
        assertThat(trial.complaint()).isEmpty();
        assertThat(trial.outcomes()).extracting(Outcome::method).contains(Engine.AUTO.toString());
    }

    /**
     * Thin ridges, integrals that cancel, a funnel's neck, a hierarchy's second mode, unscaled data, clusters that lie
     * far off, a tail that warm-up never sees, a hierarchy in a Cauchy's tail, a small mode on a kink, and one in a
     * short non-centred vector.
     */
    @ParameterizedTest
    @ValueSource(longs = {8, 1003, 138, 1075, 163, 2049, 2125, 3007, 3102, 3024, 7061, 9288, 31104, 31109, 31323})
    void soAreTheHardestThatSoaksHaveFound(long seed) {
        defaultRunsAreRight(seed);
    }

    /** A second mode on a kink, in a long non-centred vector, and in a funnel whose top is far from its mass. */
    @ParameterizedTest
    @CsvSource({"40226, 100000, 0.2999", "40280, -1796.1932, 0.0612", "60045, 24.233604, 0.9681"})
    void modesAreWeighedInEverySeed(long model, double between, double chanceBelow) {
        Model conflict = WildModels.of(model).model();
        inEverySeed(seed -> PosteriorAssertions.assertThat(
                        Mcmc.auto().seed(seed).sample(conflict).get("mu1").map(mu -> mu < between ? 1 : 0))
                .hasMean(chanceBelow));
    }

    /** A mixture's far cluster, and a hierarchy's second mode, which labels and groups hide while they stay put. */
    @Tag("thorough")
    @ParameterizedTest
    @CsvSource({"40134, METROPOLIS", "50176, GIBBS", "40288, GIBBS", "40316, GIBBS"})
    void otherEnginesFindTheModesOfTheMarginal(long seed, Engine engine) {
        Attempts trial = new WildTrial(seed, List.of(engine)).attempts();
        assertThat(trial.complaint()).isEmpty();
        assertThat(trial.outcomes()).extracting(Outcome::method).contains(engine.toString());
    }

    /**
     * {@code mvn test -Dtest=WildMcmcTest#soak -Dminutes=30 -Dfrom=1000}. With 0 minutes it repeats one seed. With
     * {@code -Dengines=auto,gibbs} it puts every model to those.
     */
    @Test
    @EnabledIfSystemProperty(named = "minutes", matches = "\\d+")
    void soak() {
        Tally tally = Tally.ofSoak(seed -> new WildTrial(seed, enginesFor(seed)).attempts());
        assertThat(tally.faults().size()).as("wrong answers").isZero();
        assertThat(tally.refusalsOf(Engine.AUTO.toString()))
                .as("the share that auto() refuses")
                .isLessThan(MOST_REFUSALS);
    }

    private static List<Engine> enginesFor(long seed) {
        String named = System.getProperty("engines");
        return named == null
                ? WildTrial.enginesFor(seed)
                : Arrays.stream(named.toUpperCase(Locale.ROOT).split(",", -1))
                        .map(Engine::valueOf)
                        .toList();
    }
}
