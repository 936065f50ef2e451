package samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.abc.Abc;
import io.credence.abc.AbcPosterior;
import io.credence.abc.Exact;
import io.credence.posterior.Estimate;
import io.credence.posterior.Marginal;
import org.apache.commons.math3.distribution.ChiSquaredDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class AbcSamplesTest {
    @Test
    void theNormalProbabilityIsRightAndItsErrorFallsAsTheRootOfTheDraws() {
        double exact = 0.4772498680518208;
        for (long draws = 100; draws <= 1_000_000; draws *= 100) {
            Estimate estimate = NormalProbability.estimate(draws);
            double error = Math.sqrt(exact * (1 - exact) / draws);
            assertThat(estimate.value()).isCloseTo(exact, within(4 * error));
            assertThat(estimate.standardError()).isCloseTo(error, within(0.1 * error));
        }
    }

    @Test
    void theMeanFollowsTheExactAbcPosteriorAtEachThreshold() {
        for (double threshold : AbcNormalMean.THRESHOLDS) {
            exactForMean(threshold).check(AbcNormalMean.fit(threshold).get("mu"));
        }
    }

    @Test
    void smcNeedsUnderAQuarterOfRejectionsSimulationsForEachEffectiveDraw() {
        AbcPosterior smc = Abc.smc().threshold(0.001).seed(1).sample(AbcNormalMean.model());
        exactForMean(0.001).check(smc.get("mu"));
        double rejection = 4 / 0.002; // the prior's width over the window's
        assertThat(smc.simulations() / smc.get("mu").ess()).isLessThan(rejection / 4);
    }

    @Test
    void theVarianceFollowsTheExactAbcPosteriorAtEachThreshold() {
        double observed = StatUtils.variance(AbcNormalVariance.DATA);
        ChiSquaredDistribution scaled = new ChiSquaredDistribution(99);
        for (double threshold : AbcNormalVariance.THRESHOLDS) {
            Exact.byQuadrature(
                            v -> scaled.probability(99 * (observed - threshold) / v, 99 * (observed + threshold) / v),
                            0,
                            4)
                    .check(AbcNormalVariance.fit(threshold).get("variance"));
        }
    }

    @Test
    void gAndKRecoversItsParameters() {
        AbcPosterior posterior = GAndK.fit();
        for (int j = 0; j < GAndK.TRUTH.length; j++) {
            Marginal marginal = posterior.get(posterior.names().get(j));
            assertThat(marginal.mean()).isCloseTo(GAndK.TRUTH[j], within(4 * marginal.sd()));
            assertThat(marginal.sd()).as("a fifth of the prior's sd").isLessThan(10 / Math.sqrt(12) / 5);
        }
    }

    /** Murray's Mathematical Biology fits the deterministic model to these counts: rates of 1.66 and 0.44 a day. */
    @Test
    void theSchoolOutbreakAgreesWithTheDeterministicFit() {
        AbcPosterior posterior = SchoolInfluenza.fit();
        Marginal contact = posterior.get("contactRate");
        Marginal recovery = posterior.get("recoveryRate");
        assertThat(contact.mean()).isCloseTo(1.66, within(3 * contact.sd()));
        assertThat(recovery.mean()).isCloseTo(0.44, within(3 * recovery.sd()));
        assertThat(posterior.get("R0").sd()).isLessThan(1);
    }

    @Test
    @Tag("thorough")
    void theOutbreakIsDatedToWithinAWeek() {
        Marginal day = Outbreak.fit().get("day");
        assertThat(day.mean()).isCloseTo(Outbreak.TRUTH.day(), within(4 * day.sd()));
        assertThat(day.quantile(0.95) - day.quantile(0.05)).isLessThan(7);
    }

    private static Exact exactForMean(double threshold) {
        double observed = StatUtils.mean(AbcNormalMean.DATA);
        NormalDistribution error = new NormalDistribution(0, 0.1);
        return Exact.byQuadrature(mu -> error.probability(observed - threshold - mu, observed + threshold - mu), -2, 2);
    }
}
