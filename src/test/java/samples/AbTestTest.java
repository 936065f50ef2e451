package samples;

import static io.credence.distribution.Distributions.beta;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.testing.Calibration;
import io.credence.testing.Recovery;
import java.util.List;
import org.junit.jupiter.api.Test;
import samples.AbTest.Decision;
import samples.AbTest.Segment;

/** How a user would test an analytics class. */
class AbTestTest {
    private static final List<Segment> SEGMENTS = List.of(
            new Segment("phone", 5_000, 200, 5_000, 290),
            new Segment("desktop", 5_000, 300, 5_000, 210),
            new Segment("tablet", 300, 14, 300, 14));
    private static final AbTest TEST = new AbTest(SEGMENTS, 1);

    @Test
    void eachRateIsItsPriorUpdatedByItsOwnSegment() {
        assertThat(TEST.posterior())
                .follows("rateA[phone]", beta(2 + 200, 38 + 4_800))
                .follows("rateB[desktop]", beta(2 + 210, 38 + 4_790));
    }

    @Test
    void equalResultsAreACoinToss() {
        assertThat(TEST.posterior()).hasProbability(TEST.lift("tablet").gt(0), 0.5);
    }

    @Test
    void theLossOfAClearlyWorsePageIsTheWholeLift() {
        assertThat(TEST.posterior())
                .hasMean(TEST.lossOfA("phone"), 90.0 / 5_040)
                .hasMean(TEST.lossOfB("desktop"), 90.0 / 5_040);
    }

    @Test
    void eachSegmentGetsItsOwnDecision() {
        assertThat(TEST.decide("phone", 2e-4)).isEqualTo(Decision.SHIP_B);
        assertThat(TEST.decide("desktop", 2e-4)).isEqualTo(Decision.SHIP_A);
        assertThat(TEST.decide("tablet", 2e-4)).isEqualTo(Decision.KEEP_TESTING);
    }

    @Test
    void knownRatesAreFoundAgain() {
        Model model = AbTest.model(SEGMENTS);
        Recovery.of(model, Mcmc.auto())
                .truth(model.vec("rateB"), 0.03, 0.07, 0.05)
                .seed(1)
                .check();
    }

    @Test
    void theModelIsCalibrated() {
        Calibration.of(AbTest.model(SEGMENTS), Mcmc.auto())
                .simulations(100)
                .seed(1)
                .check();
    }

    @Test
    void theSampleRuns() {
        assertThat(Printed.by(AbTest::main)).containsSubsequence("SHIP_A", "SHIP_B", "KEEP_TESTING");
    }
}
