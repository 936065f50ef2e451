package io.credence.internal.language.distribution;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.credence.distribution.Distribution;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.language.family.Samples;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TruncatedTest {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    @Test
    void farTailsOfTheNormalKeepTheirDigits() {
        Distribution right = normal(0, 1).truncated(12, 13);
        assertThat(right.logDensity(12.05)).isCloseTo(1.89048791178, within(1e-10));
        assertThat(right.cdf(12.05)).isCloseTo(0.454119535741, within(1e-10));
        Samples.assertMean(right.sample(50_000, 1), 12.0822107531);
        Distribution left = normal(0, 1).truncated(-45, -44);
        assertThat(left.logDensity(-44.02)).isCloseTo(2.90450549753, within(1e-10));
        assertThat(left.cdf(-44.02)).isCloseTo(0.414511743064, within(1e-10));
        Samples.assertMean(left.sample(50_000, 1), -44.0227038545);
    }

    @Test
    void farTailsWorkWithoutAQuantileFormula() {
        // Beyond t, a gamma(2, 1) has mean t + 1 + 1/(t + 1); a geometric forgets; a beta(a, 1) scales.
        Samples.assertMean(gamma(2, 1).truncated(2000, INFINITY).sample(5_000, 1), 2001 + 1.0 / 2001);
        Samples.assertMean(geometric(0.25).truncated(5000, INFINITY).sample(5_000, 1), 5003);
        Samples.assertMean(beta(50, 1).truncated(0, 1e-30).sample(5_000, 1), 1e-30 * 50 / 51);
        assertThat(poisson(2).truncated(400, INFINITY).logDensity(400)).isCloseTo(-2.0 / 401, within(2e-5));
    }

    @Test
    void aMixtureKeepsTheLittleMassBetweenItsModes() {
        Distribution valley =
                mixture(vec(0.25, 0.75), laplace(-900, 1), laplace(900, 1)).truncated(-1, 1);
        double width = Math.E - 1 / Math.E;
        assertThat(valley.logDensity(0)).isCloseTo(-Math.log(width), within(1e-10));
        Samples.assertMean(valley.sample(5_000, 1), 1 / Math.E / width);
        assertThat(zeroInflated(0.5, laplace(900, 1)).truncated(0, 1).logSurvival(0))
                .isCloseTo(Math.log((Math.E - 1) / 2) - 900, within(1e-10));
    }

    @Test
    void discreteBoundsAreIncluded() {
        assertThat(poisson(2).truncated(1, INFINITY).logDensity(1)).isCloseTo(-1.16143936157, within(1e-10));
        assertThat(poisson(2).truncated(0.5, 2.5).logDensity(2)).isCloseTo(Math.log(0.5), within(1e-12));
        assertThat(poisson(2).truncated(3, 3).sample(40, 1)).containsOnly(3);
        assertThat(poisson(2).truncated(1, 2).logDensity(0)).isEqualTo(-INFINITY);
    }

    @Test
    void eachRowIsDrawnWithItsOwnArgumentsAndBounds() {
        double[] starts = IntStream.range(0, 4000).mapToDouble(i -> i % 100).toArray();
        double[] rates = IntStream.range(0, 4000).mapToDouble(i -> 1 + i % 3).toArray();
        for (Distribution rows : List.of(gamma(1, vec(rates)), exponential(vec(rates)))) {
            Node draw = new Law(rows.truncated(vec(starts), INFINITY)).draw(Shape.vector(starts.length));
            double[] drawn = Evaluator.value(draw, Map.of());
            Arrays.setAll(drawn, i -> (drawn[i] - starts[i]) * rates[i]);
            assertThat(Arrays.stream(drawn).min().orElseThrow()).isPositive();
            Samples.assertMean(drawn, 1);
        }
    }

    @Test
    void aTruncationCanBeTruncated() {
        assertThat(normal(0, 1).truncated(-1, 50).truncated(0, INFINITY).quantile(0.95))
                .isCloseTo(1.959963984540054, within(1e-12));
    }

    @Test
    void aFlatIsUniformBetweenTwoBoundsAndImproperBeyondOne() {
        assertThat(flat().truncated(1, 5).logDensity(2)).isCloseTo(-Math.log(4), within(1e-15));
        assertThat(halfFlat().truncated(-INFINITY, 5).logDensity(2)).isCloseTo(-Math.log(5), within(1e-15));
        assertThat(flat().truncated(1, INFINITY).logDensity(2)).isZero();
        assertThat(flat().truncated(1, INFINITY).logDensity(0)).isEqualTo(-INFINITY);
    }

    @Test
    void emptyBoundsAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> normal(0, 1).truncated(2, 1))
                .withMessageContaining(
                        "upper is 1, but normal(mean, sd).truncated(lower, upper) takes numbers above 2");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> gamma(2, 1).truncated(-3, -1))
                .withMessageContaining("gamma(2, 1).truncated(-3, -1) has no probability");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> poisson(2).truncated(1.2, 1.8))
                .withMessageContaining("no probability");
    }

    @Test
    void parametersThatLeaveNoMassHaveZeroDensity() {
        Node lower = Variable.placeholder("lower", Shape.SCALAR);
        Node density = nodeOf(uniform(0, 1).truncated(exprOf(lower), INFINITY).logDensity(real(1)));
        assertThat(Evaluator.value(density, Map.of(lower, new double[] {1}))).containsExactly(-INFINITY);
        assertThat(Evaluator.value(density, Map.of(lower, new double[] {0.5}))[0])
                .isCloseTo(Math.log(2), within(1e-15));
    }

    @Test
    void aGradientSurvivesABoundAtTheCentreOrAtTheEdgeOfTheSupport() {
        Node theta = Variable.placeholder("theta", Shape.SCALAR);
        Map<Node, double[]> atZero = Map.of(theta, new double[] {0});
        // At x = 1 a Cauchy's own slope is 1, and that of its normaliser is −2/π.
        Node cauchy = nodeOf(cauchy(exprOf(theta), 1).truncated(0, INFINITY).logDensity(real(1)));
        assertThat(Evaluator.value(Gradient.of(cauchy, List.of(theta)).get(0), atZero)[0])
                .isCloseTo(1 - 2 / Math.PI, within(1e-12));
        Node gamma = nodeOf(gamma(1, exp(exprOf(theta))).truncated(0, 1).logDensity(real(0.5)));
        assertThat(Evaluator.value(Gradient.of(gamma, List.of(theta)).get(0), atZero)[0])
                .isCloseTo(0.5 - 1 / (Math.E - 1), within(1e-12));
    }
}
