package io.credence.internal.mcmc.evidence;

import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.sampler.metropolis.Ellipsoid;
import io.credence.internal.sampler.metropolis.StudentMixture;
import io.credence.internal.sampler.tempering.Bridge;
import io.credence.internal.sampler.tempering.Islands;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The least mass that each known mode holds, by importance sampling. A tempered run that gives one less has missed it.
 */
final class ModeMasses {
    private static final int DRAWS = 4_000;
    private static final double ERRORS = 4;

    /** An unbiased estimate of a positive number is this many times too large in at most one case of so many. */
    private static final double MARKOV_FACTOR = 1_000;

    /** A share of the mass that may go missing. */
    private static final double HARMLESS = 0.002;

    private final StudentMixture mixture;
    private final double[] logLeast;

    ModeMasses(Bridge bridge, List<Ellipsoid> modes, Rng rng) {
        this.mixture = new StudentMixture(modes);
        double[][] logWeights = new double[modes.size()][DRAWS * modes.size()];
        double[] position = new double[bridge.dimension()];
        Arrays.stream(logWeights).forEach(row -> Arrays.fill(row, Double.NEGATIVE_INFINITY));
        for (int draw = 0; draw < logWeights[0].length; draw++) {
            mixture.draw(position, rng);
            int core = mixture.coreOf(position);
            if (core >= 0) {
                logWeights[core][draw] = bridge.logEnd(position) - mixture.logDensity(position);
            }
        }
        this.logLeast =
                Arrays.stream(logWeights).mapToDouble(ModeMasses::logLeastMean).toArray();
    }

    private static double logLeastMean(double[] logWeights) {
        double highest = Arrays.stream(logWeights).max().orElseThrow();
        if (highest == Double.NEGATIVE_INFINITY) {
            return highest;
        }
        Trace weights = Trace.ofChain(
                Arrays.stream(logWeights).map(log -> Math.exp(log - highest)).toArray());
        double error = weights.sd() / Math.sqrt(logWeights.length);
        return highest + Math.log(Math.max(weights.mean() - ERRORS * error, weights.mean() / MARKOV_FACTOR));
    }

    /** Whether these particles and their evidence leave out a part of some mode. */
    boolean areMissedBy(Islands islands) {
        return IntStream.range(0, logLeast.length).anyMatch(mode -> {
            ToDoubleFunction<double[]> inside = position -> mixture.coreOf(position) == mode ? 1 : 0;
            double share = islands.mean(inside);
            double error = Math.hypot(islands.meanError(inside), share * islands.logEvidenceError());
            return Math.exp(logLeast[mode] - islands.logEvidence()) > share + ERRORS * error + HARMLESS;
        });
    }
}
