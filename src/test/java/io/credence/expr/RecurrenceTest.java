package io.credence.expr;

import static io.credence.expr.Functions.*;
import static io.credence.internal.graph.Numerically.assertClose;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Numerically;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.graph.sequence.LinearRecurrence;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecurrenceTest {
    private final Map<Node, double[]> point = new HashMap<>();

    private Vec unknown(double... values) {
        Node node = Variable.placeholder("p" + point.size(), Shape.vector(values.length));
        point.put(node, values);
        return (Vec) exprOf(node);
    }

    private double[] value(Expr x) {
        return Evaluator.value(nodeOf(x), point);
    }

    /** The same rate, but reading the time, so that even a linear one is solved in steps. */
    private static Vec inSteps(Real time, Vec rate) {
        return rate.times(time.ge(0));
    }

    private void assertGradient(Expr x) {
        Numerically.assertGradient(nodeOf(sum(sin(x))), List.copyOf(point.keySet()), point);
    }

    @Test
    void aVolatilityIsTheSameWhetherTheVarianceOrTheSdIsCarried() {
        Vec p = unknown(0.1, 0.5, 0.3, 0.6);
        Vec y = unknown(1, -2, 0.5, 0.7);
        BinaryOperator<Real> step = (v, x) -> p.at(1)
                .plus(p.at(2).times(square(x.minus(p.at(0)))))
                .plus(p.at(3).times(v));
        Vec variances = scan(real(4), y, step);
        Vec sds = scan(real(2), y, (s, x) -> sqrt(step.apply(square(s), x)));
        assertClose("variances", value(variances), new double[] {3.143, 3.7088, 2.77328, 2.271968}, 1e-12);
        assertClose("sds", value(square(sds)), value(variances), 1e-12);
        assertThat(nodeOf(variances).input(0).op()).isEqualTo(LinearRecurrence.FORWARD);
        assertGradient(sds.plus(variances));
    }

    @Test
    void aStepMayLookUpParametersByItsInput() {
        Vec shocks = unknown(0.3, -0.2, 0.9);
        Vec states = scan(real(1), vec(2, 0, 2, 1), (s, t) -> square(s).times(shocks.at(t)));
        assertClose("states", value(states), new double[] {0.9, 0.243, 0.0531441, -0.2 * 0.0531441 * 0.0531441}, 1e-12);
        assertGradient(states);
    }

    @Test
    void aStepMayIgnoreItsStateOrItsInputOrBoth() {
        Vec p = unknown(2, 3);
        assertThat(value(scan(p.at(0), p, (s, x) -> x))).containsExactly(2, 3);
        assertThat(value(scan(p.at(0), p, (s, x) -> square(s)))).containsExactly(4, 16);
        assertThat(value(scan(real(1), p, (s, x) -> p.at(1)))).containsExactly(3, 3);
        assertGradient(scan(p, mat(p, p), (s, x) -> s)
                .plus(scan(p, mat(p, p), (s, x) -> x))
                .plus(scan(p, mat(p, p), (s, x) -> p)));
    }

    @Test
    void scansNest() {
        Vec p = unknown(0.5, -0.3);
        Vec outer = scan(
                real(1),
                p,
                (s, x) ->
                        sum(scan(s, p, (inner, y) -> inner.times(y).times(inner).plus(x))));
        assertClose("the first state", value(outer.at(0)), new double[] {1.2}, 1e-12);
        assertGradient(outer);
    }

    @Test
    void aJumpInTheStepHidesTheGradient() {
        Vec p = unknown(0.5, 0.7);
        Vec states = scan(real(1), p, (s, x) -> where(s.gt(1.2), real(0), s.plus(x)));
        assertThat(value(states)).containsExactly(1.5, 0);
        assertThat(Gradient.blockedVariables(List.of(nodeOf(states)))).contains(nodeOf(p));
    }

    @Test
    void aStepOfTheWrongLengthIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> scan(vec(1, 2), identity(3), (s, x) -> x))
                .withMessageContaining("a vector of length 3, but the initial state is a vector of length 2");
    }

    @Test
    void anOscillatorIsRightBetweenStepsAndInAnyUnits() {
        double[] times =
                IntStream.rangeClosed(0, 500).mapToDouble(i -> i * 0.04).toArray();
        for (double unit : new double[] {1e-12, 1, 1e12}) {
            Mat states = ode(
                    vec(0, unit),
                    0,
                    times,
                    (t, y) -> inSteps(t, vec(y.at(1), y.at(0).neg())));
            assertClose(
                    "sin",
                    value(states.column(0).div(unit)),
                    Arrays.stream(times).map(Math::sin).toArray(),
                    5e-6);
        }
    }

    @Test
    void aRateMayJumpAndMayStartFromNothing() {
        Mat states = ode(vec(0.0, 0.0), 0, new double[] {0.5, 3}, (t, y) -> vec(t.gt(1), pow(t, 7)));
        assertClose("states", value(states), new double[] {0, 1.0 / 2048, 2, 6561.0 / 8}, 1e-6);
    }

    @Test
    void aBriefPulseIsNotSteppedOver() {
        Vec doses = vec(13.0, 50, 77.7);
        Mat states = ode(
                vec(1.0),
                0,
                new double[] {20, 100},
                (t, y) -> vec(sum(t.ge(doses).times(t.lt(doses.plus(1e-3)))).times(1e3)));
        assertClose("total", value(states), new double[] {2, 4}, 1e-5);
    }

    @Test
    void predatorsAndPreyHaveTheirGradient() {
        Vec p = unknown(0.55, 0.028, 0.8, 0.024);
        Mat states = ode(
                unknown(34, 6),
                0,
                new double[] {1, 1, 5, 20},
                1e-11,
                (t, z) -> vec(
                        p.at(0).minus(p.at(1).times(z.at(1))).times(z.at(0)),
                        p.at(3).times(z.at(0)).minus(p.at(2)).times(z.at(1))));
        assertGradient(log(states));
    }

    @Test
    void aLargeSystemHasItsGradientEvenAtRest() {
        Vec rates = unknown(new Random(1).doubles(18).toArray());
        Vec start = unknown(new double[18]);
        assertGradient(ode(
                start, 1, new double[] {4}, 1e-10, (t, y) -> sin(y).times(rates).times(cos(t))));
    }

    @Test
    void aSystemOfAnyStiffnessHasItsClosedFormAndGradient() {
        double[] times = {1e-3, 0.5, 0.5, 2, 30};
        for (double k = 1; k <= 1e12; k *= 10) {
            double rate = k;
            double[] exact = Arrays.stream(times)
                    .map(t -> (rate * (rate * Math.cos(t) + Math.sin(t)) + Math.exp(-rate * t)) / (rate * rate + 1))
                    .toArray();
            Mat states = ode(vec(1.0), 0, times, (t, y) -> cos(t).minus(y).times(rate));
            assertClose("at the rate " + rate, value(states), exact, 2e-6);
        }
        Vec p = unknown(0.7, 1.3, 0.4);
        assertGradient(ode(unknown(1, 0.2), 0, times, 1e-11, (t, y) -> {
            Real binding =
                    p.at(0).times(square(y.at(0))).minus(p.at(1).times(y.at(1))).times(1e6);
            return vec(binding.neg().plus(1), binding.minus(p.at(2).times(y.at(1))));
        }));
    }

    /** The reference is SciPy's Radau at a relative tolerance of 1e-12. */
    @Test
    void robertsonsReactionsAreRightOverElevenDecades() {
        Mat states = ode(vec(1.0, 0, 0), 0, new double[] {40, 1e11}, (t, y) -> {
            Real slow = y.at(0).times(0.04).minus(y.at(1).times(y.at(2)).times(1e4));
            Real fast = square(y.at(1)).times(3e7);
            return vec(slow.neg(), slow.minus(fast), fast);
        });
        double[] exact = {0.715827069, 9.18553476e-06, 0.284163746, 2.08334015e-08, 8.33336077e-14, 0.999999979};
        assertClose(
                "ratios",
                value(states.div(mat(vec(exact).slice(0, 3), vec(exact).slice(3, 6)))),
                new double[] {1, 1, 1, 1, 1, 1},
                1e-4);
    }

    /** The reference is SciPy's Radau at a relative tolerance of 1e-12. */
    @Test
    void vanDerPolIsStiffAndSuddenInTurn() {
        Mat states = ode(
                vec(2.0, 0),
                0,
                new double[] {3000},
                (t, y) -> vec(
                        y.at(1),
                        square(y.at(0)).neg().plus(1).times(y.at(1)).times(1000).minus(y.at(0))));
        assertClose("position", value(states.column(0)), new double[] {-1.51060694}, 1e-4);
    }

    @Test
    void constantsWithoutASolutionAreRefusedWithTheCause() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ode(vec(1.0), 0, new double[] {2}, (t, y) -> square(y)))
                .withMessageMatching(".*blows up.* near time (1\\.0|0\\.9999).*");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ode(vec(1.0), 0, new double[] {2}, (t, y) -> vec(cos(t.times(1e7)))))
                .withMessageContaining("turns too often");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ode(vec(1.0), 0, new double[] {2, 1}, (t, y) -> y))
                .withMessageContaining("times[1] is 1 and follows 2");
    }

    @Test
    void parametersWithoutASolutionGiveNaNAndACauseToQuote() {
        Vec rate = unknown(1e7);
        Mat states = ode(
                vec(0.0, 1),
                0,
                new double[] {2},
                (t, y) -> inSteps(t, vec(y.at(1), y.at(0).neg()).times(rate.at(0))));
        assertThat(value(states)[0]).isNaN();
        assertThat(Evaluator.failure(List.of(nodeOf(states)), point).orElseThrow())
                .contains("turns too often");
        point.get(nodeOf(rate))[0] = 1;
        assertThat(Evaluator.failure(List.of(nodeOf(states)), point)).isEmpty();
    }
}
