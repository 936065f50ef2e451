package io.credence.generated;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.distribution.Distribution;
import io.credence.distribution.MatrixDistribution;
import io.credence.distribution.Support;
import io.credence.distribution.VectorDistribution;
import io.credence.expr.Expr;
import io.credence.expr.Vec;
import org.apache.commons.math3.distribution.NakagamiDistribution;

/** Random distributions whose arguments are random expressions, and whose values are of the order of 1. */
record RandomFamilies(RandomExpressions terms) {
    static final double INFINITY = Double.POSITIVE_INFINITY;

    Distribution onTheLine(int size, int depth) {
        Expr at = terms.location(size, depth);
        Expr by = terms.scale(size, depth);
        return terms.any(
                () -> normal(at, by),
                () -> normal(at, by),
                () -> normal(at, by),
                () -> normal(at, by).truncated(-1, INFINITY),
                () -> mixture(terms.coin(), normal(at, by), normal(at.plus(1), 1)),
                () -> terms.any(
                        () -> studentT(5, at, by),
                        () -> studentT(terms.scale(0, 0).plus(4), at, by),
                        () -> laplace(at, by),
                        () -> logistic(at, by)),
                () -> terms.any(
                        () -> gumbel(at, by),
                        () -> skewNormal(at, by, terms.location(0, 0)),
                        () -> cauchy(at, by).truncated(-3, 3),
                        () -> logistic(at, by).truncated(terms.scale(0, 0).neg(), real(2)),
                        () -> vonMises(terms.data(size, -1, 1), by),
                        () -> javaLogistic(at)));
    }

    private static Distribution javaLogistic(Expr location) {
        return custom("javaLogistic", Support.real(), location)
                .withLogDensity((x, args) -> {
                    double z = Math.abs(x - args[0]);
                    return -z - 2 * Math.log1p(Math.exp(-z));
                })
                .withDraw((rng, args) -> args[0] + Math.log(rng.nextExponential() / rng.nextExponential()));
    }

    /** Seldom near 0 or large, so that it can serve as a scale. */
    Distribution positive(int size) {
        Expr by = terms.scale(size, 0);
        return terms.any(
                () -> gamma(4, by.times(4)),
                () -> gamma(by.plus(3), 4),
                () -> inverseGamma(5, by.times(4)),
                () -> logNormal(tanh(terms.location(size, 0)), 0.4),
                () -> uniform(0.5, 2),
                () -> terms.any(() -> weibull(3, by), () -> inverseGaussian(by, 8), () -> pareto(0.7, by.plus(4))),
                () -> terms.any(
                        () -> gamma(3, 3).truncated(0.5, 3),
                        () -> halfCauchy(by).truncated(0.5, 3),
                        () -> from(new NakagamiDistribution(3, 1))));
    }

    Distribution chance(int size) {
        return terms.any(
                () -> beta(terms.scale(size, 0).plus(1), 2), () -> beta(2, 2), () -> uniform(0.1, 0.9), () -> beta(2, 3)
                        .truncated(0.2, 1));
    }

    /** From 0 to 2. */
    Distribution label(int size) {
        return terms.any(
                () -> bernoulli(terms.chance(size, 0)),
                () -> bernoulliLogit(terms.location(size, 0)),
                () -> categorical(terms.simplex()),
                () -> binomial(2, terms.chance(size, 0)),
                () -> discreteUniform(0, 2),
                () -> poisson(terms.scale(size, 0)).truncated(0, 2));
    }

    /** Positive, with both tails in closed form. */
    Distribution lifetime(int size) {
        Expr by = terms.scale(size, 1);
        return terms.any(
                () -> exponential(by),
                () -> gamma(2, by),
                () -> weibull(terms.scale(0, 0).plus(0.5), by),
                () -> logNormal(terms.location(size, 1), by),
                () -> terms.any(() -> halfNormal(by), () -> halfStudentT(4, by), () -> chiSquared(by.plus(2))));
    }

    Distribution count(int size) {
        return terms.any(
                () -> poisson(terms.scale(size, 2)),
                () -> poissonLog(tanh(terms.location(size, 1))),
                () -> bernoulli(terms.chance(size, 2)),
                () -> binomial(3, terms.chance(size, 1)),
                () -> bernoulliLogit(terms.location(size, 2)),
                () -> categorical(terms.simplex()),
                () -> negativeBinomial(terms.scale(size, 1), terms.scale(0, 0)),
                () -> zeroInflated(terms.chance(0, 0), poisson(terms.scale(size, 1))),
                () -> orderedLogistic(terms.location(size, 1), terms.cutpoints()),
                () -> terms.any(
                        () -> binomialLogit(4, terms.location(size, 1)),
                        () -> betaBinomial(4, terms.scale(size, 0), terms.scale(0, 0)),
                        () -> geometric(terms.chance(size, 0)),
                        () -> categoricalLogit(terms.several(3, () -> terms.location(0, 1))),
                        () -> poisson(terms.scale(size, 1)).truncated(1, INFINITY),
                        () -> mixture(terms.coin(), poisson(terms.scale(size, 0)), poisson(3))));
    }

    Distribution observation(int size) {
        return terms.any(
                () -> onTheLine(size, 2),
                () -> normal(terms.location(size, 2), terms.scale(size, 1).times(1.5)),
                () -> normal(terms.location(size, 1), terms.scale(0, 1)),
                () -> count(size),
                () -> count(size),
                () -> lifetime(size),
                () -> terms.any(
                        () -> censored(normal(terms.location(size, 1), 1.5), -INFINITY, 1),
                        () -> beta(
                                terms.scale(size, 1).plus(1), terms.scale(0, 0).plus(1)),
                        () -> uniform(0, terms.scale(0, 0).plus(1))));
    }

    /** Of length 2. */
    VectorDistribution pair() {
        Vec mean = terms.several(2, () -> terms.location(0, 1));
        return terms.any(
                () -> multivariateNormal(mean, terms.covariance()),
                () -> multivariateNormalCholesky(mean, cholesky(terms.covariance())),
                () -> multivariateStudentT(real(6), mean, terms.covariance()),
                () -> independent(normal(mean.at(0), 1), laplace(mean.at(1), terms.scale(0, 0))),
                () -> mixture(
                        terms.coin(),
                        multivariateNormal(mean, terms.covariance()),
                        multivariateNormal(mean.plus(1), identity(2))));
    }

    VectorDistribution vectorObservation(int steps) {
        return terms.any(
                this::pair,
                this::pair,
                () -> multinomial(real(4), terms.simplex()),
                () -> dirichlet(terms.several(3, () -> terms.scale(0, 0)).plus(1)),
                () -> randomWalk(onTheLine(0, 0), normal(terms.location(0, 0), terms.scale(0, 0)), steps),
                () -> hiddenMarkov(
                        terms.coin(),
                        mat(terms.coin(), terms.coin()),
                        steps,
                        normal(terms.location(0, 0), 1),
                        normal(1, terms.scale(0, 0))));
    }

    /** Of size 2. */
    MatrixDistribution spread() {
        return terms.any(
                () -> wishart(8, terms.covariance().div(8)),
                () -> inverseWishart(9, terms.covariance().times(6)));
    }
}
