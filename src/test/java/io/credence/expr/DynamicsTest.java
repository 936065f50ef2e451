package io.credence.expr;

import static io.credence.expr.Functions.*;
import static io.credence.internal.graph.Numerically.assertClose;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Numerically;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

@PropertyDefaults(tries = 30, shrinking = ShrinkingMode.OFF)
class DynamicsTest {
    private static final Levels SUBJECTS = Levels.of("a", "b", "c");

    private final Map<Node, double[]> point = new HashMap<>();

    private record Event(int subject, double time, int state, boolean resets, double size) {}

    /** Moves one subject's state on by a time, in closed form. */
    private interface Exact {
        void advance(double[] own, double time, double[] state);
    }

    private Expr unknown(Shape shape, double... values) {
        Node node = Variable.placeholder("p" + point.size(), shape);
        point.put(node, values);
        return exprOf(node, shape.rank() == 2 && shape.rows() == 3 ? SUBJECTS : null, null);
    }

    private double[] value(Expr x) {
        return Evaluator.value(nodeOf(x), point);
    }

    private static Levels named(IntStream subjects) {
        return Levels.inOrder(subjects.mapToObj(SUBJECTS.labels()::get).toArray(String[]::new));
    }

    private static Vec absorption(Vec y, Vec own) {
        Real absorbed = own.at(0).times(y.at(0));
        return vec(absorbed.neg(), absorbed.minus(own.at(1).times(y.at(1))));
    }

    private static void bateman(double[] own, double time, double[] y) {
        double gap = own[0] - own[1];
        double passed = gap == 0 ? time : -Math.expm1(-gap * time) / gap;
        y[1] = (y[1] + y[0] * own[0] * passed) * Math.exp(-own[1] * time);
        y[0] *= Math.exp(-own[0] * time);
    }

    @Property
    void aLinearSystemIsExact(@ForAll long seed) {
        assertSchedule(seed, (t, y, own) -> absorption(y, own), DynamicsTest::bateman, 1e-11);
    }

    @Property
    void soIsOneThatTurnsAndHasAnInflow(@ForAll long seed) {
        // It circles about (0, own[1]).
        Dynamics.Rate rate =
                (t, y, own) -> vec(y.at(1).minus(own.at(1)), y.at(0).neg()).times(own.at(0));
        Exact turn = (own, time, y) -> {
            double cos = Math.cos(own[0] * time);
            double sin = Math.sin(own[0] * time);
            double first = y[0] * cos + (y[1] - own[1]) * sin;
            y[1] = own[1] + (y[1] - own[1]) * cos - y[0] * sin;
            y[0] = first;
        };
        assertSchedule(seed, rate, turn, 1e-11);
    }

    @Property(tries = 15)
    void aNonlinearSystemHasItsClosedForm(@ForAll long seed) {
        Exact logistic = (own, time, y) -> Arrays.setAll(y, i -> 1 / (1 + (1 / y[i] - 1) * Math.exp(-own[i] * time)));
        assertSchedule(seed, (t, y, own) -> own.times(y).times(y.neg().plus(1)), logistic, 1e-9);
    }

    /** Times are on a coarse grid, so that events and observations often coincide, with each other and the start. */
    private void assertSchedule(long seed, Dynamics.Rate rate, Exact exact, double tolerance) {
        point.clear();
        Random random = new Random(seed);
        double[] own = random.doubles(6, 0.1, 2).toArray();
        own[1] = own[0];
        double[] initial = random.doubles(6, 0.1, 2).toArray();
        boolean fixed = random.nextBoolean();
        Expr start = fixed ? exprOf(Constant.of(Shape.matrix(3, 2), initial)) : unknown(Shape.matrix(3, 2), initial);
        Dynamics system = Dynamics.of(start, -1, (Mat) unknown(Shape.matrix(3, 2), own), 1e-12, rate);
        List<Event> events = new ArrayList<>();
        for (int k = random.nextInt(12); k > 0; k--) {
            Event event = new Event(
                    random.nextInt(3),
                    0.7 * random.nextInt(6) - 1,
                    random.nextInt(2),
                    random.nextBoolean(),
                    random.nextDouble(0.1, 2));
            events.add(event);
            Levels who = named(IntStream.of(event.subject));
            Expr size = fixed ? real(event.size) : unknown(Shape.SCALAR, event.size);
            double[] when = {event.time};
            system = event.resets
                    ? system.resets(event.state, who, when, size)
                    : system.doses(event.state, who, when, size);
        }
        events.sort(Comparator.comparingDouble(Event::time));
        int[] subjects = random.ints(1 + random.nextInt(8), 0, 3).toArray();
        double[] times = random.ints(subjects.length, 0, 7)
                .mapToDouble(step -> 0.7 * step - 1)
                .toArray();
        Mat states = system.at(named(Arrays.stream(subjects)), times);

        for (int row = 0; row < times.length; row++) {
            int first = 2 * subjects[row];
            double[] y = Arrays.copyOfRange(initial, first, first + 2);
            double[] mine = Arrays.copyOfRange(own, first, first + 2);
            double now = -1;
            for (Event event : events) {
                if (event.subject == subjects[row] && event.time <= times[row]) {
                    exact.advance(mine, event.time - now, y);
                    y[event.state] = event.size + (event.resets ? 0 : y[event.state]);
                    now = event.time;
                }
            }
            exact.advance(mine, times[row] - now, y);
            assertClose("row " + row, value(states.row(row)), y, tolerance);
        }
        Numerically.assertGradient(nodeOf(sum(sin(states))), List.copyOf(point.keySet()), point);
    }

    @Example
    void aSlowRateSurvivesBesideAFastOneAndATinyValueKeepsItsDigits() {
        for (double fast = 10; fast <= 1e14; fast *= 100) {
            double[] rates = {fast, 0.3};
            Mat states = ode(vec(1.0, 0), 0, new double[] {0.01, 500}, (t, y) -> absorption(y, vec(rates)));
            for (int row = 0; row < 2; row++) {
                double[] exact = {1, 0};
                bateman(rates, row == 0 ? 0.01 : 500, exact);
                assertClose("at " + fast, value(states.at(row, 1).div(exact[1])), new double[] {1}, 1e-11);
            }
        }
    }

    @Example
    void sharedParametersHaveTheirGradientWithAndWithoutSteps() {
        Vec shared = (Vec) unknown(Shape.vector(2), 0.8, 0.3);
        Mat weights = mat(new double[][] {{1}, {2}, {0.5}});
        for (Dynamics.Rate rate : List.<Dynamics.Rate>of(
                (t, y, own) -> absorption(y, shared),
                (t, y, own) -> absorption(y, shared.times(own.at(0))),
                (t, y, own) -> absorption(tanh(y), shared.times(own.at(0))))) {
            Mat states = Dynamics.of(vec(1.0, 0), 0, weights, 1e-12, rate)
                    .doses(0, SUBJECTS, new double[] {1, 2, 3}, real(2))
                    .at(SUBJECTS, new double[] {4, 3, 9});
            Numerically.assertGradient(nodeOf(sum(sin(states))), List.copyOf(point.keySet()), point);
        }
    }

    @Example
    void aRateMayInterpolateABriefPulse() {
        double[] knots = {13, 13.001, 13.002};
        Mat total = ode(vec(1.0), 0, new double[] {100}, (t, y) -> vec(interpolate(knots, vec(0, 1e3, 0), t)));
        assertClose("the total", value(total), new double[] {2}, 1e-6);
    }

    @Example
    void theMatrixExponentialIsRightInAnyUnits() {
        for (double unit : new double[] {1, 1e9}) {
            Mat turned = matrixExp(mat(new double[][] {{0, 30 * unit}, {-30 / unit, 0}}));
            double[] exact = {Math.cos(30), Math.sin(30), -Math.sin(30), Math.cos(30)};
            assertClose("a rotation", value(turned.div(mat(new double[][] {{1, unit}, {1 / unit, 1}}))), exact, 1e-11);
        }
        assertThat(value(matrixExp(mat(new double[][] {{0, 5}, {0, 0}})))).containsExactly(1, 5, 0, 1);
        assertThat(value(matrixExp(mat(new double[][] {{1e3}})))[0]).isNaN();
    }

    @Example
    void mistakesAreNamed() {
        Mat own = (Mat) unknown(Shape.matrix(3, 2), new double[6]);
        Dynamics system = Dynamics.of(vec(0, 0), 0, own, (t, y, mine) -> absorption(y, mine));
        double[] times = {1, 2, 3};
        Map.<String, Runnable>of(
                        "no group \"d\"", () -> system.at(Levels.of("a", "b", "d"), times),
                        "times[1] is -2", () -> system.at(SUBJECTS, new double[] {1, -2, 3}),
                        "times has 1", () -> system.at(SUBJECTS, new double[] {1}),
                        "indices from 0 to 1", () -> system.doses(2, SUBJECTS, times, real(1)),
                        "there are 3 times", () -> system.resets(0, SUBJECTS, times, vec(1, 2)),
                        "3 subjects", () -> Dynamics.of(identity(2), 0, own, (t, y, mine) -> y),
                        "blows up", () -> ode(vec(1.0), 0, new double[] {1e4}, (t, y) -> y),
                        "square matrix", () -> matrixExp(own),
                        "knots[1] is 1", () -> interpolate(new double[] {1, 1}, vec(0, 1), real(1)),
                        "steps is -1", () -> lag(vec(times), -1))
                .forEach((cause, call) -> assertThatIllegalArgumentException()
                        .isThrownBy(call::run)
                        .withMessageContaining(cause));
    }
}
