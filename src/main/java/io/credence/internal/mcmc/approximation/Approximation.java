package io.credence.internal.mcmc.approximation;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.mcmc.chain.Collector;
import io.credence.internal.mcmc.chain.Run;
import io.credence.internal.mcmc.chain.Settings;
import io.credence.internal.mcmc.move.ForwardMove;
import io.credence.internal.mcmc.move.Move;
import io.credence.internal.mcmc.move.Update;
import io.credence.internal.mcmc.plan.Planner;
import io.credence.internal.mcmc.plan.Strategy;
import io.credence.internal.mcmc.start.ImproperTails;
import io.credence.internal.mcmc.start.Starts;
import io.credence.internal.numeric.memory.Heap;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.result.draws.History;
import io.credence.internal.result.posterior.Fit;
import io.credence.internal.run.Seeds;
import io.credence.model.Model;
import io.credence.posterior.CancelledRunException;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/** One approximate run. It samples exactly where that is cheap, and never returns what it could not check. */
public final class Approximation {
    /** A density of less arithmetic than this is sampled exactly in about the time that an approximation takes. */
    private static final double SMALL_DENSITY = 1e4;
    /** Where no approximation passes, an exact run takes over if an effective draw is no more work than this. */
    private static final double AFFORDABLE_WORK = 1e8;
    /** So many exact draws keep the promise by over four of their standard errors, but for the sd of a long tail. */
    private static final int EXACT_DRAWS = 2000;
    /** Approximate draws report no smaller an error than so many exact ones have. */
    private static final int WORTH = 1000;

    private static final String PROMISE = "means within 0.1 sd and sds within 10%.";

    private final Model model;
    private final Settings settings;
    private final long seed;
    private final Block unobserved;
    private final Problem problem;
    private final Point point;
    private final Workers workers;

    private Approximation(Model model, Settings settings, Workers workers) {
        Problem whole = settings.problemOf(model);
        this.model = model;
        this.settings = settings;
        this.seed = Seeds.orFresh(settings.seed);
        this.unobserved = whole.unobserved();
        this.problem = whole.withoutUnobserved(unobserved);
        this.point = problem.point(Rng.of(seed, 0));
        this.workers = workers;
    }

    public static Posterior sample(Model model, Settings settings) {
        return sample(model, settings, SMALL_DENSITY, AFFORDABLE_WORK);
    }

    /** With other limits on what is sampled exactly. */
    static Posterior sample(Model model, Settings settings, double smallDensity, double affordableWork) {
        Optional<Posterior> approximate;
        try (Workers workers = Workers.ifWorthwhile(settings.threads).helping()) {
            approximate = new Approximation(model, settings, workers).unlessCheap(smallDensity, affordableWork);
        } catch (CancellationException e) {
            throw new CancelledRunException(null);
        } catch (OutOfMemoryError e) {
            throw new IllegalArgumentException(
                    String.format(Locale.ROOT, "The run filled the heap of %,d MB. Raise -Xmx.", Heap.limit() >> 20),
                    e);
        }
        return approximate.orElseGet(() -> exact(model, settings));
    }

    private static Posterior exact(Model model, Settings settings) {
        Fit fit = Fit.of(Run.sample(model, settings.with(changed -> changed.effectiveDraws = EXACT_DRAWS)));
        History history = fit.history().approximate("exact draws were cheap, so these are exact.");
        return Fit.posterior(model, fit.draws(), fit.seed(), history);
    }

    /** Empty where an exact run should be made instead. */
    private Optional<Posterior> unlessCheap(double smallDensity, double affordableWork) {
        if (problem.cost() < smallDensity) {
            return Optional.empty();
        }
        try {
            return Optional.of(approximate());
        } catch (Refusal refusal) {
            workers.checkCancelled();
            if (new Planner(problem, Strategy.AUTO, List.of()).work() < affordableWork) {
                return Optional.empty();
            }
            throw new ConvergenceException(
                    "No approximation can be shown to have " + PROMISE + " " + refusal.getMessage()
                            + " Use Mcmc.auto(), which is exact but takes longer.",
                    posterior(1, () -> {}, History.UNKNOWN));
        }
    }

    private Posterior approximate() throws Refusal {
        new Starts(problem, Map.of(), seed).place(point, 0);
        workers.checkCancelled();
        Optional<String> improper = ImproperTails.find(problem, point);
        if (improper.isPresent()) {
            throw new Refusal(improper.get());
        }
        Walk walk = Walk.of(problem, point, workers);
        Audit audit = new Audit(problem, walk, point, workers);
        Runnable draws = audit.passedDraws();
        History history = new History(
                Move.describe(
                        problem.unknowns().names(),
                        walk.method() + ", corrected and checked by " + audit.sweeps() + " exact sweeps",
                        "an exact run is dear"),
                new BitSet());
        return posterior(audit.draws() / settings.chains, draws, history.approximate(PROMISE));
    }

    /** {@code next} puts a draw into the point. */
    private Posterior posterior(int length, Runnable next, History history) {
        Collector collector = new Collector(problem, settings, point, length);
        Update forward = unobserved.isEmpty()
                ? () -> {}
                : new ForwardMove(unobserved).bind(List.of(point)).each().get(0);
        for (int draw = 0; draw < length * settings.chains; draw++) {
            workers.checkCancelled();
            next.run();
            forward.advance();
            collector.record();
        }
        return Fit.posterior(model, collector.draws(WORTH), seed, history);
    }
}
