package io.credence.internal.chain;

import io.credence.internal.compile.Point;
import io.credence.internal.draws.SolverReach;
import io.credence.internal.gibbs.Move;
import io.credence.internal.parallel.Workers;
import io.credence.internal.plan.Planner;
import io.credence.internal.posterior.Fit;
import io.credence.internal.start.Scouts;
import io.credence.internal.start.Starts;
import io.credence.model.Model;
import io.credence.posterior.CancelledRunException;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * One MCMC run. It tries its plan, then repairs it, then tries another, and throws only when all of that has failed.
 */
public final class Run {
    private static final int MOST_REVIVALS = 2;

    private final Planner planner;
    private final Settings settings;
    private final Rounds rounds;
    private final Workers workers;
    private final Stored stored;
    private final Starts starts;
    private final List<Point> points = new ArrayList<>();
    private @Nullable Attempt latest;
    private boolean foundSeveralModes;

    private Run(Model model, Settings settings, Rounds rounds, Workers workers) {
        this.rounds = rounds;
        this.planner = new Planner(model, settings.strategy(), settings.ownMoves());
        this.settings = settings;
        this.workers = workers;
        this.stored = new Stored(planner.joint(), settings);
        this.starts = new Starts(planner.joint(), settings.starts(), settings.seed());
        for (int c = 0; c < settings.chains(); c++) {
            points.add(new Point(model, Rng.of(settings.seed(), c)));
        }
    }

    public static Posterior sample(Model model, Settings settings, Rounds rounds) {
        try (Workers workers = Workers.ifWorthwhile(settings.threads())) {
            Run run = new Run(model, settings, rounds, workers);
            try {
                return run.vetted(run.sample());
            } catch (CancellationException e) {
                throw new CancelledRunException(run.soFar().orElse(null));
            }
        }
    }

    /** Refuses draws whose fault the diagnostics cannot see. */
    private Posterior vetted(Posterior posterior) {
        if (!settings.checked()) {
            return posterior;
        }
        Optional<String> fault = foundSeveralModes && settings.chains() == 1
                ? Optional.of("The run cannot be trusted: the posterior seems to have several modes, and one"
                        + " chain cannot show that it weighs them rightly. Use the default number of chains,"
                        + " or Mcmc.tempering().")
                : SolverReach.fault(stored.model(), Fit.of(posterior).draws());
        if (fault.isPresent()) {
            throw new ConvergenceException(fault.get(), posterior);
        }
        return posterior;
    }

    private Optional<Posterior> soFar() {
        return Optional.ofNullable(latest).flatMap(Attempt::soFar);
    }

    private Posterior sample() {
        List<Move> moves = planner.moves();
        for (int c = 0; c < points.size(); c++) {
            starts.place(points.get(c), c);
        }
        Attempt.Outcome first = begin(moves, settings.checked());
        for (int revival = 1; first.revived(); revival++) {
            moves = planner.moves();
            first = attempt(moves, revival < MOST_REVIVALS);
        }
        if (first.failure() == null || !settings.checked()) {
            return first.posterior();
        }
        if (first.mendable()) {
            Optional<Attempt.Outcome> second = planner.alternativeTo(moves).map(other -> begin(other, false));
            if (second.isPresent() && second.get().failure() == null) {
                return second.get().posterior();
            }
            first = second.filter(outcome -> !outcome.mendable()).orElse(first);
        }
        throw new ConvergenceException(Objects.requireNonNull(first.failure()), first.posterior());
    }

    private Attempt.Outcome begin(List<Move> moves, boolean mayRevive) {
        Budget budget = new Budget(settings, moves, stored.elements());
        budget.requireMemory(budget.firstLength());
        Footprint.require(moves, settings.chains());
        if (settings.starts().isEmpty()) {
            startInDifferentModes(moves);
        }
        // A chain that cannot move may be in a narrow mode, which must not be forgotten.
        return attempt(moves, mayRevive && !foundSeveralModes);
    }

    private Attempt.Outcome attempt(List<Move> moves, boolean mayRevive) {
        ChainSet chains = new ChainSet(planner.joint(), points, moves, stored, rounds, workers);
        latest = new Attempt(chains, moves, stored, new Budget(settings, moves, stored.elements()), settings, workers);
        return latest.run(mayRevive);
    }

    private void startInDifferentModes(List<Move> moves) {
        List<Move> unsearched = new ArrayList<>();
        for (Move move : moves) {
            if (!move.relocate(points, starts::place)) {
                unsearched.add(move);
            }
            foundSeveralModes |= move.obstacle().isPresent();
        }
        if (settings.ownMoves().isEmpty() && !unsearched.stream().allMatch(Move::follows)) {
            foundSeveralModes |= Scouts.relocate(points, planner.joint(), unsearched, starts, settings.seed(), workers);
        }
    }
}
