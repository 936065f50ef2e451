package io.credence.generated.wild;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the engines to exact answers on models that are proper, and as awkward as users' are. */
class WildMcmcTest {
    private static final double MOST_REFUSALS = 0.01;

    /** A conflict, a product, constraints, a hard start, a seam, shapes near 0, a switch, and rows that set a bound. */
    @ParameterizedTest
    @ValueSource(longs = {0, 2, 3, 12, 20, 23, 42, 44, 82})
    void defaultRunsAreRight(long seed) {
        WildTrial trial = new WildTrial(seed, List.of(Engine.AUTO));
        assertThat(trial.complaint()).isEmpty();
        assertThat(trial.outcomes()).extracting(Outcome::method).contains(Engine.AUTO.toString());
    }

    /**
     * Thin ridges, integrals that cancel, a funnel's neck, a hierarchy's second mode, unscaled data, clusters that lie
     * far off, and a tail that warm-up never sees.
     */
    @ParameterizedTest
    @ValueSource(longs = {8, 1003, 138, 1075, 163, 2049, 2125, 3007, 3102, 3024, 7061, 9288})
    void soAreTheHardestThatSoaksHaveFound(long seed) {
        defaultRunsAreRight(seed);
    }

    /**
     * {@code mvn test -Dtest=WildMcmcTest#soak -Dminutes=30 -Dfrom=1000}. With 0 minutes it repeats one seed. With
     * {@code -Dengines=auto,gibbs} it puts every model to those.
     */
    @Test
    @EnabledIfSystemProperty(named = "minutes", matches = "\\d+")
    void soak() {
        Instant end = Instant.now().plus(Duration.ofMinutes(Long.getLong("minutes")));
        List<Outcome> outcomes = new ArrayList<>();
        long first = Long.getLong("from", 0);
        long seed = first;
        do {
            WildTrial trial = new WildTrial(seed, enginesFor(seed));
            trial.complaint().ifPresent(System.out::println);
            outcomes.addAll(trial.outcomes());
            seed++;
        } while (Instant.now().isBefore(end));
        Tally tally = new Tally(outcomes);
        System.out.println("Seeds " + first + " to " + (seed - 1) + "\n" + tally);
        assertThat(tally.faults().size()).as("wrong answers").isZero();
        assertThat(tally.refusalsOf(Engine.AUTO))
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
