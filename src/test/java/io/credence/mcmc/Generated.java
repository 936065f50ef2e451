package io.credence.mcmc;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.distribution.Distribution;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * A kind of model that an engine gives one kind of move. Its constants, predictors and groups are drawn at random.
 *
 * @param move part of what the plan must say
 * @param priors declares the priors, and returns the distribution of {@link #ROWS} data
 */
record Generated(String name, Mcmc engine, String move, BiFunction<Model.Builder, Rng, Distribution> priors) {
    static final int ROWS = 6;

    private static final double INFINITY = Double.POSITIVE_INFINITY;
    private static final Mcmc GIBBS = Mcmc.gibbs();
    private static final Mcmc AUTO = Mcmc.auto();

    @Override
    public String toString() {
        return name;
    }

    static List<Generated> exactDraws() {
        return List.of(
                new Generated(
                        "gamma",
                        GIBBS,
                        "conjugate gamma draw,",
                        (m, rng) -> poisson(m.prior("x", gamma(size(rng), size(rng)), 3)
                                .at(groups(rng))
                                .times(exp(predictor(rng))))),
                new Generated(
                        "inverse gamma",
                        GIBBS,
                        "conjugate inverse-gamma",
                        (m, rng) -> normal(predictor(rng), sqrt(m.prior("x", inverseGamma(size(rng), size(rng)))))),
                new Generated(
                        "generalised gamma",
                        GIBBS,
                        "conjugate generalised gamma",
                        (m, rng) -> normal(0, pow(m.prior("x", halfNormal(size(rng))), -1))),
                new Generated(
                        "beta",
                        GIBBS,
                        "conjugate beta draw,",
                        (m, rng) -> binomial(
                                4, m.prior("x", beta(size(rng), size(rng)), 3).at(groups(rng)))),
                new Generated(
                        "Dirichlet",
                        GIBBS,
                        "conjugate Dirichlet",
                        (m, rng) -> categorical(m.prior("x", dirichlet(vec(size(rng), 0.5, 1)), 3)
                                .selectRows(groups(rng)))),
                new Generated(
                        "bounded gamma",
                        GIBBS,
                        "gamma draw, within bounds",
                        (m, rng) -> poisson(m.prior("x", gamma(size(rng), 1).truncated(2, 3), 3)
                                .at(groups(rng)))),
                new Generated(
                        "bounded beta",
                        GIBBS,
                        "beta draw, within bounds",
                        (m, rng) -> bernoulli(m.prior("x", beta(size(rng), 1).truncated(0.1, 0.4)))),
                new Generated(
                        "joint Gaussian",
                        GIBBS,
                        "joint Gaussian draw of 5 values,",
                        (m, rng) -> normal(hierarchy(m, rng), size(rng))),
                new Generated(
                        "by coordinate",
                        GIBBS.oneAtATime(),
                        "one coordinate at a time",
                        (m, rng) -> normal(hierarchy(m, rng), size(rng))),
                new Generated(
                        "bounded Gaussian",
                        GIBBS,
                        "3 values, within bounds",
                        (m, rng) -> normal(
                                m.prior("x", normal(0, size(rng)).truncated(0.5, INFINITY), 3)
                                        .at(groups(rng)),
                                1)),
                new Generated(
                        "ordered Gaussian",
                        GIBBS,
                        "3 values, within bounds",
                        (m, rng) -> normal(
                                m.prior("x", ordered(normal(0, size(rng)), 3)).at(groups(rng)), 1)));
    }

    static List<Generated> sumsAndIntegrals() {
        return List.of(
                new Generated(
                        "collapsed",
                        AUTO,
                        "integrated out",
                        (m, rng) -> normal(hierarchy(m, rng), m.prior("sd", gamma(3, 3)))),
                new Generated("collapsed with switches", AUTO, "x: integrated out", (m, rng) -> {
                    Real sd = m.prior("sd", gamma(3, 3));
                    Vec slopes = m.prior("on", bernoulli(0.4), 2).times(m.prior("x", normal(0, size(rng)), 2));
                    return normal(
                            mat(predictor(rng), predictor(rng)).transpose().dot(slopes), sd);
                }),
                new Generated(
                        "enumeration at once",
                        GIBBS,
                        "k: enumeration",
                        (m, rng) -> poisson(where(
                                vec(0, 1, 2, 3, 4, 5).lt(m.prior("k", discreteUniform(1, 5))),
                                m.prior("x", gamma(size(rng), 1)),
                                m.prior("z", gamma(4, 1))))),
                new Generated("variable elimination", GIBBS, "z: variable elimination", Generated::chained),
                new Generated("summed chain", AUTO, "z: summed out, then by variable elimination", Generated::chained),
                new Generated(
                        "pairs",
                        GIBBS,
                        "on pairs",
                        (m, rng) -> normal(
                                sum(m.prior("z", binomial(2, m.prior("p", beta(2, size(rng)))), 7))
                                        .plus(predictor(rng)),
                                0.7)),
                new Generated(
                        "switch",
                        GIBBS,
                        "what it switches",
                        (m, rng) -> poissonLog(m.prior("z", bernoulli(0.5))
                                .times(m.prior("b", normal(0, 1)))
                                .times(predictor(rng))
                                .plus(1))),
                new Generated(
                        "integrated rates",
                        AUTO,
                        "x: integrated out, then by conjugate gamma",
                        (m, rng) -> poisson(m.prior("x", gamma(m.prior("shape", gamma(2, 2)), size(rng)), 3)
                                .at(groups(rng)))),
                new Generated(
                        "integrated chances",
                        AUTO,
                        "x: integrated out, then by conjugate beta",
                        (m, rng) -> binomial(
                                4,
                                m.prior("x", beta(m.prior("a", gamma(4, 2)), size(rng)), 3)
                                        .at(groups(rng)))),
                new Generated("enumeration of labels", GIBBS, "z: enumeration", Generated::labelled),
                new Generated("summed labels", AUTO, "z: summed out", Generated::labelled),
                new Generated(
                        "summed groups",
                        AUTO,
                        "z: summed out",
                        (m, rng) -> binomial(
                                3,
                                m.prior("p", beta(2, 2))
                                        .times(m.prior("z", bernoulli(0.7), 3).at(groups(rng))))),
                new Generated(
                        "summed counts in tiles",
                        AUTO,
                        "n: summed out",
                        (m, rng) -> binomial(
                                m.prior("n", poisson(m.prior("rate", gamma(15, 0.5))), 3)
                                        .at(groups(rng)),
                                m.prior("p", beta(8, 8)))),
                new Generated("forward", AUTO, "next: draw from the prior", (m, rng) -> {
                    Real x = m.prior("x", gamma(size(rng), 1));
                    m.prior("next", normal(x, x), 2);
                    return poisson(x);
                }));
    }

    static List<Generated> generalSteps() {
        return List.of(
                new Generated("slice", GIBBS, "x: slice steps", (m, rng) -> bernoulliLogit(hierarchy(m, rng))),
                new Generated(
                        "discrete slice",
                        GIBBS,
                        "too many values",
                        (m, rng) ->
                                binomial(m.prior("n", poisson(4 * size(rng)), 3).at(groups(rng)), 0.4)),
                new Generated(
                        "simplex slice",
                        GIBBS,
                        "w: slice steps",
                        (m, rng) -> normal(
                                m.prior("w", dirichlet(vec(1, 2, size(rng)))).at(groups(rng)), 0.4)),
                new Generated(
                        "moving bounds",
                        GIBBS,
                        "top: conjugate gamma draw, within bounds",
                        (m, rng) -> normal(
                                m.prior("x", uniform(0, m.prior("top", gamma(2 + size(rng), 2))), 3)
                                        .at(groups(rng)),
                                1)),
                new Generated(
                        "adaptive Metropolis",
                        Mcmc.metropolis(),
                        "adaptive random-walk",
                        (m, rng) -> gamma(m.prior("a", gamma(4, 2)), m.prior("b", uniform(0.5, 1 + size(rng))))),
                new Generated(
                        "slice steps along learnt axes",
                        AUTO,
                        "along learnt axes",
                        (m, rng) -> normal(
                                apply(v -> v[0] * v[1], m.prior("x", normal(0, size(rng))), m.prior("sd", gamma(4, 2))),
                                1)),
                new Generated(
                        "NUTS",
                        Mcmc.nuts(),
                        "NUTS, because",
                        (m, rng) -> negativeBinomial(
                                exp(predictor(rng)
                                        .times(m.prior("b", normal(0, 0.5)))
                                        .plus(size(rng))),
                                m.prior("k", gamma(3, 1)))));
    }

    static List<Generated> hierarchies() {
        return List.of(
                new Generated(
                        "recentred NUTS",
                        Mcmc.nuts(),
                        "each group centred",
                        (m, rng) -> binomialLogit(rng.nextBoolean() ? 3 : 30, hierarchy(m, rng))),
                new Generated("swaps between columns", Mcmc.nuts(), "Metropolis swaps", (m, rng) -> {
                    double[][] design = new double[ROWS][ROWS + 1];
                    Arrays.stream(design).forEach(row -> Arrays.setAll(row, j -> 1 + rng.nextGaussian()));
                    // Priors that tell the columns apart, so that the swaps' last weighing counts.
                    Vec scales = m.prior(
                            "scale", gamma(2, vec(IntStream.range(2, ROWS + 3).toArray())), ROWS + 1);
                    return binomialLogit(
                            3,
                            mat(design)
                                    .dot(m.prior("z", normal(0.2, 1), ROWS + 1).times(scales)));
                }),
                new Generated("recentred rows", Mcmc.nuts(), "each group centred", (m, rng) -> {
                    Mat factor = diagonal(m.prior("sd", gamma(3, 3), 3)).dot(m.prior("L", lkjCholesky(3, 2)));
                    Mat rows = m.prior("x", multivariateNormalCholesky(vec(0.5, 0, -0.5), factor), 2);
                    return binomialLogit(rng.nextBoolean() ? 3 : 30, concat(rows.row(0), rows.row(1)));
                }),
                new Generated("recentred field", Mcmc.nuts(), "each group centred", (m, rng) -> {
                    Mat shared = mat(new double[][] {{1, 0.7, 0.4}, {0.7, 1, 0.7}, {0.4, 0.7, 1}});
                    Vec x = m.prior("x", multivariateNormal(vec(0, 1, 0), shared.times(m.prior("v", gamma(4, 4)))));
                    return binomialLogit(rng.nextBoolean() ? 3 : 30, x.at(groups(rng)));
                }),
                new Generated(
                        "recentred walk",
                        Mcmc.nuts(),
                        "each group centred",
                        (m, rng) -> binomialLogit(
                                rng.nextBoolean() ? 3 : 30,
                                m.prior("x", randomWalk(normal(0, 1), normal(0.1, m.prior("sd", gamma(4, 8))), ROWS)))),
                new Generated(
                        "whitened walk",
                        AUTO,
                        "x whitened",
                        (m, rng) -> binomialLogit(
                                rng.nextBoolean() ? 3 : 30,
                                m.prior(
                                                "x",
                                                randomWalk(
                                                        normal(0, 1),
                                                        normal(0.1, m.prior("sd", gamma(4, 8))),
                                                        2 * ROWS))
                                        .slice(ROWS, 2 * ROWS))),
                new Generated(
                        "whitened under a heavy tail",
                        AUTO,
                        "x whitened",
                        (m, rng) -> studentT(
                                3,
                                0,
                                exp(m.prior(
                                                "x",
                                                randomWalk(
                                                        normal(0, 1), normal(0, m.prior("sd", gamma(4, 8))), 2 * ROWS))
                                        .slice(ROWS, 2 * ROWS)))),
                new Generated(
                        "whitened groups",
                        AUTO,
                        "whitened",
                        (m, rng) -> normal(
                                0,
                                exp(m.prior(
                                                "x",
                                                normal(m.prior("mu", normal(0, 1)), m.prior("tau", halfNormal(1))),
                                                3 * ROWS)
                                        .at(groups(rng))))),
                new Generated(
                        "NUTS beside labels",
                        AUTO,
                        "each group centred",
                        (m, rng) -> binomial(
                                3,
                                invLogit(hierarchy(m, rng))
                                        .times(m.prior("z", bernoulli(0.7), 2).at(0)))));
    }

    private static Distribution chained(Model.Builder m, Rng rng) {
        Vec z = m.prior("z", categorical(m.prior("w", dirichlet(vec(2, 1, size(rng))))), ROWS + 1);
        return normal(z.slice(0, ROWS).plus(z.slice(1, ROWS + 1).times(0.5)), 1);
    }

    private static Distribution labelled(Model.Builder m, Rng rng) {
        Vec z = m.prior("z", categorical(m.prior("w", dirichlet(vec(2, 1, size(rng))))), ROWS);
        return normal(m.prior("x", normal(vec(-2, 0, 2), 0.4), 3).at(z), m.prior("sd", gamma(8, 8)));
    }

    private static Vec hierarchy(Model.Builder m, Rng rng) {
        Vec x = m.prior("x", normal(m.prior("mu", normal(0, size(rng))), m.prior("tau", halfNormal(1))), 3);
        return x.at(groups(rng)).plus(predictor(rng).times(m.prior("b", normal(0, 1))));
    }

    private static double size(Rng rng) {
        return rng.nextDouble(0.7, 2.5);
    }

    private static Vec predictor(Rng rng) {
        return vec(rng.doubles(ROWS, -1.5, 1.5).toArray());
    }

    private static int[] groups(Rng rng) {
        return IntStream.range(0, ROWS).map(row -> rng.nextInt(3)).toArray();
    }
}
