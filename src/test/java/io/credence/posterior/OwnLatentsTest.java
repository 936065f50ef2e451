package io.credence.posterior;

import static io.credence.distribution.Distributions.bernoulli;
import static io.credence.distribution.Distributions.beta;
import static io.credence.distribution.Distributions.flat;
import static io.credence.distribution.Distributions.gamma;
import static io.credence.distribution.Distributions.halfNormal;
import static io.credence.distribution.Distributions.multivariateNormal;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.poisson;
import static io.credence.distribution.Distributions.randomWalk;
import static io.credence.expr.Functions.rowSums;
import static io.credence.expr.Functions.square;
import static io.credence.expr.Functions.sum;
import static io.credence.expr.Functions.vec;
import static io.credence.posterior.ExactLoo.fewestEffectiveDraws;
import static io.credence.posterior.ExactLoo.looOf;
import static io.credence.posterior.Spelling.phi;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.model.Observed;
import io.credence.montecarlo.MonteCarlo;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Cross-validation does not see a row's own latent values, however they are written. */
class OwnLatentsTest {
    private static final double[] CLUSTERS = {-5.1, -4.5, 5.2, 4.7, 5.9, -5.4, 4.3, 5.5, -4.9, -5.8};

    private static void assertExact(Spelling spelling, int rows, long seed) {
        // Such rows multiply the modes, so they are few and tempered.
        boolean modeInEachRow = spelling == Spelling.TWO_MODES || spelling == Spelling.SPIKE_AND_SLAB;
        Rng rng = Rng.of(seed);
        double[] y = DoubleStream.generate(() -> spelling.datum.applyAsDouble(rng))
                .limit(modeInEachRow ? Math.min(rows, 4) : rows)
                .toArray();
        var m = Model.builder();
        spelling.rows.declare(m, m.prior("mu", normal(0, 0.5)), y);
        Sampler sampler = modeInEachRow ? Mcmc.tempering() : Mcmc.auto();
        Posterior fit = sampler.seed(seed).sample(m.build());
        Loo loo = looOf(fit);
        assertThat(loo.paretoK()).as("%s", loo).doesNotContain(Double.POSITIVE_INFINITY);
        ExactLoo.over(-5, 5, mu -> phi(mu, 0.5), spelling.density, y).assertMatches(loo, fewestEffectiveDraws(fit));
    }

    @ParameterizedTest
    @EnumSource
    void everySpellingMatchesItsClosedForm(Spelling spelling) {
        assertExact(spelling, 3, 1);
    }

    @Property(tries = 5, shrinking = ShrinkingMode.OFF)
    void anyDataMatchTheClosedForm(
            @ForAll Spelling spelling, @ForAll @IntRange(min = 2, max = 8) int rows, @ForAll long seed) {
        assertExact(spelling, rows, seed);
    }

    @Property(tries = 100, shrinking = ShrinkingMode.OFF)
    @net.jqwik.api.Tag("thorough")
    void manyDataMatchTheClosedForm(
            @ForAll Spelling spelling, @ForAll @IntRange(min = 2, max = 24) int rows, @ForAll long seed) {
        assertExact(spelling, rows, seed);
    }

    /** Each cluster is a conjugate normal of five points, so a row's neighbours in it predict it in closed form. */
    private static void assertClustersScoreAsAMixture(long seed) {
        var m = Model.builder();
        Vec mu = m.prior("mu", normal(vec(new double[] {-5, 5}), 1), 2);
        Vec z = m.prior("z", bernoulli(m.prior("p", beta(2, 2))), CLUSTERS.length);
        Posterior fit = Mcmc.auto()
                .seed(seed)
                .sample(m.likelihood("y", normal(mu.at(z), 1), CLUSTERS).build());
        double exact = 0;
        for (double y : CLUSTERS) {
            double others = Arrays.stream(CLUSTERS).filter(x -> x * y > 0).sum() - y;
            exact += Math.log(6.0 / 13 * phi(y - (others + Math.copySign(5, y)) / 5, Math.sqrt(1.2)));
        }
        assertThat(exact).isCloseTo(-19.38, within(0.005));
        Marginal total = fit.get(sum(square(mu.at(z).minus(vec(CLUSTERS)))).div(2));
        // The error of the sum is about that of the mean log likelihood, in mu and as much again in p.
        assertThat(fit.loo().elpd()).isCloseTo(exact, within(4.5 * 2 * total.mcse()));
    }

    @Test
    void labelsScoreAsTheMixtureThatTheyMake() {
        assertClustersScoreAsAMixture(1);
    }

    @Test
    @Tag("thorough")
    void labelsScoreAsTheMixtureInEverySeed() {
        LongStream.rangeClosed(1, 20).forEach(OwnLatentsTest::assertClustersScoreAsAMixture);
    }

    /** A Gaussian series seen through noise, whose every conditional comes from the inverse of its covariance. */
    private static void assertSeriesIsExact(Function<Model.Builder, Vec> walk) {
        double[] y = {
            0.4, 1.1, 0.2, -0.9, -0.5, 0.8, 1.9, 1.4, 2.2, 1.0, 0.3, 0.9, -0.2, -1, -0.4, 0.5, 0.1, 1.2, 2, 1.6
        };
        var m = Model.builder();
        Posterior fit = Mcmc.auto()
                .seed(1)
                .sample(m.likelihood("y", normal(walk.apply(m), 0.2), y).build());
        RealMatrix precision = MatrixUtils.inverse(MatrixUtils.createRealMatrix(walkCovariance())
                .add(MatrixUtils.createRealIdentityMatrix(y.length).scalarMultiply(0.04)));
        double[] found = fit.loo().pointwise();
        for (int i = 0; i < y.length; i++) {
            double sd = 1 / Math.sqrt(precision.getEntry(i, i));
            double z = precision.operate(y)[i] * sd;
            // The neighbours that the row is predicted from vary by the noise, 0.2.
            double error = 0.2 / sd * (1 + Math.abs(z)) / Math.sqrt(fewestEffectiveDraws(fit));
            assertThat(found[i]).isCloseTo(Math.log(phi(z * sd, sd)), within(4.5 * error));
        }
    }

    private static double[][] walkCovariance() {
        return IntStream.range(0, 20)
                .mapToObj(i -> IntStream.range(0, 20)
                        .mapToDouble(j -> 1 + Math.min(i, j))
                        .toArray())
                .toArray(double[][]::new);
    }

    @Test
    void aStateOfASeriesIsIntegratedOutGivenItsNeighbours() {
        assertSeriesIsExact(m -> m.prior("x", randomWalk(normal(0, 1), normal(0, 1), 20)));
        assertSeriesIsExact(m -> m.prior("x", multivariateNormal(new double[20], walkCovariance())));
        assertSeriesIsExact(m -> {
            Real[] states = new Real[20];
            Arrays.setAll(states, t -> m.prior("x" + t, t == 0 ? normal(0, 1) : normal(states[t - 1], 1)));
            return vec(states);
        });
        assertSeriesIsExact(m -> {
            Vec x = m.prior("x", flat(), 20);
            m.factor(
                    "steps",
                    sum(square(x.slice(1, 20).minus(x.slice(0, 19))))
                            .plus(square(x.at(0)))
                            .div(-2));
            return x;
        });
    }

    @Test
    void rowsThatShareNothingScoreTheirPriorPredictive() {
        var m = Model.builder();
        int[] counts = {0, 3, 40, 7};
        m.likelihood("y", poisson(m.prior("rate", gamma(1, 0.25), 4)), counts);
        Loo loo = Mcmc.auto().seed(1).sample(m.build()).loo();
        double[] geometric = Arrays.stream(counts)
                .mapToDouble(k -> Math.log(0.2) + k * Math.log(0.8))
                .toArray();
        assertThat(loo.pointwise()).containsExactly(geometric, within(1e-3));
        assertThat(loo.effectiveParameters()).isCloseTo(0, within(1e-3));
    }

    @Test
    void aMissingOutcomeDoesNotPinTheLabelThatItShares() {
        var m = Model.builder();
        Vec centres = m.prior("z", bernoulli(0.3), 2).times(20).at(new int[] {0, 0, 1});
        m.likelihood(
                "y", normal(centres, 1), Observed.withMissing(new double[] {20, 0, 1}, new boolean[] {false, true, false
                }));
        Loo loo = Mcmc.auto()
                .unchecked()
                .draws(100)
                .init(m.build().vec("z"), 1, 0)
                .seed(1)
                .sample(m.build())
                .loo();
        assertThat(loo.pointwise())
                .containsExactly(new double[] {Math.log(0.3 * phi(0, 1)), Math.log(0.7 * phi(1, 1))}, within(1e-9));
    }

    private static void assertNotIntegrated(Posterior fit, String cause) {
        Loo loo = fit.loo();
        assertThat(loo.unreliable()).hasSize(CLUSTERS.length);
        assertThat(loo.toString()).contains("unreliable", cause);
        assertThatIllegalStateException().isThrownBy(loo::elpd).withMessageContaining(cause);
        assertThat(loo.unchecked().elpd()).isFinite();
    }

    @Test
    void whatCannotBeIntegratedIsNeverReliable() {
        var many = Model.builder();
        many.likelihood("y", normal(rowSums(many.prior("e", normal(0, 1), 10, 9)), 50), CLUSTERS);
        assertNotIntegrated(Mcmc.auto().seed(1).sample(many.build()), "could not be integrated out");

        var improper = Model.builder();
        improper.likelihood("y", normal(improper.prior("e", flat(), 10), 1), CLUSTERS);
        assertNotIntegrated(Mcmc.auto().seed(1).sample(improper.build()), "improper");

        var m = Model.builder();
        Vec effects = m.prior("e", normal(0, m.prior("tau", halfNormal(1))), 10);
        Model model = m.likelihood("y", normal(effects, 50), CLUSTERS).build();
        assertNotIntegrated(Mcmc.auto().keep(effects).seed(1).sample(model), "keep(...)");
        assertNotIntegrated(MonteCarlo.draws(100).seed(1).sample(model), "from the prior");
    }
}
