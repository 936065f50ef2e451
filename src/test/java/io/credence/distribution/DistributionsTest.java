package io.credence.distribution;

import static io.credence.Refusals.assertRefused;
import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.expr.Expr;
import io.credence.expr.Real;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.language.distribution.Law;
import io.credence.internal.language.family.Samples;
import io.credence.internal.language.family.Specimen;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class DistributionsTest {
    private static final double INFINITY = Double.POSITIVE_INFINITY;
    private static final double[] UNITS = {0.3, 0.6, 0.45};

    @Test
    void everyFormulaHoldsForEveryNumber() {
        double[] points = {
            -INFINITY, -1e300, -1e17, -7.5, -1, -1e-300, 0, 1e-300, 0.5, 1, 2, 3.3, 31, 1e17, 1e300, INFINITY
        };
        for (Specimen specimen : Specimen.ALL) {
            Distribution family = specimen.at(UNITS);
            double previous = 0;
            for (double x : points) {
                double cdf = family.cdf(x);
                assertThat(cdf).as("cdf of %s at %s", family, x).isBetween(previous, 1.0);
                assertThat(cdf + Math.exp(family.logSurvival(x)))
                        .as("tails of %s at %s", family, x)
                        .isCloseTo(1, within(1e-12));
                assertThat(nodeOf(family.logDensity(real(x))).value())
                        .as("density of %s at %s", family, x)
                        .matches(value -> !value.isNaN() || Math.abs(x) >= 1e300);
                previous = cdf;
            }
            assertThat(new double[] {family.cdf(-INFINITY), previous}).containsExactly(0, 1);
        }
    }

    @Test
    void zeroTimesLogZeroIsZero() {
        assertThat(binomial(10, 0).logDensity(0)).isZero();
        assertThat(binomial(10, 1).logDensity(10)).isZero();
        assertThat(poisson(0).logDensity(0)).isZero();
        assertThat(geometric(1).logDensity(0)).isZero();
        assertThat(negativeBinomial(0, 2).logDensity(0)).isZero();
        assertThat(beta(1, 3).logDensity(0)).isCloseTo(Math.log(3), within(1e-14));
        assertThat(gamma(1, 2).logDensity(0)).isCloseTo(Math.log(2), within(1e-14));
        assertThat(weibull(1, 0.5).logDensity(0)).isCloseTo(Math.log(2), within(1e-14));
    }

    @Test
    void zeroTimesLogZeroIsNoNaNInAGradient() {
        assertThat(slope(p -> binomial(10, p).logDensity(real(0)), 0)).isEqualTo(-10);
        assertThat(slope(p -> binomial(10, p).logDensity(real(10)), 1)).isEqualTo(10);
        assertThat(slope(p -> sum(binomial(vec(10, 3), vec(0, 1).times(p)).logDensity(vec(0, 3))), 0.5))
                .isEqualTo(6);
        assertThat(slope(rate -> sum(poisson(vec(0, 1).times(rate)).logDensity(vec(0, 4))), 2))
                .isEqualTo(1);
        assertThat(slope(x -> beta(1, 3).logDensity(x), 0)).isEqualTo(-2);
        assertThat(slope(x -> gamma(1, 2).logDensity(x), 0)).isEqualTo(-2);
    }

    private static double slope(Function<Real, Expr> function, double at) {
        Node x = Variable.placeholder("x", Shape.SCALAR);
        Node gradient = Gradient.of(nodeOf(function.apply((Real) exprOf(x))), List.of(x))
                .get(0);
        return Evaluator.value(gradient, Map.of(x, new double[] {at}))[0];
    }

    @Test
    void hugeArgumentsDoNotCancel() {
        // At the centre each is a normal, to within 1/n.
        double rootTwoPi = Math.sqrt(2 * Math.PI);
        assertThat(poisson(1e12).logDensity(1e12)).isCloseTo(-Math.log(1e6 * rootTwoPi), within(1e-9));
        assertThat(gamma(1e12, 1).logDensity(1e12)).isCloseTo(-Math.log(1e6 * rootTwoPi), within(1e-9));
        assertThat(inverseGamma(1e12, 1e12).logDensity(1)).isCloseTo(-Math.log(1e-6 * rootTwoPi), within(1e-9));
        assertThat(binomial(4e12, 0.5).logDensity(2e12)).isCloseTo(-Math.log(1e6 * rootTwoPi), within(1e-9));
        assertThat(binomialLogit(4e12, 0).logDensity(2e12)).isCloseTo(-Math.log(1e6 * rootTwoPi), within(1e-9));
        assertThat(beta(5e11, 5e11).logDensity(0.5)).isCloseTo(-Math.log(5e-7 * rootTwoPi), within(1e-9));
        assertThat(negativeBinomial(2e12, 2e12).logDensity(2e12)).isCloseTo(-Math.log(2e6 * rootTwoPi), within(1e-9));
        assertThat(studentT(1e15, 0, 1).logDensity(1)).isCloseTo(-0.5 - Math.log(rootTwoPi), within(1e-9));
    }

    @Test
    void hugeCountsAreDrawnWithTheirMeanAndVariance() {
        assertMoments(poisson(1e6), 1e6, 1e6);
        assertMoments(binomial(1e6, 0.3), 3e5, 2.1e5);
        assertMoments(poisson(1e12), 1e12, 1e12);
        assertMoments(binomial(2e9, 0.5), 1e9, 5e8);
        assertMoments(binomial(1e12, 1 - 0x1p-35), 1e12 - 1e12 * 0x1p-35, 1e12 * 0x1p-35);
    }

    private static void assertMoments(Distribution family, double mean, double variance) {
        double[] draws = family.sample(50_000, 1);
        Samples.assertMean(draws, mean);
        Samples.assertMean(
                Arrays.stream(draws).map(x -> (x - mean) * (x - mean)).toArray(), variance);
    }

    @Test
    void tinyBetaShapesSplitBetweenTheEnds() {
        double[] draws = beta(0.001, 0.003).sample(1_000_000, 1);
        assertThat(Arrays.stream(draws).filter(x -> !(x >= 0 && x <= 1))).isEmpty();
        Samples.assertMean(Arrays.stream(draws).map(x -> x > 0.5 ? 1 : 0).toArray(), 0.25);
    }

    @Test
    void blocksOfDrawsFollowArgumentsThatChangeBetweenRuns() {
        Node node = Variable.placeholder("p", Shape.SCALAR);
        Real p = (Real) exprOf(node);
        double[] value = new double[1];
        for (Distribution family : List.of(
                poisson(p),
                binomial(1, p),
                gamma(p, 1),
                beta(p, real(1).minus(p)),
                categorical(vec(real(1).minus(p), p)))) {
            Routine routine =
                    Evaluator.bind(List.of(new Law(family).draw(Shape.vector(5000))), Map.of(node, value), Rng.of(1));
            for (double mean : new double[] {0.2, 0.7, 0.05}) {
                value[0] = mean;
                routine.run();
                Samples.assertMean(routine.output(0), mean);
            }
            for (double invalid : new double[] {-0.5, Double.NaN}) {
                value[0] = invalid;
                routine.run();
                assertThat(Arrays.stream(routine.output(0)).allMatch(Double::isNaN))
                        .as("%s", family)
                        .isTrue();
            }
        }
    }

    @Test
    void aDiscreteQuantileIsTheFirstValueToReachItsProbability() {
        for (int k = 1; k <= 10; k++) {
            assertThat(discreteUniform(1, 10).quantile(k / 10.0)).isEqualTo(k);
        }
        assertThat(poisson(1e12).quantile(0.5)).isEqualTo(1e12);
        assertThat(poisson(3).quantile(1)).isEqualTo(INFINITY);
    }

    @Test
    void aMatrixGivesEachRowItsOwnProbabilities() {
        Distribution rows = categorical(mat(new double[][] {{0.2, 0.8, 0}, {0, 0, 1}}));
        assertThat(nodeOf(exp(rows.logDensity(vec(1, 2)))).values())
                .containsExactly(new double[] {0.8, 1}, within(1e-15));
        assertThat(nodeOf(exp(rows.logDensity(vec(3, -1)))).values()).containsExactly(0, 0);
        assertThat(nodeOf(exp(rows.logSurvival(vec(0, 1)))).values())
                .containsExactly(new double[] {0.8, 1}, within(1e-15));
        assertThat(Evaluator.value(new Law(rows.truncated(1, 2)).draw(Shape.vector(2)), Map.of()))
                .containsExactly(1, 2);
    }

    @Test
    void badConstantsAreRefusedByName() {
        assertRefused(() -> uniform(2, 2), "upper is 2, but uniform(lower, upper) takes numbers above 2");
        assertRefused(
                () -> discreteUniform(2, 1),
                "upper is 1, but discreteUniform(lower, upper) takes whole numbers from 2");
        assertRefused(() -> gamma(1, vec(1, -2)), "rate[1] is -2, but gamma(shape, rate) takes numbers above 0");
        assertRefused(() -> binomial(2.5, 0.5), "n is 2.5, but binomial(n, p) takes whole numbers from 0");
        assertRefused(() -> geometric(0), "p is 0");
        assertRefused(() -> uniform(0, INFINITY), "takes finite numbers");
        assertRefused(() -> categorical(0.4, 0.5), "The sum of p is 0.9");
        assertRefused(() -> orderedLogistic(0, vec(1, 0)), "cutpoints[1] is 0");
        assertRefused(() -> normal(0, 1).quantile(1.5), "p is 1.5");
        assertRefused(() -> flat().sample(1, 1), "flat does not define draw");
        assertThat(categorical(0.5, 0.5 + 1e-12).logDensity(0)).isCloseTo(Math.log(0.5), within(1e-11));
    }

    @Test
    void badParametersHaveZeroDensity() {
        Node node = Variable.placeholder("theta", Shape.SCALAR);
        Real bad = (Real) exprOf(node);
        for (Distribution family : List.of(
                gamma(bad, 1),
                uniform(0, bad),
                poisson(bad),
                geometric(bad),
                studentT(bad, 0, 1),
                orderedLogistic(0, vec(real(0), bad)),
                zeroInflated(bad, poisson(1)),
                censored(normal(0, bad), 0, 1),
                normal(0, bad).truncated(0, 1),
                mixture(vec(0.5, 0.5), normal(0, 1), normal(0, bad)))) {
            for (Expr formula :
                    List.of(family.logDensity(real(0)), family.logCdf(real(0)), family.logSurvival(real(0)))) {
                assertThat(Evaluator.value(nodeOf(formula), Map.of(node, new double[] {-1})))
                        .as("%s", family)
                        .containsExactly(-INFINITY);
            }
        }
    }
}
