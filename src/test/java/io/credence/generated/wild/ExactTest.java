package io.credence.generated.wild;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.real;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.generated.soak.Dice;
import io.credence.mcmc.Mcmc;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The quadrature that judges the engines is itself held to closed forms, and to figures from other quadratures. */
class ExactTest {
    private final Draft draft = new Draft();
    private final Priors priors = new Priors(draft, new Dice(0), 2);

    private void observeNormal(Value mean, Value sd, double... y) {
        draft.observe(
                normal(mean.expr(), sd.expr()), point -> i -> Plain.normal(y[i], mean.at(point), sd.at(point)), y);
    }

    private Exact exact() {
        Exact exact = new Exact(draft.finish());
        assertThat(exact.isSettled()).isTrue();
        return exact;
    }

    private List<Double> modeWeights() {
        return exact().regions().stream()
                .filter(Region::isMode)
                .map(Region::probability)
                .toList();
    }

    @Test
    void findsANarrowPeakFarFromEveryLandmark() {
        observeNormal(priors.location("mu", Bell.NORMAL, 0, 1).value(), Value.of(1e-4), 3000);
        Exact exact = exact();
        double variance = 1 + 1e-8;
        assertThat(exact.logEvidence()).isCloseTo(Plain.normal(3000, 0, Math.sqrt(variance)), within(1e-4));
        assertThat(exact.regions()).hasSize(5).allSatisfy(region -> assertThat(region.probability())
                .isCloseTo(Plain.normalCdf((region.to() - 3000 / variance) / 1e-4), within(1e-4)));
    }

    @Test
    void addsUpTheModesOfAConflict() {
        Unknown mu = priors.location("mu", Bell.NORMAL, 0, 10).near(170, 10);
        Unknown sd = draft.continuous(
                        "sd",
                        halfCauchy(5),
                        Axis.POSITIVE,
                        u -> Bell.CAUCHY.standard(Math.exp(u) / 5) + Math.log(0.4) + u)
                .near(0, 1);
        observeNormal(mu.value(), sd.value(), Dice.rows(100, i -> i % 2 == 0 ? 160 : 180));
        assertThat(exact().logEvidence()).isCloseTo(-520.568, within(1e-3));
    }

    @Test
    void weighsTheMinorModeOfAProduct() {
        Value a = priors.location("a", Bell.NORMAL, 0.5, 1).value();
        observeNormal(a.times(priors.location("b", Bell.NORMAL, 0.5, 1).value()), Value.of(0.2), 4);
        assertThat(modeWeights().get(0)).isCloseTo(0.016, within(5e-4));
    }

    @Test
    void sumsOverASwitchOnceItsPassesAgree() {
        Value z = priors.coin("z", 0.5).value();
        Unknown b = priors.location("b", Bell.NORMAL, 0, 10);
        Value logit = z.times(b.value());
        draft.observe(
                binomialLogit(real(100), logit.expr()),
                point -> i -> Plain.binomial(70, 100, logit.at(point)),
                new double[] {70});
        assertThat(new Exact(draft.finish()).isSettled())
                .as("with no landmark at the narrow mode")
                .isFalse();
        b.near(1, 0.5);
        assertThat(modeWeights().get(1)).isCloseTo(0.988, within(5e-4));
    }

    @Test
    void followsAShapeNearZeroAndALatentValue() {
        Unknown rate = priors.gammaUnknown("rate", 0.001, 1);
        Value log = rate.coordinate();
        // The log of the rate, plus noise that is too small to matter at a scale of 1,000.
        draft.watch(new Latent("blurred", log.expr(), false, (point, cut) -> Plain.normalCdf(cut - log.at(point))));
        assertThat(exact().regions())
                .filteredOn(region -> region.to() < -20)
                .hasSizeGreaterThan(6)
                .allSatisfy(region -> assertThat(region.probability())
                        .isCloseTo(Math.exp(0.001 * (region.to() + 0.5772)), within(Exact.ERROR)));
    }

    @Test
    void leavesARowOut() {
        observeNormal(priors.location("mu", Bell.NORMAL, 0, 1).value(), Value.of(1), 2, 2, 30);
        Rows data = draft.finish().likelihoods().get(0);
        assertThat(exact().leaveOneOut(data, 2)).isCloseTo(Plain.normal(30, 4.0 / 3, Math.sqrt(4.0 / 3)), within(1e-4));
        assertThat(exact().leaveOneOut(data, 1)).isCloseTo(Plain.normal(2, 32.0 / 3, Math.sqrt(4.0 / 3)), within(1e-4));
    }

    @Test
    void theJudgePassesRightDraws() {
        assertThat(faultWhereTheDatumIsTakenFor(0)).isEmpty();
    }

    /** The posterior's sd is 0.7, so its centre is off by a seventh of that. */
    @Test
    void theJudgeSeesASmallBias() {
        assertThat(faultWhereTheDatumIsTakenFor(0.2)).isPresent();
    }

    private Optional<String> faultWhereTheDatumIsTakenFor(double believed) {
        Value mu = priors.location("mu", Bell.NORMAL, 0, 1).value();
        draft.observe(normal(mu.expr(), 1), point -> i -> Plain.normal(believed, mu.at(point), 1), new double[] {0});
        WildModel wild = draft.finish();
        return new Judge(wild, new Exact(wild))
                .faultOfDraws(
                        Mcmc.auto().seed(0).sample(wild.model()),
                        run -> Mcmc.auto().seed(run).sample(wild.model()));
    }
}
