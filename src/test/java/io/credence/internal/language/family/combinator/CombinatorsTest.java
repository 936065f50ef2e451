package io.credence.internal.language.family.combinator;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.internal.language.expr.Nodes.nodeOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.credence.distribution.Distribution;
import io.credence.distribution.Support;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Shape;
import io.credence.internal.language.distribution.Law;
import io.credence.internal.problem.Problem;
import io.credence.model.Model;
import io.credence.testing.DistributionChecker;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.GammaDistribution;
import org.apache.commons.math3.distribution.HypergeometricDistribution;
import org.apache.commons.math3.distribution.PascalDistribution;
import org.apache.commons.math3.distribution.TriangularDistribution;
import org.junit.jupiter.api.Test;

class CombinatorsTest {
    private static final double INFINITY = Double.POSITIVE_INFINITY;
    private static final double LOG_ROOT_TWO_PI = 0.9189385332046728;

    @Test
    void aMixtureSurvivesZeroWeightsAndUnderflow() {
        assertThat(mixture(vec(0, 1), normal(0, 1), normal(3, 1)).logDensity(3))
                .isCloseTo(-LOG_ROOT_TWO_PI, within(1e-14));
        assertThat(mixture(vec(0, 1), gamma(0.5, 1), exponential(1)).logDensity(0))
                .isZero();
        assertThat(mixture(vec(0.3, 0.7), normal(-60, 1), normal(60, 1)).logDensity(0))
                .isCloseTo(-1800 - LOG_ROOT_TWO_PI, within(1e-10));
    }

    @Test
    void aMixtureTakesWeightsByRow() {
        Distribution rows = mixture(mat(new double[][] {{1, 0}, {0.25, 0.75}, {0, 1}}), uniform(0, 1), uniform(2, 4));
        assertThat(nodeOf(exp(rows.logDensity(vec(0.5, 3, 0.5)))).values())
                .containsExactly(new double[] {1, 0.375, 0}, within(1e-15));
        double[] drawn = Evaluator.value(new Law(rows).draw(Shape.vector(3)), Map.of());
        assertThat(drawn[0]).isBetween(0.0, 1.0);
        assertThat(drawn[2]).isBetween(2.0, 4.0);
    }

    @Test
    void mixturesThatMakeNoSenseAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> mixture(vec(0.5, 0.5), normal(0, 1)))
                .withMessageContaining("2 weights and 1 parts");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> mixture(vec(0.5, 0.4), normal(0, 1), normal(1, 1)))
                .withMessageContaining("The sum of weights is 0.9");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> mixture(vec(0.5, 0.5), normal(0, 1), poisson(1)))
                .withMessageContaining("Cannot mix");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> mixture(vec(0.5, 0.5), censored(normal(0, 1), 0, 1), censored(normal(0, 1), 0, 2)))
                .withMessageContaining("Cannot mix");
    }

    @Test
    void aCensoringBoundTakesItsTail() {
        Distribution capped = censored(exponential(2), -INFINITY, 3);
        assertThat(capped.logDensity(3)).isEqualTo(-6);
        assertThat(capped.logDensity(1)).isCloseTo(Math.log(2) - 2, within(1e-15));
        assertThat(capped.logDensity(3.5)).isEqualTo(-INFINITY);
        assertThat(censored(geometric(0.5), -INFINITY, 3).logDensity(3)).isCloseTo(Math.log(0.125), within(1e-15));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> censored(poisson(1), 0, 2.5))
                .withMessageContaining("upper is 2.5");
    }

    @Test
    void aChainIsNotRunOnAPriorWithAtoms() {
        var m = Model.builder();
        m.prior("effect", zeroInflated(0.5, normal(0, 1)));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Problem.of(m.build()).joint())
                .withMessageContaining("single values");
    }

    @Test
    void combinatorsPrintAsTheyAreWritten() {
        assertThat(zeroInflated(0.25, poisson(2).truncated(1, INFINITY)))
                .hasToString("zeroInflated(0.25, poisson(2).truncated(1, Infinity))");
        assertThat(censored(mixture(vec(0.5, 0.5), normal(0, 1), cauchy(0, 2)), -1, 1))
                .hasToString("censored(mixture([0.5, 0.5], normal(0, 1), cauchy(0, 2)), -1, 1)");
        assertThat(custom("stable", Support.real(), 1.5, real(2))).hasToString("stable(1.5, 2)");
    }

    @Test
    void commonsMathDistributionsPassTheChecker() {
        DistributionChecker.check(from(new TriangularDistribution(null, 0, 1, 4)));
        DistributionChecker.check(from(new GammaDistribution(null, 0.5, 1e-12)));
        DistributionChecker.check(from(new HypergeometricDistribution(null, 20, 7, 5)));
        assertThat(from(new PascalDistribution(null, 1, 0.5))
                        .truncated(2, INFINITY)
                        .logDensity(2))
                .isCloseTo(Math.log(0.5), within(1e-12));
    }

    @Test
    void adaptedDrawsFollowOnlyTheSeedOnAnyThread() {
        Distribution adapted = from(new GammaDistribution(2, 3));
        double[] expected = adapted.sample(200, 7);
        assertThat(IntStream.range(0, 8)
                        .parallel()
                        .mapToObj(i -> adapted.sample(200, 7))
                        .toList())
                .allSatisfy(draws -> assertThat(draws).isEqualTo(expected));
        assertThat(adapted.sample(200, 8)).isNotEqualTo(expected);
    }

    @Test
    void plainJavaIsGivenItsArgumentsAndOnlyValuesInTheSupport() {
        Distribution shifted = custom("mine", Support.positive(), new double[] {1, 2, 3}, 10)
                .withLogDensity((x, arguments) -> {
                    assertThat(x).isNotNegative();
                    return arguments[0] * x + arguments[1];
                });
        assertThat(nodeOf(shifted.logDensity(vec(1, -1, 2))).values()).containsExactly(11, -INFINITY, 16);
    }
}
