package io.credence.internal.abc.learning;

import io.credence.internal.abc.fit.Cloud;
import io.credence.internal.abc.network.CompiledNetwork;
import io.credence.internal.abc.network.Training;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Networks of both kinds, in which the one at place m has never learnt from fold m. */
record Ensemble(List<CompiledNetwork> likelihoods, List<CompiledNetwork> posteriors) {
    static final Ensemble EMPTY = new Ensemble(List.of(), List.of());

    /** The log of a weighted geometric mean of the two kinds. One that has no share may be anything. */
    static double pooled(double share, double ofLikelihood, double ofPosterior) {
        return share == 1 ? ofLikelihood : share == 0 ? ofPosterior : share * ofLikelihood + (1 - share) * ofPosterior;
    }

    /**
     * The error that learning leaves in a posterior mean, in standard deviations: how far the members' own means lie
     * apart, and what they all share, which is taken to be twice the error of a regression on the same examples.
     */
    static double error(double[][] means, double[] variances, int inputs, long examples) {
        double[][] columns = Rows.transpose(means);
        double largest = IntStream.range(0, variances.length)
                .mapToDouble(j -> Cloud.variance(columns[j]) * means.length / (means.length - 1) / variances[j])
                .filter(Double::isFinite)
                .max()
                .orElse(0);
        return Math.sqrt(largest + 4.0 * (inputs + 1) / (double) examples);
    }

    /** With members added until it has this many of each kind. */
    Ensemble grown(int likelihoodCount, int posteriorCount, Examples examples, int steps, long key, Workers workers) {
        int newLikelihoods = Math.max(0, likelihoodCount - likelihoods.size());
        CompiledNetwork[] added = new CompiledNetwork[newLikelihoods + Math.max(0, posteriorCount - posteriors.size())];
        workers.forEach(added.length, task -> {
            boolean isLikelihood = task < newLikelihoods;
            int fold = isLikelihood ? likelihoods.size() + task : posteriors.size() + task - newLikelihoods;
            double[][] given = isLikelihood ? examples.inputs() : examples.features();
            double[][] targets = isLikelihood ? examples.spread() : examples.free();
            added[task] = new CompiledNetwork(Training.of(
                    Examples.joined(given, targets, examples.learntFrom(fold)),
                    Examples.joined(given, targets, examples.heldOut(fold)),
                    given[0].length,
                    steps,
                    Rng.of(key, 2L * fold + (isLikelihood ? 0 : 1)),
                    workers::checkCancelled));
        });
        return new Ensemble(
                Stream.concat(likelihoods.stream(), Arrays.stream(added, 0, newLikelihoods))
                        .toList(),
                Stream.concat(posteriors.stream(), Arrays.stream(added, newLikelihoods, added.length))
                        .toList());
    }
}
