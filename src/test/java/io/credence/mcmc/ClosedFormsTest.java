package io.credence.mcmc;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.credence.distribution.Distribution;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import io.credence.posterior.Marginal;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.math3.distribution.BetaDistribution;
import org.apache.commons.math3.distribution.GammaDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.RealDistribution;
import org.apache.commons.math3.distribution.TDistribution;
import org.ejml.simple.SimpleMatrix;

/**
 * Every engine against the closed form of every conjugate pair, on generated priors and data. Each comparison allows
 * 4.5 Monte Carlo errors, and a right sampler fails one in 150,000; so with fresh seeds the 2,000 or so here would
 * raise a false alarm in about one run of 75. The seeds are fixed.
 */
@PropertyDefaults(tries = 10, shrinking = ShrinkingMode.OFF)
class ClosedFormsTest {
    /** Two positive hyperparameters, a number of rows, and a seed for the data and the run. */
    record Problem(double a, double b, int rows, long seed) {
        double[] data(Distribution source) {
            return source.sample(rows, seed);
        }

        double[] predictor() {
            return uniform(0.2, 3).sample(rows, seed + 1);
        }

        int[] groups(int count) {
            return Arrays.stream(discreteUniform(0, count - 1).sample(rows, seed + 2))
                    .mapToInt(g -> (int) g)
                    .toArray();
        }

        double sum(IntToDoubleFunction term) {
            return IntStream.range(0, rows).mapToDouble(term).sum();
        }
    }

    @Provide
    Arbitrary<Problem> problems() {
        Arbitrary<Double> positive = Arbitraries.doubles().between(0.5, 20);
        return Combinators.combine(
                        positive,
                        positive,
                        Arbitraries.integers().between(1, 60),
                        Arbitraries.longs().between(0, 1 << 30))
                .as(Problem::new);
    }

    private static void follows(Marginal marginal, RealDistribution exact) {
        assertThat(marginal)
                .hasMean(exact.getNumericalMean())
                .hasSd(Math.sqrt(exact.getNumericalVariance()))
                .hasQuantile(0.025, exact.inverseCumulativeProbability(0.025))
                .hasQuantile(0.975, exact.inverseCumulativeProbability(0.975));
    }

    /** Gibbs must also have found the conjugacy, since a slice step would pass the rest. */
    private static void everyEngine(
            Problem problem, Model model, String conjugacy, Real quantity, RealDistribution exact) {
        Plan plan = Mcmc.gibbs().plan(model);
        assertTrue(plan.toString().contains(conjugacy) && !plan.toString().contains("slice"), plan.toString());
        for (Mcmc engine : List.of(Mcmc.gibbs(), Mcmc.metropolis(), Mcmc.auto(), Mcmc.nuts())) {
            follows(engine.seed(problem.seed).effectiveDraws(2000).sample(model).get(quantity), exact);
        }
    }

    private static RealDistribution gammaByRate(double shape, double rate) {
        return new GammaDistribution(null, shape, 1 / rate, 1e-12);
    }

    @Property
    void normalMeanThroughScalingAndAnOffset(@ForAll("problems") Problem p) {
        double[] x = p.predictor();
        double[] y = p.data(normal(4, 2));
        var m = Model.builder();
        Real mu = m.prior("mu", normal(p.a, p.b));
        Model model = m.likelihood("y", normal(mu.times(x).plus(1), 2), y).build();
        double precision = 1 / (p.b * p.b) + p.sum(i -> x[i] * x[i] / 4);
        double mean = (p.a / (p.b * p.b) + p.sum(i -> x[i] * (y[i] - 1) / 4)) / precision;
        everyEngine(p, model, "conjugate normal", mu, new NormalDistribution(mean, Math.sqrt(1 / precision)));
    }

    @Property
    void gammaPrecision(@ForAll("problems") Problem p) {
        double[] y = p.data(normal(1, 2));
        double[] weights = p.predictor();
        var m = Model.builder();
        Real precision = m.prior("precision", gamma(p.a, p.b));
        Model model = m.likelihood("y", normal(1, pow(precision.times(weights), -0.5)), y)
                .build();
        everyEngine(
                p,
                model,
                "conjugate gamma",
                precision,
                gammaByRate(p.a + p.rows / 2.0, p.b + p.sum(i -> weights[i] * Math.pow(y[i] - 1, 2)) / 2));
    }

    @Property
    void inverseGammaVariance(@ForAll("problems") Problem p) {
        double[] y = p.data(normal(1, 2));
        var m = Model.builder();
        Real variance = m.prior("variance", inverseGamma(p.a, p.b));
        Model model = m.likelihood("y", normal(1, sqrt(variance)), y).build();
        // The variance itself may have no fourth moment, so its reciprocal is compared.
        everyEngine(
                p,
                model,
                "inverse-gamma",
                pow(variance, -1),
                gammaByRate(p.a + p.rows / 2.0, p.b + p.sum(i -> Math.pow(y[i] - 1, 2)) / 2));
    }

    @Property
    void betaBinomialByGroup(@ForAll("problems") Problem p) {
        double[] y = p.data(binomial(12, 0.3));
        int[] group = p.groups(3);
        var m = Model.builder();
        Vec chance = m.prior("chance", beta(p.a, p.b), 3);
        Model model = m.likelihood("y", binomial(12, chance.at(group)), y).build();
        everyEngine(
                p,
                model,
                "conjugate beta",
                chance.at(1),
                new BetaDistribution(
                        p.a + p.sum(i -> group[i] == 1 ? y[i] : 0), p.b + p.sum(i -> group[i] == 1 ? 12 - y[i] : 0)));
    }

    @Property
    void gammaPoissonWithExposureByGroup(@ForAll("problems") Problem p) {
        double[] y = p.data(poisson(2));
        double[] exposure = p.predictor();
        int[] group = p.groups(3);
        var m = Model.builder();
        Vec rate = m.prior("rate", gamma(p.a, p.b), 3);
        Model model =
                m.likelihood("y", poisson(rate.at(group).times(exposure)), y).build();
        everyEngine(
                p,
                model,
                "conjugate gamma",
                rate.at(2),
                gammaByRate(
                        p.a + p.sum(i -> group[i] == 2 ? y[i] : 0), p.b + p.sum(i -> group[i] == 2 ? exposure[i] : 0)));
    }

    @Property
    void gammaExponential(@ForAll("problems") Problem p) {
        double[] y = p.data(exponential(0.5));
        var m = Model.builder();
        Real rate = m.prior("rate", gamma(p.a, p.b));
        Model model = m.likelihood("y", exponential(rate.div(3)), y).build();
        everyEngine(p, model, "conjugate gamma", rate, gammaByRate(p.a + p.rows, p.b + p.sum(i -> y[i]) / 3));
    }

    @Property
    void dirichletCategorical(@ForAll("problems") Problem p) {
        int[] y = p.groups(3);
        var m = Model.builder();
        Vec shares = m.prior("shares", dirichlet(vec(p.a, p.b, 1)));
        Model model = m.likelihood("y", categorical(shares), y).build();
        double first = p.sum(i -> y[i] == 0 ? 1 : 0);
        everyEngine(p, model, "Dirichlet", shares.at(0), new BetaDistribution(p.a + first, p.b + 1 + p.rows - first));
    }

    @Property
    void multivariateNormalMean(@ForAll("problems") Problem p) {
        double[][] covariance = {{2, -1.2}, {-1.2, 1}};
        double[][] priorCovariance = {{p.a, 0.4}, {0.4, p.b}};
        double[] first = p.data(normal(3, 1));
        double[] second = p.predictor();
        double[][] y = IntStream.range(0, p.rows)
                .mapToObj(i -> new double[] {first[i], second[i]})
                .toArray(double[][]::new);
        var m = Model.builder();
        Vec mu = m.prior("mu", multivariateNormal(new double[2], priorCovariance));
        Model model = m.likelihood("y", multivariateNormal(mu, covariance), y).build();
        SimpleMatrix precision = new SimpleMatrix(covariance).invert();
        SimpleMatrix spread = precision
                .scale(p.rows)
                .plus(new SimpleMatrix(priorCovariance).invert())
                .invert();
        SimpleMatrix mean = spread.mult(precision)
                .mult(new SimpleMatrix(new double[] {p.sum(i -> first[i]), p.sum(i -> second[i])}));
        everyEngine(
                p, model, "joint Gaussian", mu.at(1), new NormalDistribution(mean.get(1), Math.sqrt(spread.get(1, 1))));
    }

    @Property
    void linearRegressionWithUnknownVariance(@ForAll("problems") Problem p) {
        double[] x = p.predictor();
        double[] y = p.data(normal(2, 1));
        double[][] design = Arrays.stream(x)
                .mapToObj(value -> new double[] {1, value, value * value})
                .toArray(double[][]::new);
        var m = Model.builder();
        double shape = p.a + 5;
        Real variance = m.prior("variance", inverseGamma(shape, p.b));
        Vec beta = m.prior("beta", normal(0, sqrt(variance).times(3)), 3);
        Model model = m.likelihood("y", normal(mat(design).dot(beta), sqrt(variance)), y)
                .build();

        var predictors = new SimpleMatrix(design);
        SimpleMatrix moment = predictors.transpose().mult(new SimpleMatrix(y));
        SimpleMatrix spread = predictors
                .transpose()
                .mult(predictors)
                .plus(SimpleMatrix.identity(3).divide(9))
                .invert();
        SimpleMatrix mean = spread.mult(moment);
        double shapeAfter = shape + p.rows / 2.0;
        double scaleAfter = p.b + (p.sum(i -> y[i] * y[i]) - mean.dot(moment)) / 2;
        Real standardised = beta.at(1).minus(mean.get(1)).div(Math.sqrt(scaleAfter / shapeAfter * spread.get(1, 1)));
        everyEngine(p, model, "joint Gaussian draw of 3", standardised, new TDistribution(2 * shapeAfter));
        everyEngine(p, model, "inverse-gamma", pow(variance, -1), gammaByRate(shapeAfter, scaleAfter));
    }

    /** Multiplies by a log-normal factor, so the way back is not as likely as the way there. */
    private static final class Scaling implements Proposal {
        @Override
        public void propose(double[] from, double[] to, Rng rng) {
            to[0] = from[0] * Math.exp(rng.nextGaussian());
        }

        @Override
        public double logDensity(double[] from, double[] to) {
            return -Math.log(to[0]) - Math.pow(Math.log(to[0] / from[0]), 2) / 2;
        }
    }

    private static final Model COUNTS = counts();
    private static final RealDistribution RATE_GIVEN_COUNTS = gammaByRate(2 + 7, 1 + 3);

    private static Model counts() {
        var m = Model.builder();
        return m.likelihood("y", poisson(m.prior("rate", gamma(2, 1))), new int[] {1, 4, 2})
                .build();
    }

    private static void holdsForCounts(Mcmc engine) {
        follows(engine.seed(1).effectiveDraws(2000).sample(COUNTS).get("rate"), RATE_GIVEN_COUNTS);
    }

    private static void isCaught(Runnable check) {
        assertThatThrownBy(check::run).isInstanceOf(AssertionError.class).hasMessageContaining("Monte Carlo errors");
    }

    @Example
    void aDroppedHastingsTermIsCaught() {
        holdsForCounts(Mcmc.metropolis().proposal(new Scaling()));
        isCaught(() -> holdsForCounts(Mcmc.metropolis().proposal(Proposal.symmetric(new Scaling()::propose))));
    }

    /** A random walk on the log of the rate, whose density has the Jacobian raised to this power. */
    private static Step onTheLogScale(double jacobianPower) {
        Real rate = COUNTS.real("rate");
        return Step.of(
                (state, rng) -> {
                    double old = state.get(rate);
                    double before = state.logDensity() + jacobianPower * Math.log(old);
                    state.set(rate, old * Math.exp(rng.nextGaussian()));
                    if (state.logDensity() + jacobianPower * Math.log(state.get(rate)) - before
                            < -rng.nextExponential()) {
                        state.set(rate, old);
                    }
                },
                rate);
    }

    @Example
    void aDroppedJacobianIsCaught() {
        holdsForCounts(Mcmc.gibbs().step(onTheLogScale(1)));
        isCaught(() -> holdsForCounts(Mcmc.gibbs().step(onTheLogScale(0))));
    }

    @Example
    void aVarianceUsedAsAnSdIsCaught() {
        double rho = -0.45;
        double variance = 1 - rho * rho;
        var m = Model.builder();
        Real x = m.prior("x", normal(0, 1));
        Real y = m.prior("y", normal(x.times(rho), Math.sqrt(variance)));
        Model model = m.build();
        java.util.function.DoubleConsumer holdsWithSd = sd -> {
            Step step = Step.of((state, rng) -> state.set(x, rng.nextGaussian(rho * state.get(y), sd)), x);
            follows(
                    Mcmc.gibbs()
                            .step(step)
                            .seed(1)
                            .effectiveDraws(4000)
                            .sample(model)
                            .get(x),
                    new NormalDistribution());
        };
        holdsWithSd.accept(Math.sqrt(variance));
        isCaught(() -> holdsWithSd.accept(variance));
    }
}
