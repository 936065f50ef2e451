package io.credence.abc;

import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.uniform;
import static io.credence.expr.Functions.abs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.Repeats;
import io.credence.expr.Real;
import io.credence.model.Model;
import io.credence.posterior.Estimate;
import java.util.Arrays;
import org.apache.commons.math3.distribution.ChiSquaredDistribution;
import org.apache.commons.math3.special.Erf;
import org.junit.jupiter.api.Test;

/** Default runs get right the parts of a posterior that its mean and variance do not show. */
class FineDetailTest {
    private static final double ERRORS = 4.5;
    private static final double PRIOR_SD = 10;
    private static final double PEAK_SD = 0.01;

    @Test
    void smcResolvesANarrowPeak() {
        checkPeak(Abc.smc(), 0.5);
    }

    @Test
    void smcResolvesANarrowPeakOfLittleMass() {
        checkPeak(Abc.smc(), 0.15);
    }

    @Test
    void rejectionResolvesANarrowPeak() {
        checkPeak(Abc.rejection(), 0.5);
    }

    @Test
    void chainsResolveANarrowPeak() {
        checkPeak(Abc.mcmc(), 0.5);
    }

    /** An observation of 0 has noise of sd 1 or, with this chance, of a hundredth of that. */
    private static void checkPeak(Abc engine, double chance) {
        var m = Model.builder();
        Real mu = m.prior("mu", normal(0, PRIOR_SD));
        Model model = m.simulator(
                        "y",
                        (values, rng, out) ->
                                out[0] = rng.nextGaussian(values.get(mu), rng.nextDouble() < chance ? PEAK_SD : 1),
                        new double[] {0})
                .build();
        double narrow = chance / Math.hypot(PRIOR_SD, PEAK_SD);
        double wide = (1 - chance) / Math.hypot(PRIOR_SD, 1);
        double exact = (narrow * massInPeak(PEAK_SD) + wide * massInPeak(1)) / (narrow + wide);
        Repeats.inEverySeed(seed -> {
            Estimate estimate = engine.seed(seed).sample(model).estimate(abs(mu).lt(PEAK_SD));
            assertThat(estimate.standardError()).isLessThan(exact / 6);
            assertThat(estimate.value()).isCloseTo(exact, within(ERRORS * estimate.standardError()));
        });
    }

    private static double massInPeak(double noise) {
        double sd = PRIOR_SD * noise / Math.hypot(PRIOR_SD, noise);
        return Erf.erf(PEAK_SD / sd / Math.sqrt(2));
    }

    /** Under a flat prior, the sum of five squares over the variance is chi-squared with 4 degrees of freedom. */
    @Test
    void smcKeepsTheLongTailOfAScale() {
        var m = Model.builder();
        Real sd = m.prior("sd", uniform(0, 100));
        Model model = m.likelihood("y", normal(0, sd), new double[] {0.01, -0.01, 0.01, -0.01, 0.01})
                .build();
        double tail = 0.05;
        double edge = Math.sqrt(5e-4 / new ChiSquaredDistribution(4).inverseCumulativeProbability(tail));
        Repeats.inEverySeed(seed -> {
            AbcPosterior posterior = Abc.smc().seed(seed).sample(model);
            double error = Math.sqrt(tail * (1 - tail) / posterior.get(sd).ess());
            assertThat(posterior.estimate(sd.gt(edge)).value()).isCloseTo(tail, within(ERRORS * error));
            assertThat(Arrays.stream(posterior.particles()).filter(particle -> particle[0] > edge))
                    .as("particles in the tail, which would be 50 if all weighed the same")
                    .hasSizeGreaterThan(20);
        });
    }
}
