package io.credence.mcmc;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.language.model.Declarations;
import io.credence.model.Model;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Marginal;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** How often default runs fail, and whether stopping when the checks hold leaves a bias. */
@Tag("thorough")
class ManySeedsTest {
    private static final int SEEDS = 1000;
    private static final double[] EFFECTS = {28, 8, -3, 7, -1, 1, 18, 12};
    private static final double[] ERRORS = {15, 10, 16, 11, 9, 11, 10, 18};

    /** A model with the exact posterior mean of its parameter x. */
    private record Known(String name, Model model, double mean) {}

    @Test
    void ordinaryModelsRarelyFailAndTheirErrorsAreCalibrated() {
        int failures = 0;
        for (Known known : List.of(schools(), regression(), logistic(), changePoint(), counts())) {
            int runs = 0;
            double sum = 0;
            double squares = 0;
            for (int seed = 0; seed < SEEDS; seed++) {
                try {
                    Marginal x = Mcmc.auto()
                            .seed(seed)
                            .threads(1)
                            .sample(known.model)
                            .get("x");
                    double z = (x.mean() - known.mean) / x.mcse();
                    sum += z;
                    squares += z * z;
                    runs++;
                } catch (ConvergenceException e) {
                    System.out.println(e.getMessage());
                    failures++;
                }
            }
            System.out.printf(
                    Locale.ROOT,
                    "%s: %d of %d threw; z has mean %.3f and mean square %.3f%n",
                    known.name,
                    SEEDS - runs,
                    SEEDS,
                    sum / runs,
                    squares / runs);
            assertThat(sum / runs).as(known.name).isCloseTo(0, within(4.5 / Math.sqrt(runs)));
            assertThat(squares / runs).as(known.name).isCloseTo(1, within(4.5 * Math.sqrt(2.0 / runs)));
        }
        assertThat(failures).isLessThanOrEqualTo(5);
    }

    @Test
    void twoModesAreAlmostNeverTakenForOne() {
        for (HiddenModesTest.Case trap : HiddenModesTest.cases()) {
            int seeds = Declarations.of(trap.model()).priors().size() == 1 ? 200 : 30;
            Model model = trap.model();
            long single = IntStream.range(0, seeds)
                    .mapToDouble(seed -> trap.engine()
                            .seed(seed)
                            .threads(1)
                            .sample(model)
                            .probability(model.real("x").gt(0)))
                    .filter(positive -> positive == 0 || positive == 1)
                    .count();
            System.out.println(trap + ": " + single + " of " + seeds + " runs returned one mode");
            assertThat(single).as(trap.name()).isLessThanOrEqualTo(1);
        }
    }

    private static Known schools() {
        var m = Model.builder();
        Vec theta = m.prior("theta", normal(m.prior("mu", normal(0, 5)), m.prior("x", halfCauchy(5))), 8);
        return new Known(
                "schools",
                m.likelihood("y", normal(theta, vec(ERRORS)), EFFECTS).build(),
                mean(0, 300, tau -> {
                    double precision = 1.0 / 25;
                    double weighted = 0;
                    double log = -Math.log1p(tau * tau / 25);
                    for (int j = 0; j < 8; j++) {
                        double variance = tau * tau + ERRORS[j] * ERRORS[j];
                        precision += 1 / variance;
                        weighted += EFFECTS[j] / variance;
                        log -= 0.5 * (Math.log(variance) + EFFECTS[j] * EFFECTS[j] / variance);
                    }
                    return log + 0.5 * (weighted * weighted / precision - Math.log(precision));
                }));
    }

    /** With flat priors the slope is a Student t about its least-squares value. */
    private static Known regression() {
        double[] x = normal(10, 3).sample(40, 1);
        double[] y = normal(0, 2).sample(40, 2);
        java.util.Arrays.setAll(y, i -> y[i] + 0.5 * x[i]);
        var fit = new org.apache.commons.math3.stat.regression.SimpleRegression();
        for (int i = 0; i < x.length; i++) {
            fit.addData(x[i], y[i]);
        }
        var m = Model.builder();
        Vec line = m.prior("x", flat()).times(x).plus(m.prior("a", flat()));
        return new Known(
                "regression",
                m.likelihood("y", normal(line, m.prior("sd", halfFlat())), y).build(),
                fit.getSlope());
    }

    private static Known logistic() {
        double[] dose = {-0.86, -0.3, -0.05, 0.73};
        int[] deaths = {0, 1, 3, 5};
        var m = Model.builder();
        Vec logits = m.prior("x", normal(0, 10)).times(dose).plus(m.prior("a", normal(0, 10)));
        return new Known(
                "logistic",
                m.likelihood("y", binomialLogit(5, logits), deaths).build(),
                mean(
                        -10,
                        60,
                        b -> logIntegral(-10, 15, a -> {
                            double log = -(a * a + b * b) / 200;
                            for (int i = 0; i < dose.length; i++) {
                                log += deaths[i] * (a + b * dose[i]) - 5 * Math.log1p(Math.exp(a + b * dose[i]));
                            }
                            return log;
                        })));
    }

    private static Known changePoint() {
        int[] y = {4, 5, 2, 6, 3, 4, 2, 3, 1, 0, 2, 1, 0, 1, 1, 0};
        var m = Model.builder();
        Vec time = vec(java.util.stream.IntStream.range(0, y.length).toArray());
        Real change = m.prior("x", discreteUniform(1, y.length - 1));
        m.likelihood(
                "y",
                poisson(where(time.lt(change), m.prior("early", exponential(1)), m.prior("late", exponential(1)))),
                y);
        int all = java.util.Arrays.stream(y).sum();
        double total = 0;
        double sum = 0;
        for (int k = 1, before = y[0]; k < y.length; before += y[k++]) {
            double weight = Math.exp(
                    logGammaIntegral(before + 1, k + 1) + logGammaIntegral(all - before + 1, y.length - k + 1));
            total += weight;
            sum += k * weight;
        }
        return new Known("change point", m.build(), sum / total);
    }

    /** A hierarchy under NUTS, in which each rate integrates out. */
    private static Known counts() {
        double[] hours = {94.3, 15.7, 62.9, 126, 5.24, 31.4, 1.05, 1.05, 2.1, 10.5};
        int[] y = {5, 1, 5, 14, 3, 19, 1, 1, 4, 22};
        var m = Model.builder();
        Vec rate = m.prior("rate", gamma(m.prior("x", exponential(1)), 1), y.length);
        return new Known(
                "counts", m.likelihood("y", poisson(rate.times(hours)), y).build(), mean(0, 10, shape -> {
                    double log = -shape;
                    for (int i = 0; i < y.length; i++) {
                        log += logGammaIntegral(shape + y[i], 1 + hours[i]) - logGammaIntegral(shape, 1);
                    }
                    return log;
                }));
    }

    private static double logGammaIntegral(double shape, double rate) {
        return org.apache.commons.math3.special.Gamma.logGamma(shape) - shape * Math.log(rate);
    }

    private static double mean(double from, double to, DoubleUnaryOperator logDensity) {
        return from
                + Math.exp(logIntegral(from, to, x -> Math.log(x - from) + logDensity.applyAsDouble(x))
                        - logIntegral(from, to, logDensity));
    }

    private static double logIntegral(double from, double to, DoubleUnaryOperator logDensity) {
        int cells = 2000;
        double sum = 0;
        for (int i = 0; i < cells; i++) {
            sum += Math.exp(logDensity.applyAsDouble(from + (i + 0.5) * (to - from) / cells));
        }
        return Math.log(sum * (to - from) / cells);
    }
}
