package io.credence.internal.mcmc.approximation;

import static io.credence.distribution.Distributions.binomialLogit;
import static io.credence.distribution.Distributions.halfNormal;
import static io.credence.distribution.Distributions.normal;

import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Simulated successes in groups of one size, under a logistic hierarchy, with its exact posterior by quadrature. */
final class Rates {
    private static final int NODES = 120;

    private final int trials;
    private final int[] successes;
    private final double priorSd;

    Rates(int groups, int trials, double spread, double priorSd) {
        Rng rng = Rng.of(1);
        this.trials = trials;
        this.priorSd = priorSd;
        this.successes = IntStream.range(0, groups)
                .map(g -> (int) rng.nextBinomial(trials, 1 / (1 + Math.exp(1 - spread * rng.nextGaussian()))))
                .toArray();
    }

    Model model() {
        Model.Builder m = Model.builder();
        Real mu = m.prior("mu", normal(0, 2));
        Real sigma = m.prior("sigma", halfNormal(priorSd));
        Vec effect = m.prior("effect", normal(0, sigma), successes.length);
        m.likelihood("y", binomialLogit(trials, effect.plus(mu)), successes);
        return m.build();
    }

    /** The exact moments of mu, of sigma, and then of each effect, over a box that holds the posterior. */
    List<Exact> exact(double lowestMu, double highestMu, double highestSigma) {
        int[] counts = new int[trials + 1];
        Arrays.stream(successes).forEach(y -> counts[y]++);
        List<Exact> byCount = Exact.overBox(lowestMu, highestMu, 0, highestSigma, (mu, sigma) -> {
            double[] row = new double[1 + 2 * (2 + counts.length)];
            row[0] = -mu * mu / 8 - sigma * sigma / (2 * priorSd * priorSd);
            System.arraycopy(new double[] {mu, mu * mu, sigma, sigma * sigma}, 0, row, 1, 4);
            for (int y = 0; y <= trials; y++) {
                if (counts[y] > 0) {
                    double[] integrals = integrals(y, mu, sigma);
                    row[0] += counts[y] * Math.log(integrals[0]);
                    row[5 + 2 * y] = integrals[1] / integrals[0];
                    row[6 + 2 * y] = integrals[2] / integrals[0];
                }
            }
            return row;
        });
        return IntStream.concat(IntStream.of(0, 1), Arrays.stream(successes).map(y -> 2 + y))
                .mapToObj(byCount::get)
                .toList();
    }

    /** Of 1, the effect and its square, under its prior and one group's likelihood. */
    private double[] integrals(int y, double mu, double sigma) {
        double[] sums = new double[3];
        for (int k = 0; k <= NODES; k++) {
            double z = 12.0 * k / NODES - 6;
            double eta = mu + sigma * z;
            double weight = Math.exp(y * eta - trials * Math.log(1 + Math.exp(eta)) - z * z / 2);
            sums[0] += weight;
            sums[1] += weight * sigma * z;
            sums[2] += weight * sigma * z * sigma * z;
        }
        return sums;
    }
}
