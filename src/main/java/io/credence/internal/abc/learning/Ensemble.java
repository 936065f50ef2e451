package io.credence.internal.abc.learning;

import io.credence.internal.abc.fit.Cloud;
import io.credence.internal.abc.fit.Gains;
import io.credence.internal.abc.network.Architecture;
import io.credence.internal.abc.network.CompiledNetwork;
import io.credence.internal.abc.network.Training;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Networks of both kinds, in which the one at place m has never learnt from fold m.
 *
 * @param isSeparate the {@link Architecture} of its likelihoods
 */
record Ensemble(List<CompiledNetwork> likelihoods, List<CompiledNetwork> posteriors, boolean isSeparate) {
    static final Ensemble EMPTY = new Ensemble(List.of(), List.of(), false);

    /** The log of a weighted geometric mean of the two kinds. One that has no share may be anything. */
    static double pooled(double share, double ofLikelihood, double ofPosterior) {
        return share == 1 ? ofLikelihood : share == 0 ? ofPosterior : share * ofLikelihood + (1 - share) * ofPosterior;
    }

    /** What one member's two kinds together make of each of the data, which are the rows, at each candidate. */
    double[][] pooled(
            int member,
            double share,
            double[][] data,
            double[][] candidates,
            double[][] inputs,
            double[] logAllocations) {
        double[][] table = share == 0
                ? new double[data.length][inputs.length]
                : likelihoods.get(member).logDensities(data, inputs);
        if (share < 1) {
            double[][] others = byPosterior(member, data, candidates, logAllocations);
            for (int i = 0; i < table.length; i++) {
                double[] own = table[i];
                double[] other = others[i];
                Arrays.setAll(own, k -> pooled(share, own[k], other[k]));
            }
        }
        return table;
    }

    /** The same of its posterior alone, over the density with which the candidates were drawn. */
    double[][] byPosterior(int member, double[][] data, double[][] candidates, double[] logAllocations) {
        double[][] table = Rows.transpose(posteriors.get(member).logDensities(candidates, data));
        Arrays.stream(table).forEach(row -> Blocks.subtract(row, logAllocations, row));
        return table;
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

    /** With likelihoods that give each output a mixture of its own, unless its own do clearly better. */
    Ensemble withBestNoise(Examples examples, int steps, long key, Workers workers) {
        Ensemble rival =
                new Ensemble(List.of(), posteriors, true).grown(likelihoods.size(), 0, examples, steps, key, workers);
        return Gains.areClear(
                        likelihoodScores(examples),
                        rival.likelihoodScores(examples),
                        examples.encoding().size())
                ? this
                : rival;
    }

    private double[] likelihoodScores(Examples examples) {
        return scores(likelihoods, examples, examples.inputs(), examples.spread());
    }

    /** The log posterior density of each example that was held out. */
    double[] posteriorScores(Examples examples) {
        return scores(posteriors, examples, examples.features(), examples.free());
    }

    private static double[] scores(
            List<CompiledNetwork> members, Examples examples, double[][] given, double[][] targets) {
        return IntStream.range(0, members.size())
                .mapToObj(
                        fold -> members.get(fold).logDensities(Examples.joined(given, targets, examples.heldOut(fold))))
                .flatMapToDouble(Arrays::stream)
                .toArray();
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
                    isLikelihood && isSeparate,
                    steps,
                    Rng.of(key, 2L * fold + (isLikelihood ? 0 : 1)),
                    workers::checkCancelled));
        });
        return new Ensemble(
                Stream.concat(likelihoods.stream(), Arrays.stream(added, 0, newLikelihoods))
                        .toList(),
                Stream.concat(posteriors.stream(), Arrays.stream(added, newLikelihoods, added.length))
                        .toList(),
                isSeparate);
    }
}
