package io.credence.internal.mcmc.evidence;

import io.credence.internal.mcmc.chain.Footprint;
import io.credence.internal.mcmc.move.Conditionals;
import io.credence.internal.mcmc.move.Move;
import io.credence.internal.mcmc.start.ModeSearch;
import io.credence.internal.mcmc.start.Modes;
import io.credence.internal.mcmc.start.Starts;
import io.credence.internal.numeric.memory.Heap;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.SolverReach;
import io.credence.internal.sampler.metropolis.Ellipsoid;
import io.credence.internal.sampler.tempering.Islands;
import io.credence.internal.sampler.tempering.TemperedSmc;
import io.credence.model.Model;
import io.credence.posterior.Estimate;
import io.credence.random.Rng;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run of tempering. It starts again with more particles until the islands agree well enough, and from the modes
 * that a search found if the way from the prior has missed one.
 */
public final class TemperedRun {
    /** The failure says why the draws or the evidence cannot be trusted; it is null if they can. */
    public record Result(
            Draws draws, Estimate logEvidence, @Nullable String failure) {}

    private static final int MOST_TRIES = 4;
    private static final double MOST_GROWTH = 4;
    private static final double MARGIN = 1.5;

    private final Collapsed collapsed;
    private final Problem problem;
    private final ModelBridge bridge;
    private final int effectiveDraws;
    private final double evidenceError;
    private final long seed;

    public TemperedRun(Model model, int effectiveDraws, double evidenceError, long seed) {
        Problem whole = Problem.drawable(model, List.of());
        Footprint.require(whole, 1);
        ProperPriors.findFault(whole).ifPresent(fault -> {
            throw new IllegalArgumentException(fault + " Tempering starts from draws of the priors, and the evidence"
                    + " needs them to be normalised. Use such priors, or Mcmc.auto().");
        });
        this.collapsed = Collapsed.of(whole);
        this.problem = collapsed.left();
        this.bridge = new ModelBridge(problem);
        this.effectiveDraws = effectiveDraws;
        this.evidenceError = evidenceError;
        this.seed = seed;
    }

    public Result run(int threads) {
        double demand = Math.max(effectiveDraws / 5.0, 2 / (evidenceError * evidenceError) / MOST_GROWTH);
        double particles = Math.max(demand, 100 + 10.0 * bridge.dimension());
        requireMemory(particles);
        try (Workers workers = new Workers(threads)) {
            List<Ellipsoid> modes = findModes(workers);
            ModeMasses masses = modes.isEmpty() ? null : new ModeMasses(bridge.open(List.of()), modes, Rng.of(seed, 0));
            boolean guided = false;
            for (int tries = 1; ; tries++) {
                requireMemory(particles);
                Rng rng = Rng.of(seed, -tries);
                Islands islands = temper(guided ? modes : List.of(), particles, rng, workers);
                boolean missed = masses != null && masses.areMissedBy(islands);
                if (masses != null
                        && !guided
                        && (missed || (tries > 1 && islands.logEvidenceError() > evidenceError))) {
                    guided = true;
                    islands = temper(modes, particles, rng, workers);
                    missed = masses.areMissedBy(islands);
                }
                islands = islands.map(bridge.elements());
                double effective = effectiveDraws(islands);
                double shortfall = Math.max(
                        missed ? MOST_GROWTH : effectiveDraws / effective,
                        Math.pow(islands.logEvidenceError() / evidenceError, 2));
                if (shortfall <= 1 || tries == MOST_TRIES) {
                    Estimate evidence = new Estimate(islands.logEvidence(), islands.logEvidenceError());
                    String failure = shortfall <= 1 ? null : explain(missed, islands.size(), effective, evidence);
                    Map<Parameter, List<Trace>> traces = traces(islands, effective, rng);
                    return new Result(
                            Draws.ofParameters(problem.model(), traces),
                            evidence,
                            failure != null
                                    ? failure
                                    : SolverReach.fault(problem.origin(), traces)
                                            .orElse(null));
                }
                particles *= Math.min(MOST_GROWTH, MARGIN * shortfall);
            }
        }
    }

    private void requireMemory(double particles) {
        Heap.requireDraws(
                2L * problem.unknowns().size() + 2L * problem.allParameters().size(),
                TemperedSmc.ISLANDS,
                (long) particles,
                "Ask for fewer effective draws or a larger evidenceError");
    }

    /** None if there are too many to list, which leaves them to the particles. */
    private List<Ellipsoid> findModes(Workers workers) {
        List<Move> moves = new Conditionals(problem.joint()).of(problem.unknowns(), false);
        Modes modes = new ModeSearch(problem, new Starts(problem.origin(), Map.of(), seed), seed)
                .find(moves, List.of(), List::of, 1, workers, workers::checkCancelled);
        return modes.incomplete() ? List.of() : modes.extents();
    }

    private Islands temper(List<Ellipsoid> modes, double particles, Rng rng, Workers workers) {
        return TemperedSmc.run(() -> bridge.open(modes), (int) particles, rng.nextLong(), workers);
    }

    /** The least that the spread between islands shows, for the mean or the median of any element. */
    private double effectiveDraws(Islands islands) {
        double least = islands.size();
        for (int element = 0; element < problem.unknowns().size(); element++) {
            int i = element;
            double median = islands.median(particle -> particle[i]);
            least = Math.min(least, islands.effectiveSize(particle -> particle[i]));
            least = Math.min(least, islands.effectiveSize(particle -> particle[i] <= median ? 1 : 0));
        }
        return least;
    }

    private Map<Parameter, List<Trace>> traces(Islands islands, double effective, Rng rng) {
        double[][] rows = islands.draws(islands.size(), rng);
        collapsed.complete(rows, rng);
        return Draws.byParameter(problem.allParameters(), Draws.byElement(rows, TemperedSmc.ISLANDS), effective);
    }

    private String explain(boolean missed, int particles, double effective, Estimate evidence) {
        String finding = missed
                ? "the particles leave out part of a mode that a search found"
                : String.format(
                        Locale.ROOT,
                        "%,d particles are worth %,.0f effective draws, where %,d were asked for,"
                                + " and the log evidence has an error of %.2g, where %.2g was allowed",
                        particles,
                        effective,
                        effectiveDraws,
                        evidence.standardError(),
                        evidenceError);
        return "The run cannot be trusted: " + finding + ". Tempering suits some tens of parameters, with priors that"
                + " are not far wider than the posterior. Narrow the priors, or use Mcmc.auto().";
    }
}
