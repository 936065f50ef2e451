package io.credence.internal.mcmc.chain;

import io.credence.internal.graph.Node;
import io.credence.internal.mcmc.move.Updates;
import io.credence.internal.mcmc.plan.Planner;
import io.credence.internal.numeric.memory.Heap;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.result.diagnostics.Trace;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** One plan's try: it warms up, then grows in rounds until its draws can be trusted or its work is spent. */
final class Attempt {
    /** How a try ended. */
    sealed interface Result {}

    /** The draws can be trusted, or were not to be checked. */
    record Passed() implements Result {}

    /** The plan was only slow, and the planner has another. */
    record SetAside() implements Result {}

    /**
     * Why the draws cannot be trusted.
     *
     * @param mendable whether another try might do better
     * @param apart whether the chains settled in different places
     * @param suspects the variables that are most to blame
     */
    record Failure(String message, boolean mendable, boolean apart, Set<Node> suspects) implements Result {
        /** The same, among modes that are too many to jump between. No plan joins chains that they keep apart. */
        Failure among(String modes) {
            return new Failure(message + " " + modes, mendable && !apart, apart, suspects);
        }
    }

    private final Chains chains;
    private final Stored stored;
    private final Planner planner;
    private final Settings settings;
    private final StoppingRule rule;
    private final Workers workers;
    private boolean retuned;

    Attempt(Chains chains, Stored stored, Planner planner, Settings settings, Workers workers) {
        this.chains = chains;
        this.stored = stored;
        this.planner = planner;
        this.settings = settings;
        this.rule = new StoppingRule(settings);
        this.workers = workers;
    }

    /**
     * @param obstacle what is known beforehand to spoil any draws
     * @param probes gives the states that some draws must account for
     */
    Result run(Optional<String> obstacle, Function<List<Trace>, List<ReturnTimes.Probe>> probes) {
        warmsUp(() -> Optional.of(chains.updates()));
        while (settings.checked || settings.draws == null) {
            List<Updates> faulty = settings.checked ? chains.faulty() : List.of();
            if (obstacle.isEmpty() && !faulty.isEmpty() && repairs(faulty)) {
                continue;
            }
            List<Trace> traces = chains.drawn().traces();
            Assessment assessment = new Assessment(traces, stored, planner.problem(), settings, rule.wanted(), workers);
            boolean sound = faulty.isEmpty() && (obstacle.isEmpty() || !settings.checked);
            if (sound && assessment.shortfall() <= 1) {
                assessment.add(chains.delayFrom(probes.apply(traces), traces));
            }
            Optional<StoppingRule.Round> round = sound ? rule.next(chains, assessment) : Optional.empty();
            if (round.isEmpty()) {
                boolean passes = !settings.checked || (sound && assessment.shortfall() <= 1);
                return passes ? new Passed() : failure(assessment, faulty, obstacle);
            }
            if (rule.isFarFromDone(chains, assessment)) {
                if (yields(assessment)) {
                    return new SetAside();
                }
                if (retunes(assessment)) {
                    continue;
                }
            }
            requireMemory(round.get().length());
            chains.extend(round.get());
        }
        return new Passed();
    }

    private boolean yields(Assessment assessment) {
        double sweepsEach = StoppingRule.autocorrelationTime(chains, assessment) * assessment.delay();
        double spentForEach = chains.sweeps() * chains.count() / rule.wanted();
        return planner.reconsider(
                Set.copyOf(assessment.suspects()),
                block -> sweepsEach * chains.sweepCost(block),
                spentForEach / sweepsEach);
    }

    private boolean repairs(List<Updates> faulty) {
        return warmsUp(() -> Optional.of(faulty).filter(all -> all.stream().allMatch(Updates::repair)));
    }

    /**
     * A short warm-up sees little of a posterior that is slow to cross, so each try may have one more. Chains that jump
     * would learn the distance between modes for their width.
     */
    private boolean retunes(Assessment assessment) {
        OptionalInt sweeps = retuned || chains.jump() ? OptionalInt.empty() : rule.retuning(chains, assessment);
        retuned |= sweeps.isPresent();
        return sweeps.isPresent()
                && warmsUp(() -> Optional.of(chains.updates().stream()
                                .filter(one -> one.retune(sweeps.getAsInt()))
                                .toList())
                        .filter(learning -> !learning.isEmpty()));
    }

    /** Warms up the moves whose tunings {@code open} gives, if it gives any, and begins the draws afresh. */
    private boolean warmsUp(Supplier<Optional<List<Updates>>> open) {
        requireMemory(rule.firstLength());
        boolean warmed = chains.warmUp(
                open, learning -> Warmup.run(chains, Updates.tunings(learning), settings, rule.firstLength()));
        if (warmed) {
            beginDraws();
        }
        return warmed;
    }

    private void beginDraws() {
        requireMemory(rule.firstLength());
        chains.beginDraws(rule.firstLength());
    }

    private void requireMemory(int length) {
        Heap.requireDraws(
                stored.elements(),
                settings.chains,
                length,
                "Store fewer quantities with keep(...), ask for fewer draws");
    }

    private Failure failure(Assessment assessment, List<Updates> faulty, Optional<String> obstacle) {
        String message = assessment.explain(
                chains.spent(),
                faulty.stream().flatMap(one -> one.fault().stream()).findFirst(),
                chains.updates().stream().flatMap(one -> one.trouble().stream()).toList(),
                obstacle);
        // A length that the user set is the likelier cause, unless a move has a fault.
        boolean mendable = obstacle.isEmpty()
                && assessment.isCurable()
                && settings.maxDraws == null
                && (settings.draws == null || !faulty.isEmpty() || assessment.chainsAreApart());
        List<Node> suspects = faulty.isEmpty() ? assessment.suspects() : chains.variablesOf(faulty);
        return new Failure(message, mendable, assessment.chainsAreApart(), Set.copyOf(suspects));
    }
}
