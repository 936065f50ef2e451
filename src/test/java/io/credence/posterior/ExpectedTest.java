package io.credence.posterior;

import static io.credence.distribution.Distributions.beta;
import static io.credence.distribution.Distributions.betaBinomial;
import static io.credence.distribution.Distributions.binomialLogit;
import static io.credence.distribution.Distributions.cauchy;
import static io.credence.distribution.Distributions.censored;
import static io.credence.distribution.Distributions.dirichlet;
import static io.credence.distribution.Distributions.exponential;
import static io.credence.distribution.Distributions.gamma;
import static io.credence.distribution.Distributions.gumbel;
import static io.credence.distribution.Distributions.halfNormal;
import static io.credence.distribution.Distributions.logNormal;
import static io.credence.distribution.Distributions.mixture;
import static io.credence.distribution.Distributions.multinomial;
import static io.credence.distribution.Distributions.multivariateNormal;
import static io.credence.distribution.Distributions.multivariateStudentT;
import static io.credence.distribution.Distributions.negativeBinomial;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.pareto;
import static io.credence.distribution.Distributions.poisson;
import static io.credence.distribution.Distributions.poissonLog;
import static io.credence.distribution.Distributions.uniform;
import static io.credence.distribution.Distributions.weibull;
import static io.credence.distribution.Distributions.zeroInflated;
import static io.credence.expr.Functions.identity;
import static io.credence.expr.Functions.real;
import static io.credence.expr.Functions.softmax;
import static io.credence.expr.Functions.vec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.credence.distribution.Distribution;
import io.credence.expr.Expr;
import io.credence.expr.Vec;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.posterior.Fit;
import io.credence.model.Model;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ExpectedTest {
    private static Arguments of(Function<Expr, Distribution> family, DoubleUnaryOperator mean) {
        return Arguments.of(family, mean);
    }

    /** Families of a parameter between 1 and 2, with their means from the textbook. */
    static Stream<Arguments> families() {
        NormalDistribution z = new NormalDistribution();
        return Stream.of(
                of(t -> poissonLog(t), Math::exp),
                of(t -> binomialLogit(real(7), t), t -> 7 / (1 + Math.exp(-t))),
                of(t -> betaBinomial(real(7), t, real(3)), t -> 7 * t / (t + 3)),
                of(t -> gamma(3, t), t -> 3 / t),
                of(t -> exponential(t), t -> 1 / t),
                of(t -> beta(t, 3), t -> t / (t + 3)),
                of(t -> logNormal(1, t), t -> Math.exp(1 + t * t / 2)),
                of(t -> weibull(2, t), t -> t * Math.sqrt(Math.PI) / 2),
                of(t -> zeroInflated(real(0.25), negativeBinomial(t, 2)), t -> 0.75 * t),
                // The rest have no formula, as a user's own family has none.
                of(t -> gumbel(t.times(1e6), 3), t -> 1e6 * t + 3 * 0.5772156649),
                of(t -> halfNormal(t.times(1e-6)), t -> 1e-6 * t * Math.sqrt(2 / Math.PI)),
                of(t -> uniform(-3, t), t -> (t - 3) / 2),
                of(t -> pareto(t, 3), t -> 1.5 * t),
                of(t -> zeroInflated(real(0.25), gumbel(t, 1)), t -> 0.75 * (t + 0.5772156649)),
                of(t -> poisson(t).truncated(1, Double.POSITIVE_INFINITY), t -> t / -Math.expm1(-t)),
                of(
                        t -> normal(t, 1).truncated(Double.NEGATIVE_INFINITY, 0),
                        t -> t - z.density(t) / z.cumulativeProbability(-t)),
                of(
                        t -> censored(normal(t, 1), 0, Double.POSITIVE_INFINITY),
                        t -> t * z.cumulativeProbability(t) + z.density(t)),
                of(t -> mixture(vec(0.9, 0.1), normal(t, 1), normal(40, 1)), t -> 0.9 * t + 4));
    }

    private static Posterior fit(Function<Expr, Distribution> family) {
        var m = Model.builder();
        Distribution y = family.apply(m.prior("t", uniform(1, 2)));
        m.likelihood("y", y, family.apply(real(1.5)).sample(2, 1));
        return withDrawsOfT(m.build());
    }

    private static Posterior withDrawsOfT(Model model) {
        return Fit.posterior(
                model,
                Draws.ofParameters(model, new double[][][] {{uniform(1, 2).sample(20, 1)}}, Double.POSITIVE_INFINITY),
                1);
    }

    @ParameterizedTest
    @MethodSource("families")
    void theMeanIsRightInEveryDraw(Function<Expr, Distribution> family, DoubleUnaryOperator mean) {
        Posterior fit = fit(family);
        double[] t = fit.get("t").draws();
        double[] found = fit.expected("y").get(1).draws();
        for (int draw = 0; draw < t.length; draw++) {
            Distribution exact = family.apply(real(t[draw]));
            assertThat(found[draw])
                    .isCloseTo(
                            mean.applyAsDouble(t[draw]), within(1e-3 * (exact.quantile(0.99) - exact.quantile(0.01))));
        }
    }

    @Test
    void familiesOfVectorsHaveAMeanForEachElement() {
        var m = Model.builder();
        Vec pair = vec(real(3), m.prior("t", uniform(1, 2)));
        double[][] shares = {{0.5, 0.5}, {0.2, 0.8}};
        m.likelihood("counts", multinomial(vec(4, 9), softmax(pair)), new double[][] {{1, 3}, {5, 4}});
        m.likelihood("shares", dirichlet(pair), shares);
        m.likelihood("normal", multivariateNormal(pair, identity(2)), shares);
        m.likelihood("student", multivariateStudentT(real(4), pair, identity(2)), shares);
        Posterior fit = withDrawsOfT(m.build());
        Map<String, DoubleUnaryOperator> lastMeans = Map.of(
                "counts",
                t -> 9 / (1 + Math.exp(3 - t)),
                "shares",
                t -> t / (3 + t),
                "normal",
                t -> t,
                "student",
                t -> t);
        lastMeans.forEach((name, mean) -> {
            Marginal last = fit.expected(name).get(3);
            assertThat(last.name()).isEqualTo(name + "[1,1]");
            assertThat(last.draws()).containsExactly(fit.get("t").map(mean).draws(), within(1e-12));
        });
    }

    @Test
    void aFamilyWithoutAMeanIsRefused() {
        for (Posterior fit : List.of(fit(t -> cauchy(t, 1)), fit(t -> pareto(t, 0.9)))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> fit.expected("y"))
                    .withMessageContaining("too heavy");
        }
    }
}
