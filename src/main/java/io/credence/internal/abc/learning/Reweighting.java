package io.credence.internal.abc.learning;

import io.credence.internal.abc.fit.FittedMixture;
import io.credence.internal.abc.fit.Weights;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.linear.Rows;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;

/**
 * Corrects the weights of a posterior's modes. A network blurs a narrow peak and so makes too little of it, which shows
 * where the simulations nearest the observation came from one mode more often than it expects of them.
 *
 * @param factors for each part of the mixture
 * @param error what the counts' own noise leaves in a posterior mean, in standard deviations
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Reweighting(FittedMixture modes, double[] factors, double error) {
    private static final int ITERATIONS = 50;

    /**
     * Empty if chance explains the counts.
     *
     * @param truths the parameters of the nearest simulations
     * @param candidates parameters from among all simulations
     * @param logLikelihoods for each of the nearest simulations, at each candidate
     */
    static Optional<Reweighting> of(
            FittedMixture modes, double[][] truths, double[][] candidates, double[][] logLikelihoods) {
        double[][] seen = Arrays.stream(truths).map(modes::chancesOfParts).toArray(double[][]::new);
        double[][] expected = Rows.product(
                Arrays.stream(logLikelihoods).map(Weights::ofLogs).toArray(double[][]::new),
                Arrays.stream(candidates).map(modes::chancesOfParts).toArray(double[][]::new));
        double[] factors = new double[modes.parts().size()];
        Arrays.fill(factors, 1);
        for (int i = 0; i < ITERATIONS; i++) {
            double[] found = counts(seen, factors);
            double[] due = counts(expected, factors);
            // One more of each draws a factor toward 1 where the counts are small.
            Arrays.setAll(factors, k -> factors[k] * (found[k] + 1) / (due[k] + factors[k]));
        }
        double deviance = 0;
        for (int i = 0; i < truths.length; i++) {
            deviance += 2 * Math.log(Reductions.dot(seen[i], factors) / Reductions.dot(expected[i], factors));
        }
        int freedom = factors.length - 1;
        return deviance > freedom + 2.5 * Math.sqrt(2.0 * freedom) + 1
                ? Optional.of(new Reweighting(modes, factors, 2 / Math.sqrt(truths.length)))
                : Optional.empty();
    }

    private static double[] counts(double[][] chances, double[] factors) {
        double[] counts = new double[factors.length];
        double[] own = new double[factors.length];
        for (double[] row : chances) {
            Blocks.multiply(row, factors, own);
            Blocks.addScaled(own, 1 / Reductions.sum(own), counts);
        }
        return counts;
    }

    Function<double[][], double[]> appliedTo(Function<double[][], double[]> logDensities) {
        return points -> {
            double[] logs = logDensities.apply(points);
            Arrays.setAll(logs, i -> logs[i] + Math.log(Reductions.dot(modes.chancesOfParts(points[i]), factors)));
            return logs;
        };
    }
}
