package io.credence.posterior;

import static io.credence.distribution.Distributions.flat;
import static io.credence.distribution.Distributions.multivariateNormal;
import static io.credence.distribution.Distributions.normal;
import static io.credence.expr.Functions.apply;
import static io.credence.expr.Functions.mat;
import static io.credence.expr.Functions.vec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.credence.expr.Real;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.model.Observed;
import io.credence.montecarlo.MonteCarlo;
import io.credence.testing.PosteriorAssertions;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class PredictionTest {
    private static final double[] Y = {1.2, -0.4, 2.1, 0.7};

    private final Model.Builder builder = Model.builder();
    private final Real mu = builder.prior("mu", normal(0, 1));
    private final Model model = builder.likelihood("y", normal(mu, 1), Y).build();
    // The posterior is normal, with mean 3.6 / 5 and variance 1 / 5.
    private final Posterior posterior = Mcmc.gibbs().draws(2_000).seed(1).sample(model);

    @Test
    void predictionsForNewDataAddTheNoiseToTheUncertainty() {
        List<Marginal> predicted = posterior.predict(normal(mu.times(new double[] {1, 10}), 1));
        PosteriorAssertions.assertThat(predicted.get(0)).hasMean(0.72).hasSd(Math.sqrt(1.2));
        PosteriorAssertions.assertThat(predicted.get(1)).hasMean(7.2).hasSd(Math.sqrt(21));
    }

    @Test
    void theSameCallGivesTheSameDraws() {
        assertThat(posterior.predict(normal(mu.plus(1), 2)).get(0).draws())
                .isEqualTo(posterior.predict(normal(mu.plus(1), 2)).get(0).draws());
    }

    @Test
    void differentPredictionsShareOnlyTheirParameters() {
        Marginal first = posterior.predict(normal(mu, 1)).get(0);
        PosteriorAssertions.assertThat(
                        difference(posterior.predict(normal(mu.plus(1), 1)).get(0), first))
                .hasMean(1)
                .hasSd(Math.sqrt(2));
        List<Marginal> pair = posterior.predict(normal(mu, 1), 2);
        PosteriorAssertions.assertThat(difference(pair.get(0), pair.get(1))).hasSd(Math.sqrt(2));
        Marginal plusOne =
                posterior.predict(normal(apply(x -> x[0] + 1, mu), 1)).get(0);
        Marginal plusTwo =
                posterior.predict(normal(apply(x -> x[0] + 2, mu), 1)).get(0);
        PosteriorAssertions.assertThat(difference(plusTwo, plusOne)).hasSd(Math.sqrt(2));
    }

    @Test
    void vectorFamiliesKeepTheirCorrelation() {
        List<Marginal> pair =
                posterior.predict(multivariateNormal(vec(mu, mu), mat(new double[][] {{1, 0.9}, {0.9, 1}})));
        PosteriorAssertions.assertThat(difference(pair.get(0), pair.get(1)))
                .hasMean(0)
                .hasSd(Math.sqrt(0.2));
    }

    @Test
    void predictionsThatCannotBeMadeAreRefused() {
        assertThatThrownBy(() -> posterior.predict(normal(0, mu))).hasMessageContaining("outside its domain");
        assertThatThrownBy(() -> posterior.predict(flat())).hasMessageContaining("cannot be drawn");
        Real foreign = Model.builder().prior("other", normal(0, 1));
        assertThatThrownBy(() -> posterior.predict(normal(foreign, 1))).hasMessageContaining("another model");
    }

    @Test
    void extendDrawsANewGroupForEachDraw() {
        Posterior extended = posterior.extend(
                m -> m.track("gap", m.prior("group", normal(mu, 2)).minus(mu)));
        assertThat(extended.names()).containsExactly("mu", "group", "gap");
        assertThat(extended.get(mu).draws()).isEqualTo(posterior.get(mu).draws());
        PosteriorAssertions.assertThat(extended.get("gap")).hasMean(0).hasSd(2);
        Posterior twice = extended.extend(m -> m.prior("second", normal(mu, 2)));
        PosteriorAssertions.assertThat(difference(twice.get("second"), twice.get("group")))
                .hasSd(Math.sqrt(8));
    }

    @Test
    void extendCanTrackWithoutDrawing() {
        assertThat(posterior
                        .extend(m -> m.track("twice", mu.times(2)))
                        .get("twice")
                        .draws())
                .isEqualTo(posterior.get(mu.times(2)).draws());
    }

    @Test
    void extendRefusesWhatWouldChangeThePosterior() {
        assertThatThrownBy(() -> posterior.extend(m -> m.likelihood("z", normal(mu, 1), 3)))
                .hasMessageContaining("z would change the posterior");
        assertThatThrownBy(() -> posterior.extend(m -> m.factor("f", mu))).hasMessageContaining("f would change");
    }

    @Test
    void aCheckGivesTheTailOfThePredictiveDistribution() {
        Replicates replicates = posterior.replicate("y");
        PredictiveCheck check = replicates.check(y -> y[2]);
        assertThat(check.observed()).isEqualTo(2.1);
        assertThat(check.tailProbability())
                .isCloseTo(1 - normal(0.72, Math.sqrt(1.2)).cdf(2.1), within(0.016));
        assertThat(replicates.get(4_321)[2]).isEqualTo(check.replicated().draws()[4_321]);
        assertThat(replicates.marginals().get(2).draws())
                .isEqualTo(check.replicated().draws());
        assertThat(replicates.check(y -> y.length).tailProbability()).isEqualTo(0.5);
    }

    @Test
    void priorDrawsGivePriorPredictiveData() {
        Replicates replicates = MonteCarlo.draws(4_000).seed(2).sample(model).replicate("y");
        PosteriorAssertions.assertThat(replicates.statistic(y -> y[0] + y[1]))
                .hasMean(0)
                .hasSd(Math.sqrt(6));
    }

    @Test
    void simulatorsAreReplicatedToo() {
        Model simulated = model.toBuilder()
                .simulator("z", (values, rng, out) -> out[0] = 2 * values.get(mu) + rng.nextGaussian(), new double[1])
                .build();
        Replicates replicates =
                MonteCarlo.draws(4_000).seed(3).sample(simulated).replicate("z");
        PosteriorAssertions.assertThat(replicates.marginals().get(0)).hasMean(0).hasSd(Math.sqrt(5));
    }

    @Test
    void missingRowsAreLeftOutAndCensoredOnesAreNotCompared() {
        boolean[] flags = {false, true, false, true};
        Posterior prior = MonteCarlo.draws(10)
                .seed(4)
                .sample(model.toBuilder()
                        .likelihood("gaps", normal(mu, 1), Observed.withMissing(Y, flags))
                        .likelihood("times", normal(mu, 1), Observed.rightCensored(new double[] {1, 2, 3, 4}, flags))
                        .build());
        assertThat(prior.replicate("gaps").observed()).containsExactly(1.2, 2.1);
        assertThat(prior.replicate("gaps").get(0)).hasSize(2);
        assertThatThrownBy(() -> prior.replicate("times").check(y -> y[0])).hasMessageContaining("only bounds");
        assertThatThrownBy(() -> prior.replicate("mu")).hasMessageContaining("[y, gaps, times]");
    }

    @Test
    void aModelWithOtherDataKeepsItsHandles() {
        Model other = model.withData("y", new double[] {5, 5, 5, 5});
        PosteriorAssertions.assertThat(Mcmc.gibbs().seed(5).sample(other).get(mu))
                .hasMean(4);
        assertThatThrownBy(() -> model.withData("y", new double[3])).hasMessageContaining("3 new values");
    }

    @Test
    void theSummaryAgreesWithEachMarginal() {
        Marginal one = Marginal.of(posterior.get(mu).chains());
        assertThat(posterior.summary())
                .containsExactly(new MarginalSummary(
                        "mu",
                        one.mean(),
                        one.sd(),
                        one.quantile(0.05),
                        one.quantile(0.5),
                        one.quantile(0.95),
                        one.mcse(),
                        one.ess(),
                        one.essTail(),
                        one.rHat()));
    }

    private static Marginal difference(Marginal a, Marginal b) {
        double[] first = a.draws();
        double[] second = b.draws();
        Arrays.setAll(first, i -> first[i] - second[i]);
        return Marginal.of(new double[][] {first});
    }

    @Test
    void replicatedValuesAreNamedByTheirRowsInTheData() {
        var m = Model.builder();
        Observed y = Observed.withMissing(new double[] {1, 0, 3}, new boolean[] {false, true, false});
        Model model =
                m.likelihood("y", normal(m.prior("mu", normal(0, 1)), 1), y).build();
        assertThat(MonteCarlo.draws(10).seed(1).sample(model).replicate("y").marginals())
                .extracting(Marginal::name)
                .containsExactly("y[0]", "y[2]");
    }

    @Test
    void replicatesThatCannotBeStoredAreRefused() {
        var m = Model.builder();
        Model model = m.likelihood("y", normal(m.prior("mu", normal(0, 1)), 1), new double[200_000])
                .build();
        Replicates terabytes = MonteCarlo.draws(1_000_000).seed(1).sample(model).replicate("y");
        assertThatThrownBy(terabytes::marginals)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("statistic(...)");
    }
}
