package io.credence.internal.result.diagnostics;

import java.util.Arrays;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.apache.commons.math3.stat.descriptive.rank.Percentile.EstimationType;
import org.apache.commons.math3.stat.ranking.NaturalRanking;

/** The definitions of Vehtari et al. (2021) with no short cuts, to check the fast code against. */
record PlainDiagnostics(double[][] chains) {
    double rHat() {
        double median = quantile(0.5);
        double[][] folded = Chains.map(chains, x -> Math.abs(x - median));
        return Math.max(rHat(normalise(split(chains))), rHat(normalise(split(folded))));
    }

    double ess() {
        return ess(normalise(split(chains)));
    }

    double essAt(double p) {
        double cut = quantile(p);
        return ess(split(Chains.map(chains, x -> x <= cut ? 1 : 0)));
    }

    double mcse() {
        return Math.sqrt(StatUtils.variance(flatten(chains)) / ess(split(chains)));
    }

    double quantile(double p) {
        return new Percentile().withEstimationType(EstimationType.R_7).evaluate(flatten(chains), 100 * p);
    }

    private static double rHat(double[][] halves) {
        return Math.sqrt(total(halves) / within(halves));
    }

    private static double ess(double[][] halves) {
        int length = halves[0].length;
        double[] rho = correlations(halves);
        int end = 0;
        while (end < length - 5 && rho[end] + rho[end + 1] > 0) {
            end += 2;
        }
        double time = -1 + (rho[end] + rho[end + 1] >= 0 || rho[end] > 0 ? rho[end] : 0);
        double pair = Double.POSITIVE_INFINITY;
        for (int lag = 0; lag < end; lag += 2) {
            pair = Math.min(pair, rho[lag] + rho[lag + 1]);
            time += 2 * pair;
        }
        int size = halves.length * length;
        return size / Math.max(time, 1 / Math.log10(size));
    }

    private static double[] correlations(double[][] halves) {
        int length = halves[0].length;
        double total = total(halves);
        double[] rho = new double[length];
        Arrays.fill(rho, 1 - within(halves) / total);
        for (double[] half : halves) {
            double mean = StatUtils.mean(half);
            for (int lag = 1; lag < length; lag++) {
                double sum = 0;
                for (int i = lag; i < length; i++) {
                    sum += (half[i] - mean) * (half[i - lag] - mean);
                }
                rho[lag] += sum / length / halves.length / total;
            }
        }
        rho[0] = 1;
        return rho;
    }

    private static double within(double[][] halves) {
        return StatUtils.mean(
                Arrays.stream(halves).mapToDouble(StatUtils::variance).toArray());
    }

    private static double total(double[][] halves) {
        double between = StatUtils.variance(
                Arrays.stream(halves).mapToDouble(StatUtils::mean).toArray());
        return within(halves) * (halves[0].length - 1) / halves[0].length + between;
    }

    private static double[][] normalise(double[][] halves) {
        double[] ranks = new NaturalRanking().rank(flatten(halves));
        NormalDistribution normal = new NormalDistribution();
        double[][] scores = new double[halves.length][halves[0].length];
        for (int i = 0; i < ranks.length; i++) {
            scores[i / halves[0].length][i % halves[0].length] =
                    normal.inverseCumulativeProbability((ranks[i] - 0.375) / (ranks.length + 0.25));
        }
        return scores;
    }

    private static double[][] split(double[][] chains) {
        int length = chains[0].length;
        double[][] halves = new double[2 * chains.length][];
        for (int chain = 0; chain < chains.length; chain++) {
            halves[chain] = Arrays.copyOf(chains[chain], length / 2);
            halves[chains.length + chain] = Arrays.copyOfRange(chains[chain], length - length / 2, length);
        }
        return halves;
    }

    private static double[] flatten(double[][] chains) {
        return Arrays.stream(chains).flatMapToDouble(Arrays::stream).toArray();
    }
}
