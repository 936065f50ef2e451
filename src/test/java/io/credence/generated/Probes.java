package io.credence.generated;

import io.credence.model.Model;
import io.credence.montecarlo.MonteCarlo;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.util.List;

/**
 * What engines and integrals are compared on: smooth steps at three of the prior's quantiles of each quantity's every
 * element. Unlike moments they are bounded, and unlike indicators they suit quadrature.
 */
final class Probes {
    private static final double[] LEVELS = {0.1, 0.5, 0.9};

    private final List<String> names;
    private final double[] cuts;
    private final double[] widths;

    Probes(Model model, long seed) {
        Posterior prior = MonteCarlo.draws(200).seed(seed).threads(1).sample(model);
        this.names = prior.names();
        this.cuts = new double[LEVELS.length * names.size()];
        this.widths = new double[cuts.length];
        for (int probe = 0; probe < cuts.length; probe++) {
            Marginal marginal = prior.get(name(probe));
            cuts[probe] = marginal.quantile(LEVELS[probe % LEVELS.length]);
            widths[probe] = 0.02 + (marginal.quantile(0.9) - marginal.quantile(0.1)) / 8;
        }
    }

    int count() {
        return cuts.length;
    }

    String name(int probe) {
        return names.get(probe / LEVELS.length);
    }

    double at(int probe, double value) {
        double z = (cuts[probe] - value) / widths[probe];
        return Math.abs(z) < 2 ? 0.5 + z * (12 - z * z) / 32 : z > 0 ? 1 : 0;
    }

    /** Adds each probe's value, weighted, given the value of every element. */
    void add(double[] elements, double weight, double[] sums) {
        for (int probe = 0; probe < cuts.length; probe++) {
            sums[probe] += weight * at(probe, elements[probe / LEVELS.length]);
        }
    }

    String describe(int probe) {
        return "the share of " + name(probe) + " below about " + (float) cuts[probe];
    }
}
