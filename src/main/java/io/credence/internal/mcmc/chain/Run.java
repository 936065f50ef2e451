package io.credence.internal.mcmc.chain;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.mcmc.move.Recollection;
import io.credence.internal.mcmc.plan.Planner;
import io.credence.internal.mcmc.plan.Strategy;
import io.credence.internal.mcmc.plan.Sweep;
import io.credence.internal.mcmc.start.ImproperTails;
import io.credence.internal.mcmc.start.ModeSearch;
import io.credence.internal.mcmc.start.Modes;
import io.credence.internal.mcmc.start.Starts;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.History;
import io.credence.internal.result.draws.SolverReach;
import io.credence.internal.result.posterior.Fit;
import io.credence.model.Model;
import io.credence.posterior.CancelledRunException;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One MCMC run. It tries its best plan, then the next, and throws only when all that it tried has failed. */
public final class Run {
    private static final int MOST_ATTEMPTS = 3;

    private final Model model;
    private final Settings settings;
    private final Rounds rounds;
    private final Workers workers;
    private final Planner planner;
    private final Stored stored;
    private final Map<Problem, Starts> starts = new IdentityHashMap<>();
    private final List<Rng> generators = new ArrayList<>();

    /** The chains of the attempts that failed. */
    private final List<Chains> failed = new ArrayList<>();

    private @Nullable Chains latest;

    /**
     * Where the chains of a plan that was only slow had got to, if its search found one mode. That need not be
     * repeated.
     */
    private @Nullable List<Point> onlyMode;

    private Run(Model model, Settings settings, Rounds rounds, Workers workers) {
        this.model = model;
        this.settings = settings;
        this.rounds = rounds;
        this.workers = workers;
        this.planner = new Planner(settings.problemOf(model), settings.strategy, settings.ownMoves);
        this.stored = new Stored(planner.problem(), settings);
        IntStream.range(0, settings.chains).forEach(c -> generators.add(Rng.of(rounds.seed(), c)));
    }

    public static Posterior sample(Model model, Settings settings) {
        try (Rounds rounds = Rounds.open(model, settings)) {
            return sample(model, settings, rounds);
        }
    }

    public static Posterior sample(Model model, Settings settings, Rounds rounds) {
        try (Workers workers = Workers.ifWorthwhile(settings.threads).helping()) {
            try {
                return new Run(model, settings, rounds, workers).sampleUnlessCancelled();
            } catch (Preparation.WarmupNeeded e) {
                rounds.startOver();
                return new Run(model, settings, rounds, workers).sampleUnlessCancelled();
            }
        } catch (OutOfMemoryError e) {
            throw Footprint.overflow(e);
        }
    }

    private Posterior sampleUnlessCancelled() {
        try {
            return sample();
        } catch (CancellationException e) {
            Chains chains = latest;
            throw new CancelledRunException(
                    chains == null
                            ? null
                            : chains.soFar()
                                    .map(drawn -> posterior(chains, drawn))
                                    .orElse(null));
        }
    }

    private Posterior sample() {
        Recollection earlier = settings.earlier;
        // What an earlier fit taught may be the cause of a failure, so this try counts against no plan.
        if (earlier != null && tryPlan(earlier) instanceof Attempt.Passed) {
            Chains chains = Objects.requireNonNull(latest);
            return vetted(posterior(chains, chains.drawn()), chains.drawn().traces());
        }
        if (latest != null) {
            failed.add(latest);
        }
        ConvergenceException refusal = null;
        for (int attempt = 1; ; attempt++) {
            Attempt.Result result = tryPlan(null);
            Chains chains = Objects.requireNonNull(latest);
            Posterior posterior = posterior(chains, chains.drawn());
            if (!(result instanceof Attempt.Failure failure)) {
                return vetted(posterior, chains.drawn().traces());
            }
            // The first plan's failure says most, unless a later one shows that no plan can pass.
            if (refusal == null || !failure.mendable()) {
                refusal = new ConvergenceException(failure.message(), posterior);
            }
            // Chains that settled apart have found modes, which the same plan can weigh once it knows of them.
            boolean searchAgain = failure.apart() && attempt == 1 && searches();
            failed.add(chains);
            if (attempt == MOST_ATTEMPTS
                    || !failure.mendable()
                    || !(searchAgain || planner.giveUp(failure.suspects()))) {
                throw refusal;
            }
        }
    }

    /** The planner's choice, and then any that it turns to because that is slow. */
    private Attempt.Result tryPlan(@Nullable Recollection earlier) {
        Attempt.Result result = attempt(planner.sweep(), earlier);
        while (result instanceof Attempt.SetAside) {
            failed.add(Objects.requireNonNull(latest));
            result = attempt(planner.sweep(), earlier);
        }
        return result;
    }

    private Attempt.Result attempt(Sweep sweep, @Nullable Recollection earlier) {
        Problem problem = planner.problem();
        Footprint.require(sweep.moves(), settings.chains);
        List<Point> points = generators.stream().map(problem::point).toList();
        for (int c = 0; c < points.size(); c++) {
            startsOf(problem).place(points.get(c), c);
        }
        Optional<String> improper = ImproperTails.find(problem, points.get(0));
        Initialisation initialisation = new Initialisation(
                sweep, points, section -> improper.isPresent() ? Modes.UNSEARCHED : modes(section, points.get(0)));
        if (failed.isEmpty() && settings.kept.isEmpty()) {
            List<double[]> inherited = rounds.inherited();
            for (int c = 0; c < Math.min(inherited.size(), points.size()); c++) {
                startsOf(problem).placeAt(inherited.get(c), points.get(c));
            }
        }
        latest = new Chains(problem, sweep, points, initialisation, stored, rounds, workers);
        if (earlier != null) {
            latest.recall(earlier);
        }
        Attempt.Result result = new Attempt(latest, stored, planner, settings, workers)
                .run(improper.or(initialisation::obstacle), traces -> probes(initialisation, traces));
        onlyMode = result instanceof Attempt.SetAside && initialisation.probes().isEmpty() ? latest.points() : null;
        return result instanceof Attempt.Failure failure
                ? initialisation.excessOfModes().map(failure::among).orElse(failure)
                : result;
    }

    private Starts startsOf(Problem problem) {
        return starts.computeIfAbsent(problem, key -> new Starts(problem, settings.starts, rounds.seed()));
    }

    /** Not where users say where to start or how to move. */
    private boolean searches() {
        return settings.thorough && settings.starts.isEmpty() && settings.ownMoves.isEmpty();
    }

    private Modes modes(Sweep.Section section, Point start) {
        boolean exact = section.moves().size() == 1 && section.moves().get(0).isExact();
        if (exact || !searches()) {
            return Modes.UNSEARCHED;
        }
        Supplier<Modes> search = () -> search(section, this::marginalModes);
        return rounds.preparation()
                .map(known ->
                        known.modes(search, Chain.logDensity(planner.problem().joint(), start)))
                .orElseGet(search);
    }

    private List<Point> marginalModes() {
        Problem problem = planner.problem();
        return settings.strategy == Strategy.AUTO
                ? List.of()
                : MarginalSearch.states(
                        problem, startsOf(problem), rounds.seed(), section -> search(section, List::of));
    }

    private Modes search(Sweep.Section section, Supplier<List<Point>> known) {
        List<Point> leads =
                failed.stream().flatMap(chains -> chains.points().stream()).toList();
        ModeSearch search =
                new ModeSearch(section.problem(), startsOf(section.problem().origin()), rounds.seed() + failed.size());
        if (onlyMode != null) {
            return search.around(onlyMode);
        }
        return search.find(section.moves(), leads, known, settings.chains, workers, () -> {
            workers.checkCancelled();
            rounds.search();
        });
    }

    /** A plan must not pass by missing a mode, or the very region in which an earlier plan failed. */
    private List<ReturnTimes.Probe> probes(Initialisation initialisation, List<Trace> traces) {
        List<ReturnTimes.Probe> probes = new ArrayList<>(initialisation.probes());
        Block all = planner.problem().allParameters();
        for (Chains chains : failed) {
            if (settings.kept.isEmpty()) {
                probes.addAll(
                        ReturnTimes.extremes(stored.parameters(chains.drawn().traces()), stored.parameters(traces)));
            } else {
                chains.points().forEach(point -> probes.add(ReturnTimes.Probe.of(all, all.at(point))));
            }
        }
        return probes;
    }

    private Posterior posterior(Chains chains, Chains.Drawn drawn) {
        return Fit.posterior(
                model, stored.draws(drawn.traces()), rounds.seed(), new History(chains.plan(), drawn.divergent()));
    }

    /** Refuses draws whose fault the diagnostics cannot see. */
    private Posterior vetted(Posterior posterior, List<Trace> traces) {
        Optional<String> fault =
                settings.checked ? SolverReach.fault(planner.problem(), stored.parameters(traces)) : Optional.empty();
        if (fault.isPresent()) {
            throw new ConvergenceException(fault.get(), posterior);
        }
        return posterior;
    }
}
