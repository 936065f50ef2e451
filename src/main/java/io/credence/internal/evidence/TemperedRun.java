package io.credence.internal.evidence;

import io.credence.internal.chain.Stacked;
import io.credence.internal.draws.Draws;
import io.credence.internal.memory.Heap;
import io.credence.internal.model.Declarations;
import io.credence.internal.parallel.Workers;
import io.credence.internal.step.tempering.Islands;
import io.credence.internal.step.tempering.TemperedSmc;
import io.credence.model.Model;
import io.credence.posterior.Estimate;
import io.credence.random.Rng;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One run of tempering. It starts again with more particles until the islands agree well enough. */
public final class TemperedRun {
    /** The failure says why the draws or the evidence cannot be trusted; it is null if they can. */
    public record Outcome(
            Draws draws, Estimate logEvidence, @Nullable String failure) {}

    private static final int MOST_TRIES = 4;
    private static final double MOST_GROWTH = 4;
    private static final double MARGIN = 1.5;

    private final Model model;
    private final ModelBridge bridge;
    private final int elements;
    private final int effectiveDraws;
    private final double evidenceError;
    private final long seed;

    public TemperedRun(Model model, int effectiveDraws, double evidenceError, long seed) {
        this.model = model;
        this.bridge = new ModelBridge(Stacked.withDataMerged(model));
        this.elements = Declarations.of(model).elements();
        this.effectiveDraws = effectiveDraws;
        this.evidenceError = evidenceError;
        this.seed = seed;
    }

    public Outcome run(int threads) {
        double demand = Math.max(effectiveDraws / 5.0, 2 / (evidenceError * evidenceError) / MOST_GROWTH);
        double particles = Math.max(demand, 100 + 10.0 * bridge.dimension());
        try (Workers workers = new Workers(threads)) {
            for (int tries = 1; ; tries++) {
                Heap.requireDraws(
                        3L * elements,
                        TemperedSmc.ISLANDS,
                        (long) particles,
                        "Ask for fewer effective draws or a larger evidenceError");
                Rng rng = Rng.of(seed, -tries);
                Islands islands = TemperedSmc.run(bridge::open, (int) particles, rng.nextLong(), workers)
                        .map(bridge.elements());
                double effective = effectiveDraws(islands);
                double shortfall =
                        Math.max(effectiveDraws / effective, Math.pow(islands.logEvidenceError() / evidenceError, 2));
                if (shortfall <= 1 || tries == MOST_TRIES) {
                    Estimate evidence = new Estimate(islands.logEvidence(), islands.logEvidenceError());
                    String failure = shortfall <= 1 ? null : explain(islands.size(), effective, evidence);
                    return new Outcome(draws(islands, effective, rng), evidence, failure);
                }
                particles *= Math.min(MOST_GROWTH, MARGIN * shortfall);
            }
        }
    }

    /** The least that the spread between islands shows, for the mean or the median of any element. */
    private double effectiveDraws(Islands islands) {
        double least = islands.size();
        for (int element = 0; element < elements; element++) {
            int i = element;
            double median = islands.median(particle -> particle[i]);
            least = Math.min(least, islands.effectiveSize(particle -> particle[i]));
            least = Math.min(least, islands.effectiveSize(particle -> particle[i] <= median ? 1 : 0));
        }
        return least;
    }

    private Draws draws(Islands islands, double effective, Rng rng) {
        double[][] rows = islands.draws(islands.size(), rng);
        int length = rows.length / TemperedSmc.ISLANDS;
        double[][][] traces = new double[elements][TemperedSmc.ISLANDS][length];
        for (int row = 0; row < rows.length; row++) {
            for (int element = 0; element < elements; element++) {
                traces[element][row / length][row % length] = rows[row][element];
            }
        }
        return Draws.ofParameters(model, traces, effective);
    }

    private String explain(int particles, double effective, Estimate evidence) {
        return String.format(
                Locale.ROOT,
                "The run cannot be trusted: %,d particles are worth %,.0f effective draws, where %,d were asked for,"
                        + " and the log evidence has an error of %.2g, where %.2g was allowed."
                        + " Tempering suits some tens of parameters, with priors that are not far wider than the"
                        + " posterior. Narrow the priors, or use Mcmc.auto().",
                particles,
                effective,
                effectiveDraws,
                evidence.standardError(),
                evidenceError);
    }
}
