package io.credence.generated.wild;

import io.credence.generated.soak.Attempts;
import io.credence.generated.soak.Outcome.Verdict;
import io.credence.mcmc.Mode;
import io.credence.posterior.Loo;
import io.credence.posterior.Posterior;
import java.util.List;
import java.util.Optional;

/** One seed's model, put to some engines, to {@code Mode}, and to {@code loo()} after {@code auto()}. */
final class WildTrial {

    private final long seed;
    private final WildModel wild;
    private final Attempts attempts;

    WildTrial(long seed, List<Engine> engines) {
        this.seed = seed;
        this.wild = WildModels.of(seed);
        this.attempts = new Attempts(seed, wild.toString());
        Exact exact = new Exact(wild);
        boolean settled = exact.isSettled();
        attempts.note("quadrature", settled ? Verdict.RIGHT : Verdict.UNSURE, 0, "");
        if (settled) {
            Judge judge = new Judge(wild, exact);
            engines.stream().filter(engine -> engine.takes(wild.model())).forEach(engine -> sample(engine, judge));
            if (wild.hasMode()) {
                attempts.make("Mode", () -> Mode.unconstrained(wild.model()), judge::faultOf);
            }
        }
    }

    /** {@code auto()}, and each of the others in turn. */
    static List<Engine> enginesFor(long seed) {
        return List.of(Engine.AUTO, Engine.values()[1 + Math.floorMod(seed, Engine.values().length - 1)]);
    }

    Attempts attempts() {
        return attempts;
    }

    private void sample(Engine engine, Judge judge) {
        Optional<Posterior> right = attempts.make(
                engine.toString(), () -> engine.sample(wild.model(), seed), posterior -> judge.faultOfDraws(
                                posterior, run -> engine.sample(wild.model(), seed + ((long) run << 40)))
                        .map(fault -> fault + "\n" + posterior.plan().orElse("")));
        if (engine == Engine.AUTO) {
            right.ifPresent(posterior -> wild.likelihoods().stream()
                    .filter(data -> data.count() > 1)
                    .forEach(data -> crossValidate(posterior, data, judge)));
        }
    }

    private void crossValidate(Posterior posterior, Rows data, Judge judge) {
        Optional<Loo> loo = attempts.make(
                "loo",
                () -> posterior.loo(data.name()),
                found -> found.isReliable() ? judge.faultOf(found, data, posterior) : Optional.empty());
        if (loo.isPresent() && !loo.get().isReliable()) {
            attempts.doubtLast();
        }
    }
}
