package io.credence.internal.abc.learning;

import io.credence.internal.abc.fit.Weights;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.result.Resampled;
import io.credence.internal.abc.simulation.ExactPart;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.simulation.ProbitCoordinates;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Simulations that gave the very summaries observed, as counts can. They are exact draws, and no network can do better.
 */
public final class Matches {
    private Matches() {}

    /** This many of them, thinned to equal weights; empty if there are too few. */
    public static Optional<Outcome> outcome(Experiment experiment, Runs runs, int count, Rng rng) {
        double[] observed = experiment.comparison().observed();
        List<Particle> matches = runs.succeeded().stream()
                .filter(run -> Arrays.equals(run.summaries(), observed))
                .toList();
        if (matches.size() < count) {
            return Optional.empty();
        }
        ProbitCoordinates coordinates = experiment.space().coordinates();
        ExactPart exact = new ExactPart(experiment.model());
        ToDoubleFunction<double[]> logLikelihood = exact.bind();
        double[] parameters = new double[experiment.size()];
        double[] weights = Weights.ofLogs(Arrays.stream(experiment.space().free(matches, rng))
                .mapToDouble(free -> {
                    double logPrior = coordinates.constrain(free, parameters);
                    return logPrior
                            + logLikelihood.applyAsDouble(parameters)
                            - runs.allocation().logDensity(free, logPrior);
                })
                .toArray());
        double largest = Arrays.stream(weights).max().orElseThrow();
        List<Particle> kept = IntStream.range(0, weights.length)
                .filter(i -> rng.nextDouble() * largest < weights[i])
                .mapToObj(i -> Particle.drawn(i, matches.get(i).parameters()))
                .collect(Collectors.toCollection(ArrayList::new));
        if (kept.size() < count) {
            return Optional.empty();
        }
        // Early rounds kept more of the tails, so the draws are picked from all rounds alike.
        Resampled.shuffle(kept, rng);
        String method = exact.describedBefore("kept simulations that matched the observation exactly");
        return Optional.of(runs.outcome(List.copyOf(kept.subList(0, count)), 0, null, 0, method));
    }
}
