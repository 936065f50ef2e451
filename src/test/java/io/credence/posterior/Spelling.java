package io.credence.posterior;

import static io.credence.distribution.Distributions.bernoulli;
import static io.credence.distribution.Distributions.bernoulliLogit;
import static io.credence.distribution.Distributions.beta;
import static io.credence.distribution.Distributions.binomial;
import static io.credence.distribution.Distributions.categorical;
import static io.credence.distribution.Distributions.cauchy;
import static io.credence.distribution.Distributions.dirichlet;
import static io.credence.distribution.Distributions.gamma;
import static io.credence.distribution.Distributions.laplace;
import static io.credence.distribution.Distributions.mixture;
import static io.credence.distribution.Distributions.multinomial;
import static io.credence.distribution.Distributions.multivariateNormal;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.poisson;
import static io.credence.distribution.Distributions.uniform;
import static io.credence.expr.Functions.abs;
import static io.credence.expr.Functions.exp;
import static io.credence.expr.Functions.identity;
import static io.credence.expr.Functions.pow;
import static io.credence.expr.Functions.real;
import static io.credence.expr.Functions.rowSums;
import static io.credence.expr.Functions.vec;

import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import io.credence.model.Observed;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.special.Beta;
import org.apache.commons.math3.special.Erf;
import org.apache.commons.math3.special.Gamma;

/** A way to write rows with latent values of their own under a shared mu, with a row's density given mu alone. */
enum Spelling {
    CENTRED(normals(1.4), (y, mu) -> phi(y - mu, Math.sqrt(2)), (m, mu, y) -> {
        m.likelihood("y", normal(m.prior("t", normal(mu, 1), y.length), 1), y);
    }),
    NOT_CENTRED(normals(1), (y, mu) -> phi(y - mu, Math.hypot(1, 0.1)), (m, mu, y) -> {
        m.likelihood("y", normal(m.prior("z", normal(0, 1), y.length).plus(mu), 0.1), y);
    }),
    SHARP(normals(1), (y, mu) -> phi(y - mu, 1), (m, mu, y) -> {
        m.likelihood("y", normal(m.prior("t", normal(mu, 1), y.length), 1e-5), y);
    }),
    LOOP(normals(1), (y, mu) -> phi(y - mu, Math.hypot(1, 0.3)), (m, mu, y) -> {
        for (int i = 0; i < y.length; i++) {
            m.likelihood("y" + i, normal(m.prior("t" + i, normal(mu, 1)), 0.3), y[i]);
        }
    }),
    GROUPS_OF_ONE(normals(1), (y, mu) -> phi(y - mu, Math.hypot(1, 0.3)), (m, mu, y) -> {
        int[] groups = IntStream.range(0, y.length).map(i -> 2 * (y.length - i)).toArray();
        m.likelihood("y", normal(m.prior("t", normal(mu, 1), 2 * y.length + 1).at(groups), 0.3), y);
    }),
    DESIGN_MATRIX(normals(1), (y, mu) -> phi(y - mu, Math.hypot(1, 0.3)), (m, mu, y) -> {
        m.likelihood("y", normal(identity(y.length).dot(m.prior("t", normal(mu, 1), y.length)), 0.3), y);
    }),
    TWO_LEVELS(normals(1.5), (y, mu) -> phi(y - mu, 1.5), (m, mu, y) -> {
        Vec upper = m.prior("upper", normal(mu, 1), y.length);
        m.likelihood("y", normal(m.prior("lower", normal(upper, 1), y.length), 0.5), y);
    }),
    THREE_EFFECTS(normals(2), (y, mu) -> phi(y - mu, Math.sqrt(3.25)), (m, mu, y) -> {
        m.likelihood(
                "y", normal(rowSums(m.prior("e", normal(0, 1), y.length, 3)).plus(mu), 0.5), y);
    }),
    CORRELATED_PAIR(normals(2), (y, mu) -> phi(y - mu, 2), (m, mu, y) -> {
        double[][] covariance = {{1, 0.5}, {0.5, 1}};
        Mat pairs = m.prior("pairs", multivariateNormal(new double[2], covariance), y.length);
        m.likelihood("y", normal(pairs.dot(vec(new double[] {1, 1})).plus(mu), 1), y);
    }),
    LABELS(clusters(), (y, mu) -> 0.3 * phi(y - mu - 12, 1) + 0.7 * phi(y - mu, 1), (m, mu, y) -> {
        m.likelihood("y", normal(vec(mu, mu.plus(12)).at(m.prior("z", categorical(0.7, 0.3), y.length)), 1), y);
    }),
    LABELS_IN_A_LOOP(
            clusters(), (y, mu) -> (phi(y, 1) + Math.exp(mu) * phi(y - 12, 1)) / (1 + Math.exp(mu)), (m, mu, y) -> {
                for (int i = 0; i < y.length; i++) {
                    m.likelihood(
                            "y" + i, normal(m.prior("z" + i, bernoulliLogit(mu)).times(12), 1), y[i]);
                }
            }),
    LABEL_AND_EFFECT(clusters(), (y, mu) -> 0.3 * phi(y - mu - 12, 5) + 0.7 * phi(y - mu, 5), (m, mu, y) -> {
        Vec centre = m.prior("z", bernoulli(0.3), y.length).times(12).plus(mu);
        m.likelihood("y", normal(m.prior("t", normal(centre, 4), y.length), 3), y);
    }),
    THINNED_COUNTS(counts(6), (y, mu) -> poissonMass(y, 6 * Math.exp(mu)), (m, mu, y) -> {
        m.likelihood("y", binomial(m.prior("k", poisson(exp(mu).times(10)), y.length), 0.6), y);
    }),
    LARGE_COUNTS(
            rng -> 50_000 + Math.rint(400 * rng.nextDouble()),
            (y, mu) -> poissonMass(y, 50_200 + 200 * mu),
            (m, mu, y) -> {
                m.likelihood("y", binomial(m.prior("k", poisson(mu.times(400).plus(100_400)), y.length), 0.5), y);
            }),
    HEAVY_TAILED_EFFECTS(normals(3), (y, mu) -> 1.5 / Math.PI / (2.25 + (y - mu) * (y - mu)), (m, mu, y) -> {
        m.likelihood("y", cauchy(m.prior("t", cauchy(mu, 0.5), y.length), 1), y);
    }),
    GAMMA_RATES(counts(2), (y, mu) -> negativeBinomial(y, 0.7, Math.exp(mu)), (m, mu, y) -> {
        m.likelihood("y", poisson(m.prior("rate", gamma(0.7, exp(mu)), y.length)), y);
    }),
    RATES_NEAR_ZERO(counts(0.3), (y, mu) -> negativeBinomial(y, 0.05, Math.exp(mu)), (m, mu, y) -> {
        m.likelihood("y", poisson(m.prior("rate", gamma(0.05, exp(mu)), y.length)), y);
    }),
    BETA_CHANCES(counts(1.5), Spelling::betaBinomial, (m, mu, y) -> {
        m.likelihood("y", binomial(12, m.prior("p", beta(exp(mu), 5), y.length)), y);
    }),
    DIRICHLET_ROWS(counts(1.5), (y, mu) -> betaBinomial(y, mu) * 4 / (16 - y), (m, mu, y) -> {
        Mat chances = m.prior("p", dirichlet(vec(exp(mu), real(1), real(4))), y.length);
        m.likelihood(
                "y",
                multinomial(12, chances),
                Arrays.stream(y).mapToObj(k -> new double[] {k, 0, 12 - k}).toArray(double[][]::new));
    }),
    SCALE_MIXTURE(normals(2), (y, mu) -> 0.375 * Math.pow(1 + (y - mu) * (y - mu) / 4, -2.5), (m, mu, y) -> {
        m.likelihood("y", normal(mu, pow(m.prior("weight", gamma(2, 2), y.length), -0.5)), y);
    }),
    IMPUTED_PREDICTOR(normals(2), (y, mu) -> phi(y - mu, Math.hypot(2, 0.5)), (m, mu, y) -> {
        boolean[] missing = new boolean[y.length + 1];
        Arrays.fill(missing, 0, y.length, true);
        Vec x = m.impute("x", normal(0, 1), Observed.withMissing(new double[y.length + 1], missing));
        m.likelihood("y", normal(x.slice(0, y.length).times(2).plus(mu), 0.5), y);
    }),
    MEASURED_PREDICTOR(normals(1), (y, mu) -> phi(y - mu - 0.5, Math.sqrt(0.5 + 0.04)), (m, mu, y) -> {
        Vec x = m.prior("x", normal(0, 1), y.length);
        m.likelihood("measured", normal(x, 1), Arrays.stream(y).map(any -> 1).toArray());
        m.likelihood("y", normal(x.plus(mu), 0.2), y);
    }),
    TWO_MODES(
            rng -> 0.3 + Math.abs(rng.nextGaussian()),
            (y, mu) -> folded(y - mu, 0.3) + folded(y - mu, -0.3),
            (m, mu, y) -> {
                m.likelihood(
                        "y", normal(abs(m.prior("x", normal(0.3, 1), y.length)).plus(mu), 0.2), y);
            }),
    KINK(normals(1), (y, mu) -> normalLaplace(y - mu) + normalLaplace(mu - y), (m, mu, y) -> {
        m.likelihood("y", laplace(m.prior("t", normal(mu, 1), y.length), 0.25), y);
    }),
    JUMP(normals(2), (y, mu) -> below(mu) * phi(y - 2, 1) + below(-mu) * phi(y + 2, 1), (m, mu, y) -> {
        Vec side = m.prior("w", normal(mu, 1), y.length).gt(0);
        m.likelihood("y", normal(side.times(4).minus(2), 1), y);
    }),
    MOVING_BOUND(normals(1), (y, mu) -> (below(y) - below(y - Math.exp(mu))) / Math.exp(mu), (m, mu, y) -> {
        m.likelihood("y", normal(m.prior("x", uniform(0, exp(mu)), y.length), 1), y);
    }),
    SPIKE_AND_SLAB(
            normals(1.5), (y, mu) -> (phi(y - mu, Math.hypot(1, 0.1)) + phi(y - mu, Math.sqrt(5))) / 2, (m, mu, y) -> {
                Vec effect =
                        m.prior("e", mixture(vec(new double[] {0.5, 0.5}), normal(0, 0.1), normal(0, 2)), y.length);
                m.likelihood("y", normal(effect.plus(mu), 1), y);
            });

    interface Rows {
        void declare(Model.Builder m, Real mu, double[] y);
    }

    @SuppressWarnings("ImmutableEnumChecker")
    final ToDoubleFunction<Rng> datum;

    @SuppressWarnings("ImmutableEnumChecker")
    final DoubleBinaryOperator density;

    @SuppressWarnings("ImmutableEnumChecker")
    final Rows rows;

    Spelling(ToDoubleFunction<Rng> datum, DoubleBinaryOperator density, Rows rows) {
        this.datum = datum;
        this.density = density;
        this.rows = rows;
    }

    private static ToDoubleFunction<Rng> normals(double sd) {
        return rng -> sd * Math.sqrt(12) * (rng.nextDouble() - 0.5);
    }

    private static ToDoubleFunction<Rng> clusters() {
        return rng -> 12 * rng.nextInt(2) + 3 * (rng.nextDouble() - 0.5);
    }

    private static ToDoubleFunction<Rng> counts(double mean) {
        return rng -> Math.rint(mean * (0.3 + 2 * rng.nextDouble() * rng.nextDouble()));
    }

    static double phi(double x, double sd) {
        return Math.exp(-x * x / (2 * sd * sd)) / (sd * Math.sqrt(2 * Math.PI));
    }

    private static double below(double z) {
        return Erf.erfc(-z / Math.sqrt(2)) / 2;
    }

    private static double poissonMass(double y, double rate) {
        return Math.exp(y * Math.log(rate) - rate - Gamma.logGamma(y + 1));
    }

    private static double negativeBinomial(double y, double shape, double rate) {
        return Math.exp(Gamma.logGamma(y + shape)
                - Gamma.logGamma(shape)
                - Gamma.logGamma(y + 1)
                + shape * Math.log(rate)
                - (y + shape) * Math.log1p(rate));
    }

    /** Of 12 trials under beta(exp(mu), 5). */
    private static double betaBinomial(double y, double mu) {
        return Math.exp(Beta.logBeta(y + Math.exp(mu), 17 - y)
                        - Beta.logBeta(Math.exp(mu), 5)
                        - Beta.logBeta(y + 1, 13 - y))
                / 13;
    }

    /** The part of N(y | |x|, 0.2) N(x | mu, 1) where x is positive. */
    private static double folded(double y, double mu) {
        return phi(y - mu, Math.sqrt(1.04)) * below((25 * y + mu) / Math.sqrt(26));
    }

    /** One half of the convolution of N(0, 1) and Laplace(0, 0.25). */
    private static double normalLaplace(double x) {
        return 2 * Math.exp(8 - 4 * x) * below(x - 4);
    }
}
