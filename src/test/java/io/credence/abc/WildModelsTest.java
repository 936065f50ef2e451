package io.credence.abc;

import static org.assertj.core.api.Assertions.assertThat;

import io.credence.abc.Wild.Trait;
import io.credence.model.Model;
import io.credence.posterior.ConvergenceException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Holds every engine, under its default settings, to the exact posteriors of {@link Wild} models. */
class WildModelsTest {
    private static final int QUICK_KINDS = 8;
    private static final int CHOICE_EVERY = 5;

    enum Result {
        RIGHT,
        /** Refused, as it may be. */
        EXCUSED,
        REFUSED,
        WRONG
    }

    enum Engine {
        SMC(Abc.smc(), Trait.RAW),
        REJECTION(Abc.rejection(), Trait.RAW, Trait.RARE),
        MCMC(Abc.mcmc(), Trait.RAW, Trait.INTRICATE),
        SYNTHETIC(Abc.syntheticLikelihood(100));

        private final Abc abc;
        private final Set<Trait> excuses;

        Engine(Abc abc, Trait... excuses) {
            this.abc = abc;
            this.excuses = Set.of(excuses);
        }

        boolean appliesTo(Wild wild) {
            return this != SYNTHETIC || wild.traits().contains(Trait.NORMAL);
        }

        /** Checks the adjusted draws too. */
        Result tryOn(Wild wild, long seed) {
            return judged(
                    this + " on seed " + seed, wild.model(), !Collections.disjoint(excuses, wild.traits()), () -> {
                        AbcPosterior posterior = abc.seed(seed).sample(wild.model());
                        wild.check(posterior);
                        wild.check(posterior.adjusted());
                    });
        }
    }

    private static Result tryChoice(long seed) {
        WildChoice wild = WildChoice.of(seed);
        return judged(
                "CHOOSE on seed " + seed,
                wild.first(),
                false,
                () -> wild.check(Abc.rejection().seed(seed).choose(wild.first(), wild.second())));
    }

    private static Result judged(String name, Model model, boolean mayRefuse, Runnable check) {
        try {
            check.run();
            return Result.RIGHT;
        } catch (AssertionError | RuntimeException failure) {
            boolean isRefusal = failure instanceof ConvergenceException;
            if (isRefusal && mayRefuse) {
                return Result.EXCUSED;
            }
            System.out.println(name + ", " + model.toString().lines().limit(4).toList() + ":\n" + failure);
            return isRefusal ? Result.REFUSED : Result.WRONG;
        }
    }

    /** The first kinds are the quick ones. */
    @Property(tries = 1, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void smcIsRightOnEveryQuickKind(@ForAll int round) {
        for (int kind = 0; kind < QUICK_KINDS; kind++) {
            long seed = (long) round * Wild.KINDS.size() + kind;
            assertThat(Engine.SMC.tryOn(Wild.of(seed), seed)).isEqualTo(Result.RIGHT);
        }
    }

    /** Here nearly all of the nearest runs match exactly, but those one count off are many times as common. */
    @Test
    @org.junit.jupiter.api.Tag("thorough")
    void chainsDoNotTakeAllThatTiesAtTheThreshold() {
        assertThat(Engine.MCMC.tryOn(Wild.of(2024), 2024)).isEqualTo(Result.RIGHT);
    }

    @Test
    @org.junit.jupiter.api.Tag("thorough")
    void syntheticChainsFindARidgeFromFarOff() {
        assertThat(Engine.SYNTHETIC.tryOn(Wild.of(3031), 3031)).isEqualTo(Result.RIGHT);
    }

    @Tag("thorough")
    @Property(tries = 24, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void everyEngineIsRightOrHasAnExcuse(@ForAll long seed) {
        assertThat(tryAll(seed).values()).isSubsetOf(Result.RIGHT, Result.EXCUSED);
    }

    /** {@code mvn test -Dtest=WildModelsTest#soak -Dminutes=10 -Dfrom=1000}. With 0 minutes it repeats one seed. */
    @Test
    @EnabledIfSystemProperty(named = "minutes", matches = "\\d+")
    void soak() {
        Instant end = Instant.now().plus(Duration.ofMinutes(Long.getLong("minutes")));
        Map<String, Integer> counts = new TreeMap<>();
        List<Result> all = new ArrayList<>();
        long first = Long.getLong("from", 0);
        long seed = first;
        do {
            tryAll(seed++).forEach((engine, result) -> {
                counts.merge(engine + " " + result, 1, Integer::sum);
                all.add(result);
            });
        } while (Instant.now().isBefore(end));
        System.out.println("Seeds " + first + " to " + (seed - 1) + ": " + counts);
        assertThat(all).doesNotContain(Result.WRONG);
        assertThat(Collections.frequency(all, Result.REFUSED))
                .as("sound runs refused")
                .isLessThanOrEqualTo(all.size() / 100);
    }

    private static Map<String, Result> tryAll(long seed) {
        Wild wild = Wild.of(seed);
        Map<String, Result> results = new TreeMap<>();
        for (Engine engine : Engine.values()) {
            if (engine.appliesTo(wild)) {
                results.put(engine.name(), engine.tryOn(wild, seed));
            }
        }
        if (seed % CHOICE_EVERY == 0) {
            results.put("CHOOSE", tryChoice(seed));
        }
        return results;
    }
}
