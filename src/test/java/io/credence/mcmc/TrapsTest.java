package io.credence.mcmc;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.credence.distribution.Distribution;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Posteriors that defeat simple samplers: each gives the right answer under default settings, or the right error. */
class TrapsTest {
    private static final Mcmc AUTO = Mcmc.auto().seed(1);
    private static final double[] SDS = IntStream.range(0, 100)
            .mapToDouble(i -> Math.pow(10, -3 + 6.0 * i / 99))
            .toArray();
    private static final double[] SEPARATED = {-2, -1, -0.5, 0.5, 1, 2};

    static Stream<Mcmc> autoAndNuts() {
        return Stream.of(AUTO, Mcmc.nuts().seed(1));
    }

    static Model funnel() {
        var m = Model.builder();
        m.prior("x", normal(0, exp(m.prior("v", normal(0, 3)).div(2))), 9);
        return m.build();
    }

    @ParameterizedTest
    @MethodSource("autoAndNuts")
    void funnel(Mcmc engine) {
        Model model = funnel();
        assertThat(engine.sample(model).get("v")).hasMean(0).hasSd(3).hasProbability(v -> v < -5, 0.0478);
    }

    static Model banana() {
        var m = Model.builder();
        m.prior("y", normal(square(m.prior("x", normal(0, 10))).minus(100).times(0.03), 1));
        return m.build();
    }

    @ParameterizedTest
    @MethodSource("autoAndNuts")
    void banana(Mcmc engine) {
        Model model = banana();
        assertThat(engine.sample(model).get("y")).hasMean(0).hasSd(4.35890);
    }

    static Model illScaledNormal() {
        double[][] covariance = new double[100][100];
        for (int i = 0; i < 100; i++) {
            for (int j = 0; j < 100; j++) {
                covariance[i][j] = SDS[i] * SDS[j] * Math.pow(0.99, Math.abs(i - j));
            }
        }
        var m = Model.builder();
        m.prior("x", multivariateNormal(vec(new double[100]), mat(covariance)));
        return m.build();
    }

    @ParameterizedTest
    @MethodSource("autoAndNuts")
    void illScaledCorrelatedNormal(Mcmc engine) {

        Model model = illScaledNormal();
        List<Marginal> marginals = engine.sample(model).get(model.vec("x"));
        for (int i = 0; i < 100; i += 9) {
            assertThat(marginals.get(i)).hasMean(0).hasSd(SDS[i]);
        }
    }

    static Model heavyTails() {
        var m = Model.builder();
        m.prior("x", cauchy(0, 1));
        return m.build();
    }

    @ParameterizedTest
    @MethodSource("autoAndNuts")
    void heavyTails(Mcmc engine) {
        Model model = heavyTails();
        assertThat(engine.sample(model).get("x"))
                .hasQuantile(0.25, -1)
                .hasQuantile(0.75, 1)
                .hasProbability(x -> x > 10, 0.0317);
    }

    static Model ridge(Distribution prior) {
        var m = Model.builder();
        return m.likelihood("y", normal(m.prior("a", prior).plus(m.prior("b", prior)), 0.01), 1)
                .build();
    }

    @ParameterizedTest
    @MethodSource("autoAndNuts")
    void ridge(Mcmc engine) {
        assertThat(engine.sample(ridge(normal(0, 100))).get("a")).hasMean(0.5).hasSd(70.7107);
        assertThatThrownBy(() -> engine.sample(ridge(flat())))
                .hasMessageContaining("not identified")
                .hasMessageMatching(".*\\ba(,| and) b\\b.*");
    }

    static Model separation(Distribution prior) {
        var m = Model.builder();
        return m.likelihood("y", bernoulliLogit(m.prior("b", prior).times(SEPARATED)), new int[] {0, 0, 0, 1, 1, 1})
                .build();
    }

    @Test
    void separation() {
        assertThat(AUTO.sample(separation(normal(0, 10))).get("b"))
                .hasMean(9.68072)
                .hasSd(5.75849);
        assertThatThrownBy(() -> AUTO.sample(separation(flat()))).hasMessageContaining("may be improper");
    }

    static Model twoModes(boolean smooth) {
        var m = Model.builder();
        Real x = m.prior("x", normal(1, 3));
        return m.likelihood("y", normal(smooth ? square(x) : apply(v -> v[0] * v[0], x), 0.5), 16)
                .build();
    }

    @Test
    void twoModesAreWeighed() {
        for (Model model : List.of(twoModes(true), twoModes(false))) {
            for (int seed = 0; seed < Integer.getInteger("modeSeeds", 5); seed++) {
                assertThat(Mcmc.auto().seed(seed).sample(model).get("x")).hasProbability(v -> v > 0, 0.70851);
            }
        }
    }

    static Model exchangeableComponents() {
        double[] y = DoubleStream.concat(
                        Arrays.stream(normal(-3, 1).sample(100, 1)),
                        Arrays.stream(normal(3, 1).sample(100, 2)))
                .toArray();
        var m = Model.builder();
        Vec mu = m.prior("mu", normal(0, 5), 2);
        return m.likelihood(
                        "y",
                        mixture(m.prior("w", dirichlet(vec(2.0, 2.0))), normal(mu.at(0), 1), normal(mu.at(1), 1)),
                        y)
                .build();
    }

    @Test
    void exchangeableComponentsTakeEachLabelHalfTheTime() {
        Model model = exchangeableComponents();
        assertThat(AUTO.sample(model).get(model.vec("mu").at(0))).hasProbability(mean -> mean > 0, 0.5);
    }

    static Model line(double[] x, double[] y) {
        var m = Model.builder();
        Vec line = m.prior("a", flat()).plus(m.prior("b", flat()).times(x));
        return m.likelihood("y", normal(line, m.prior("sigma", halfFlat())), y).build();
    }

    @ParameterizedTest
    @MethodSource("autoAndNuts")
    void uncentredYearsAndATinyOutcome(Mcmc engine) {
        double[] years = IntStream.rangeClosed(1990, 2020).asDoubleStream().toArray();
        double[] noise = normal(0, 1e-7).sample(years.length, 3);
        double[] y = IntStream.range(0, years.length)
                .mapToDouble(i -> 1e-6 + 2e-8 * i + noise[i])
                .toArray();
        Posterior posterior = engine.sample(line(years, y));

        var fit = new org.apache.commons.math3.stat.regression.SimpleRegression();
        IntStream.range(0, y.length).forEach(i -> fit.addData(years[i], y[i]));
        // With a flat prior on sigma the coefficients are Student t with n - 3 degrees of freedom.
        double widening = Math.sqrt((y.length - 2.0) / (y.length - 5.0));
        assertThat(posterior.get("b")).hasMean(fit.getSlope()).hasSd(widening * fit.getSlopeStdErr());
        assertThat(posterior.get("a")).hasMean(fit.getIntercept()).hasSd(widening * fit.getInterceptStdErr());
    }

    static Model spikeAndSlab(double[][] x, double[] y) {
        var m = Model.builder();
        Vec included = m.prior("included", bernoulli(0.3), 10);
        Vec slopes = m.prior("beta", normal(0, 2), 10).times(included);
        return m.likelihood("y", normal(mat(x).dot(slopes), 1), y).build();
    }

    @Test
    void spikeAndSlabMatchesEnumeration() {
        int n = 60;
        Rng rng = Rng.of(5);
        double[][] x = new double[n][10];
        double[] y = new double[n];
        for (int i = 0; i < n; i++) {
            rng.fillGaussian(x[i]);
            x[i][1] = 0.99 * x[i][0] + Math.sqrt(1 - 0.99 * 0.99) * x[i][1];
            y[i] = x[i][0] + 0.35 * x[i][4] + rng.nextGaussian();
        }
        Model model = spikeAndSlab(x, y);
        List<Marginal> found = AUTO.sample(model).get(model.vec("included"));

        double[] mass = new double[10];
        double total = 0;
        for (int subset = 0; subset < 1024; subset++) {
            int chosen = subset;
            double[] variances = IntStream.range(0, 10)
                    .mapToDouble(j -> 4 * (chosen >> j & 1))
                    .toArray();
            var design = new SimpleMatrix(x);
            SimpleMatrix covariance = design.mult(SimpleMatrix.diag(variances))
                    .mult(design.transpose())
                    .plus(SimpleMatrix.identity(n));
            var data = new SimpleMatrix(y);
            double weight = Math.pow(0.3 / 0.7, Integer.bitCount(subset))
                    * Math.exp(-0.5 * data.dot(covariance.solve(data)))
                    / Math.sqrt(covariance.determinant());
            total += weight;
            IntStream.range(0, 10).forEach(j -> mass[j] += weight * (chosen >> j & 1));
        }
        for (int j = 0; j < 10; j++) {
            assertThat(found.get(j)).hasProbability(value -> value == 1, mass[j] / total);
        }
    }

    static Model noisyWalk(double[] y) {
        var m = Model.builder();
        Real step = m.prior("step", halfNormal(1));
        Real noise = m.prior("noise", halfNormal(1));
        Vec path = m.prior("path", randomWalk(normal(0, step), normal(0, step), y.length));
        return m.likelihood("y", normal(path, noise), y).build();
    }

    @Test
    void noisyRandomWalkMatchesAKalmanFilter() {
        int n = 2000;
        Rng rng = Rng.of(7);
        double[] y = new double[n];
        double level = 0;
        for (int t = 0; t < n; t++) {
            level += 0.1 * rng.nextGaussian();
            y[t] = level + rng.nextGaussian();
        }
        Posterior posterior = AUTO.sample(noisyWalk(y));

        double[] sums = new double[5];
        double reference = kalman(y, 0.1, 1);
        for (double s = 0.04; s < 0.2; s += 0.002) {
            for (double r = 0.88; r < 1.12; r += 0.004) {
                double weight = Math.exp(kalman(y, s, r) - reference - (s * s + r * r) / 2);
                double[] powers = {1, s, s * s, r, r * r};
                Arrays.setAll(sums, k -> sums[k] + weight * powers[k]);
            }
        }
        for (int k : new int[] {1, 3}) {
            double mean = sums[k] / sums[0];
            assertThat(posterior.get(k == 1 ? "step" : "noise"))
                    .hasMean(mean)
                    .hasSd(Math.sqrt(sums[k + 1] / sums[0] - mean * mean));
        }
    }

    private static double kalman(double[] y, double step, double noise) {
        double mean = 0;
        double variance = 0;
        double logLikelihood = 0;
        for (double observed : y) {
            variance += step * step;
            double spread = variance + noise * noise;
            logLikelihood -= 0.5 * (Math.log(spread) + Math.pow(observed - mean, 2) / spread);
            mean += variance / spread * (observed - mean);
            variance *= 1 - variance / spread;
        }
        return logLikelihood;
    }
}
