package io.credence.generated;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Puts models from the whole language to a {@link Trial}. */
class GeneratedModelsTest {
    @Provide
    Arbitrary<Long> seeds() {
        return Arbitraries.randomValue(random -> random.nextLong(1L << 40));
    }

    @Property(tries = 120, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void compiledAndPlainDensitiesAgree(@ForAll("seeds") long seed) {
        new Trial(seed, outcome -> {}).checkCompiledDensity();
    }

    @Property(tries = 10, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void enginesAgreeWithTheIntegralOrRefuse(@ForAll("seeds") long seed) {
        new Trial(seed, outcome -> Statistics.collect(outcome.endsWith("refused"))).checkEngines();
        Statistics.coverage(share -> share.check(false).percentage(percent -> percent >= 90));
    }

    /**
     * {@code mvn test -Dtest=GeneratedModelsTest#soak -Dminutes=30 -Dfrom=1000}. With 0 minutes it repeats one seed.
     */
    @Test
    @EnabledIfSystemProperty(named = "minutes", matches = "\\d+")
    void soak() {
        Instant end = Instant.now().plus(Duration.ofMinutes(Long.getLong("minutes")));
        Map<String, Integer> outcomes = new TreeMap<>();
        List<Long> failed = new ArrayList<>();
        long first = Long.getLong("from", 0);
        long seed = first;
        do {
            try {
                Trial trial = new Trial(seed, outcome -> outcomes.merge(outcome, 1, Integer::sum));
                trial.checkCompiledDensity();
                trial.checkEngines();
            } catch (AssertionError | RuntimeException failure) {
                failed.add(seed);
                System.out.println("Seed " + seed + " failed.");
                failure.printStackTrace(System.out);
            }
            seed++;
        } while (Instant.now().isBefore(end));
        System.out.println("Seeds " + first + " to " + (seed - 1) + ": " + outcomes);
        assertThat(failed).isEmpty();
    }
}
