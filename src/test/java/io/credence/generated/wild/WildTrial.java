package io.credence.generated.wild;

import io.credence.generated.wild.Outcome.Verdict;
import io.credence.mcmc.Mode;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Loo;
import io.credence.posterior.Posterior;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;

/** One seed's model, put to some engines, to {@code Mode}, and to {@code loo()} after {@code auto()}. */
final class WildTrial {
    /** No model here has more than a few hundred parameters. */
    private static final double MOST_SECONDS = 30;

    private final long seed;
    private final WildModel wild;
    private final List<Outcome> outcomes = new ArrayList<>();

    WildTrial(long seed, List<Engine> engines) {
        this.seed = seed;
        this.wild = WildModels.of(seed);
        Exact exact = new Exact(wild);
        boolean settled = exact.isSettled();
        outcomes.add(new Outcome(seed, "quadrature", settled ? Verdict.RIGHT : Verdict.UNSURE, 0, ""));
        if (settled) {
            Judge judge = new Judge(wild, exact);
            engines.stream().filter(engine -> engine.takes(wild.model())).forEach(engine -> sample(engine, judge));
            if (wild.hasMode()) {
                attempt("Mode", () -> Mode.unconstrained(wild.model()), judge::faultOf);
            }
        }
    }

    /** {@code auto()}, and each of the others in turn. */
    static List<Engine> enginesFor(long seed) {
        return List.of(Engine.AUTO, Engine.values()[1 + Math.floorMod(seed, Engine.values().length - 1)]);
    }

    List<Outcome> outcomes() {
        return outcomes;
    }

    private void sample(Engine engine, Judge judge) {
        Optional<Posterior> right =
                attempt(engine.toString(), () -> engine.sample(wild.model(), seed), posterior -> judge.faultOfDraws(
                                posterior, run -> engine.sample(wild.model(), seed + ((long) run << 40)))
                        .map(fault -> fault + "\n" + posterior.plan().orElse("")));
        if (engine == Engine.AUTO) {
            right.ifPresent(posterior -> wild.likelihoods().stream()
                    .filter(data -> data.count() > 1)
                    .forEach(data -> crossValidate(posterior, data, judge)));
        }
    }

    private void crossValidate(Posterior posterior, Rows data, Judge judge) {
        Optional<Loo> loo = attempt(
                "loo",
                () -> posterior.loo(data.name()),
                found -> found.isReliable() ? judge.faultOf(found, data, posterior) : Optional.empty());
        if (loo.isPresent() && !loo.get().isReliable()) {
            double seconds = outcomes.remove(outcomes.size() - 1).seconds();
            outcomes.add(new Outcome(seed, "loo", Verdict.UNSURE, seconds, ""));
        }
    }

    /** Notes what comes of a run, and gives its answer if that is right. */
    private <T> Optional<T> attempt(String method, Supplier<T> run, Function<T, Optional<String>> faultOf) {
        double seconds = 0;
        try {
            T answer;
            CpuLimit limit = new CpuLimit(MOST_SECONDS);
            try (limit) {
                answer = run.get();
            } finally {
                seconds = limit.seconds();
            }
            Optional<String> fault = faultOf.apply(answer);
            outcomes.add(new Outcome(
                    seed, method, fault.isEmpty() ? Verdict.RIGHT : Verdict.WRONG, seconds, fault.orElse("")));
            return fault.isEmpty() ? Optional.of(answer) : Optional.empty();
        } catch (CancellationException late) {
            outcomes.add(new Outcome(seed, method, Verdict.TOO_SLOW, seconds, ""));
        } catch (ConvergenceException | IllegalStateException | IllegalArgumentException refusal) {
            outcomes.add(new Outcome(seed, method, Verdict.REFUSED, seconds, refusal.getMessage()));
        } catch (RuntimeException | AssertionError failure) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            outcomes.add(new Outcome(seed, method, Verdict.BROKEN, seconds, trace.toString()));
        }
        return Optional.empty();
    }

    /** The model, and all that was wrong or refused; empty if nothing was. */
    Optional<String> complaint() {
        List<String> complaints = outcomes.stream()
                .filter(outcome ->
                        outcome.verdict().isFault() || outcome.verdict().isRefusal())
                .map(Outcome::toString)
                .toList();
        return complaints.isEmpty()
                ? Optional.empty()
                : Optional.of("The model of seed " + seed + ":\n" + wild + "\n" + String.join("\n", complaints) + "\n");
    }
}
