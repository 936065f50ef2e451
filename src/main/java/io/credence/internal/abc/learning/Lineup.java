package io.credence.internal.abc.learning;

import io.credence.internal.abc.fit.Cloud;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Exponentials;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.parallel.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Puts networks to one test, whatever their kind: given a simulation that they have not seen, to pick the parameters
 * that made it from among those of other simulations. An exact likelihood picks best, and is right as often as it
 * claims.
 */
final class Lineup {
    private static final int MOST_TRIALS = 1_000;
    private static final int FEWEST_IN_FOLD = 60;
    private static final int MOST_IN_FOLD = 320;
    private static final int OTHERS = 320;

    /**
     * The likelihood's shares of a pool with the posterior, in the order of preference. A posterior leaks a little mass
     * to places that were hardly simulated, where the prior may make much of it, and even a small share stops that.
     */
    private static final double[] SHARES = {1, 0.5, 0.15, 0};

    /** Each pick keeps this chance of being blind, so that one surprise cannot decide a score. */
    private static final double BLIND = 0.01;

    /** Gains in the score of less than this, or of fewer standard errors, are put down to chance. */
    private static final double CHANCE = 1.5;

    /**
     * One simulation: the candidates' coordinates, the place of its own, and what each kind of network says of them.
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Trial(double[][] candidates, int truth, double[] likelihood, double[] posterior) {
        double[] chances(double share, double power) {
            double[] logs = new double[candidates.length];
            Arrays.setAll(logs, i -> power * Ensemble.pooled(share, likelihood[i], posterior[i]));
            double highest = Arrays.stream(logs).max().orElseThrow();
            Arrays.setAll(logs, i -> logs[i] - highest > -700 ? logs[i] - highest : -700);
            double[] chances = new double[logs.length];
            Exponentials.exp(logs, chances, logs.length);
            Blocks.divideBy(chances, Reductions.sum(chances), chances);
            return chances;
        }

        double[] misses(double share, double power) {
            double[] chances = chances(share, power);
            double[] misses = new double[candidates[truth].length];
            for (int j = 0; j < misses.length; j++) {
                double below = 0;
                for (int i = 0; i < chances.length; i++) {
                    below += candidates[i][j] < candidates[truth][j] ? chances[i] : 0;
                }
                misses[j] = Widening.miss(below, chances[truth]);
            }
            return misses;
        }
    }

    private final List<Trial> trials = new ArrayList<>();

    /**
     * Tries the first members of each kind, on the simulations nearest the observation. A kind that has fewer says
     * nothing.
     *
     * @param distances of each example from the observation
     * @param logAllocation the log density of the examples' parameters, at some points
     */
    Lineup(
            Ensemble ensemble,
            int members,
            Examples examples,
            double[] distances,
            Function<double[][], double[]> logAllocation,
            Workers workers) {

        for (int fold = 0; fold < members; fold++) {
            workers.checkCancelled();
            int count = Math.max(FEWEST_IN_FOLD, examples.heldOut(fold).length / 2);
            int[] own = Examples.nearest(
                    examples.heldOut(fold), distances, Math.min(count, Math.min(MOST_IN_FOLD, MOST_TRIALS / members)));
            int[] others = Examples.spaced(examples.learntFrom(fold), OTHERS);
            int[] all =
                    IntStream.concat(Arrays.stream(others), Arrays.stream(own)).toArray();
            double[][] candidates = Examples.rows(examples.free(), all);
            double[][] data = Examples.rows(examples.features(), own);
            double[][] likelihoods = ensemble.likelihoods().size() < members
                    ? new double[own.length][all.length]
                    : ensemble.likelihoods().get(fold).logDensities(data, Examples.rows(examples.inputs(), all));
            double[][] posteriors = ensemble.posteriors().size() < members
                    ? new double[own.length][all.length]
                    : ensemble.byPosterior(fold, data, candidates, logAllocation.apply(candidates));
            for (int i = 0; i < own.length; i++) {
                double[][] lined = Arrays.copyOf(candidates, others.length + 1);
                lined[others.length] = candidates[others.length + i];
                trials.add(new Trial(
                        lined,
                        others.length,
                        withTruth(likelihoods[i], others.length, i),
                        withTruth(posteriors[i], others.length, i)));
            }
        }
    }

    /**
     * The scores of the others, and then of one trial's own parameters. Other trials were chosen, so they are no
     * sample.
     */
    private static double[] withTruth(double[] scores, int others, int trial) {
        double[] kept = Arrays.copyOf(scores, others + 1);
        kept[others] = scores[others + trial];
        return kept;
    }

    /** A later share takes over only if it does better by more than the noise among the trials. */
    double bestShare() {
        double best = SHARES[0];
        double[] toBeat = scores(best, bestPower(best));
        double[] gains = new double[trials.size()];
        for (double share : Arrays.copyOfRange(SHARES, 1, SHARES.length)) {
            double[] scores = scores(share, bestPower(share));
            Blocks.subtract(scores, toBeat, gains);
            if (Reductions.sum(gains) > CHANCE * Math.max(1, Math.sqrt(gains.length * Cloud.variance(gains)))) {
                best = share;
                toBeat = scores;
            }
        }
        return best;
    }

    Widening widening(double share) {
        return Widening.from(bestPower(share), power -> trials.stream()
                .map(trial -> trial.misses(share, power))
                .toArray(double[][]::new));
    }

    private double bestPower(double share) {
        double asItIs = score(share, 1);
        double best = asItIs;
        double power = 1;
        for (double step = 0.7; step < Widening.STEP; step = Math.sqrt(step)) {
            while (power * step > Widening.LEAST_POWER) {
                double next = score(share, power * step);
                if (!(next > best)) {
                    break;
                }
                best = next;
                power *= step;
            }
        }
        return best > asItIs + CHANCE ? power : 1;
    }

    /** The log of the chance of picking every truth. */
    private double score(double share, double power) {
        return Reductions.sum(scores(share, power));
    }

    private double[] scores(double share, double power) {
        return trials.stream()
                .mapToDouble(
                        trial -> Math.log(trial.chances(share, power)[trial.truth] + BLIND / trial.candidates.length))
                .toArray();
    }
}
