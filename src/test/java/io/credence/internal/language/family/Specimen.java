package io.credence.internal.language.family;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.distribution.Distribution;
import io.credence.expr.Real;
import java.util.List;

/** A built-in family or combinator, as a function of three numbers from 0 to 1 that its arguments are made from. */
public record Specimen(String name, Maker maker) {
    interface Maker {
        Distribution of(Real a, Real b, Real c);
    }

    private static final double INFINITY = Double.POSITIVE_INFINITY;

    public static final List<Specimen> ALL = List.of(
            new Specimen("normal", (a, b, c) -> normal(signed(a), size(b))),
            new Specimen("studentT", (a, b, c) -> studentT(size(a), signed(b), size(c))),
            new Specimen("cauchy", (a, b, c) -> cauchy(signed(a), size(b))),
            new Specimen("laplace", (a, b, c) -> laplace(signed(a), size(b))),
            new Specimen("logistic", (a, b, c) -> logistic(signed(a), size(b))),
            new Specimen("gumbel", (a, b, c) -> gumbel(signed(a), size(b))),
            new Specimen("skewNormal", (a, b, c) -> skewNormal(signed(a), size(b), signed(c))),
            new Specimen("halfNormal", (a, b, c) -> halfNormal(size(a))),
            new Specimen("halfCauchy", (a, b, c) -> halfCauchy(size(a))),
            new Specimen("halfStudentT", (a, b, c) -> halfStudentT(size(a), size(b))),
            new Specimen("logNormal", (a, b, c) -> logNormal(signed(a), size(b))),
            new Specimen("exponential", (a, b, c) -> exponential(size(a))),
            new Specimen("gamma", (a, b, c) -> gamma(size(a), size(b))),
            new Specimen("inverseGamma", (a, b, c) -> inverseGamma(size(a), size(b))),
            new Specimen("chiSquared", (a, b, c) -> chiSquared(size(a))),
            new Specimen("weibull", (a, b, c) -> weibull(size(a), size(b))),
            new Specimen("pareto", (a, b, c) -> pareto(size(a), size(b))),
            new Specimen("inverseGaussian", (a, b, c) -> inverseGaussian(size(a), size(b))),
            new Specimen("uniform", (a, b, c) -> uniform(signed(a), signed(a).plus(size(b)))),
            new Specimen("beta", (a, b, c) -> beta(size(a), size(b))),
            new Specimen("vonMises", (a, b, c) -> vonMises(signed(a), size(b))),
            new Specimen("bernoulli", (a, b, c) -> bernoulli(a)),
            new Specimen("bernoulliLogit", (a, b, c) -> bernoulliLogit(signed(a))),
            new Specimen("binomial", (a, b, c) -> binomial(30, a)),
            new Specimen("wide binomial", (a, b, c) -> binomial(100_000, a)),
            new Specimen("binomialLogit", (a, b, c) -> binomialLogit(12, signed(a))),
            new Specimen("betaBinomial", (a, b, c) -> betaBinomial(25, size(a), size(b))),
            new Specimen("poisson", (a, b, c) -> poisson(size(a))),
            new Specimen("poissonLog", (a, b, c) -> poissonLog(signed(a).times(2))),
            new Specimen("negativeBinomial", (a, b, c) -> negativeBinomial(size(a), size(b))),
            new Specimen("geometric", (a, b, c) -> geometric(pow(a, 4))),
            new Specimen("die", (a, b, c) -> discreteUniform(1, 6)),
            new Specimen("discreteUniform", (a, b, c) -> discreteUniform(-3, 700)),
            new Specimen(
                    "categorical",
                    (a, b, c) -> categorical(vec(a, b, c).div(a.plus(b).plus(c)))),
            new Specimen("categoricalLogit", (a, b, c) -> categoricalLogit(vec(signed(a), b, c, real(0)))),
            new Specimen("orderedLogistic", (a, b, c) -> orderedLogistic(signed(a), vec(b.neg(), c, c.plus(2)))),
            new Specimen(
                    "truncated normal", (a, b, c) -> normal(signed(a), size(b)).truncated(c, c.plus(2))),
            new Specimen("truncated gamma", (a, b, c) -> gamma(size(a), b).truncated(c, INFINITY)),
            new Specimen(
                    "truncated cauchy", (a, b, c) -> cauchy(signed(a), size(b)).truncated(-INFINITY, c)),
            new Specimen("truncated poisson", (a, b, c) -> poisson(size(a)).truncated(1, 9.5)),
            new Specimen("truncated categorical", (a, b, c) -> categoricalLogit(vec(a, b, c, a))
                    .truncated(1, 2)),
            new Specimen("censored normal", (a, b, c) -> censored(normal(a, size(b)), -1, 1.5)),
            new Specimen("censored weibull", (a, b, c) -> censored(weibull(size(a), b), -INFINITY, 1)),
            new Specimen("censored poisson", (a, b, c) -> censored(poisson(size(a)), 1, 4)),
            new Specimen(
                    "mixture",
                    (a, b, c) -> mixture(vec(a, real(1).minus(a)), normal(signed(b), 1), uniform(c, c.plus(1)))),
            new Specimen(
                    "count mixture", (a, b, c) -> mixture(vec(a, real(1).minus(a)), poisson(size(b)), binomial(9, c))),
            new Specimen("zeroInflated poisson", (a, b, c) -> zeroInflated(a, poisson(size(b)))),
            new Specimen("zeroInflated normal", (a, b, c) -> zeroInflated(a, normal(b, size(c)))),
            new Specimen("truncated hurdle", (a, b, c) -> zeroInflated(a, gamma(size(b), c))
                    .truncated(0, 3)),
            new Specimen(
                    "zeroInflated tobit", (a, b, c) -> zeroInflated(a, censored(normal(b, size(c)), 0, INFINITY))));

    public Distribution at(double[] units) {
        return maker.of(real(units[0]), real(units[1]), real(units[2]));
    }

    @Override
    public String toString() {
        return name;
    }

    /** From 0.2 to 20. */
    private static Real size(Real unit) {
        return pow(100, unit).div(5);
    }

    /** From −5 to 5. */
    private static Real signed(Real unit) {
        return unit.times(10).minus(5);
    }
}
