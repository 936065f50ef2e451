package io.credence.internal.problem.density;

import static io.credence.distribution.Distributions.normal;
import static io.credence.expr.Functions.*;
import static io.credence.internal.graph.Numerically.assertClose;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.expr.Expr;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.RandomGraph;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Scope;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.fold.Folding;
import io.credence.internal.problem.fold.Term;
import io.credence.model.Model;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

@PropertyDefaults(tries = 150, shrinking = ShrinkingMode.OFF)
class FoldingTest {
    @Property
    void foldingKeepsTheSumOfAnyGraph(@ForAll long seed) {
        RandomGraph graph = RandomGraph.of(seed);
        for (RandomGraph.Known known : graph.known()) {
            double[] expected = {Arrays.stream(known.value()).sum()};
            assertClose(known.node(), Evaluator.value(folded(known.node()), graph.point()), expected, 1e-9);
        }
        assertKept(graph.total(), graph.point(), 1e-9);
    }

    @Property
    void foldingKeepsTheGradientOfAnyGraph(@ForAll long seed) {
        RandomGraph graph = RandomGraph.of(seed);
        List<Node> variables = new ArrayList<>(graph.continuousVariables());
        variables.removeAll(Gradient.blockedVariables(List.of(graph.total())));
        assertClose(
                graph.total(),
                Evaluator.value(Concat.of(Gradient.of(folded(graph.total()), variables)), graph.point()),
                Evaluator.value(Concat.of(Gradient.of(graph.total(), variables)), graph.point()),
                1e-8);
    }

    @Property
    void foldingKeepsTheDensityOfARegression(@ForAll long seed, @ForAll boolean farFromZero) {
        Regression regression = new Regression(seed, farFromZero ? 1e9 : 0);
        // Near 1e9 a residual is known only to 1e-7, in the unfolded sum too.
        assertKept(regression.normalLogDensity(), regression.point, farFromZero ? 1e-5 : 1e-9);
    }

    @Property
    void foldingKeepsTheDensityOfCountsAndOfAChangePoint(@ForAll long seed) {
        Regression regression = new Regression(seed, 0);
        assertKept(regression.poissonLogDensity(regression.predictor()), regression.point, 1e-9);
        assertKept(regression.poissonLogDensity(regression.changePoint()), regression.point, 1e-9);
    }

    @Example
    void aFoldedRegressionCostsTheSameForAnyNumberOfRows() {
        assertThat(costOfRegression(20_000)).isEqualTo(costOfRegression(100));
    }

    private static double costOfRegression(int rows) {
        Random random = new Random(1);
        var m = Model.builder();
        Vec mean = m.prior("a", normal(0, 1), 5)
                .at(IntStream.range(0, rows).map(i -> i % 5).toArray())
                .plus(m.prior("b", normal(0, 1)).times(random.doubles(rows).toArray()));
        m.likelihood(
                "y",
                normal(mean, exp(m.prior("s", normal(0, 1)))),
                random.doubles(rows).toArray());
        return Program.cost(List.of(Problem.of(m.build()).joint().logDensity()));
    }

    private static Node folded(Node logDensity) {
        return Term.total(Folding.of(List.of(logDensity)));
    }

    private static void assertKept(Node logDensity, Map<Node, double[]> point, double tolerance) {
        assertClose(
                logDensity,
                Evaluator.value(folded(logDensity), point),
                Evaluator.value(logDensity.sum(), point),
                tolerance);
    }

    /** Shared, grouped and crossed effects, with empty groups, repeated and constant columns, and weights of 0. */
    private static final class Regression {
        final Map<Node, double[]> point = new HashMap<>();
        private final Scope scope = new Scope(null);
        private final Random random;
        private final double level;
        private final int rows;
        private final int[][] groupings;

        Regression(long seed, double level) {
            this.random = new Random(new SplittableRandom(seed).nextLong());
            this.level = level;
            this.rows = new int[] {0, 1, 2, 5, 30, 200}[random.nextInt(6)];
            this.groupings = new int[][] {
                random.ints(rows, 0, 3).toArray(), random.ints(rows, 1, 4).toArray()
            };
        }

        private Expr parameter(Shape shape, Range range, double[] value) {
            Node node = Variable.parameter("p" + point.size(), shape, range, scope, point.size());
            point.put(node, value);
            return exprOf(node);
        }

        private Vec coefficients(int count, boolean positive) {
            return (Vec) parameter(
                    Shape.vector(count),
                    positive ? Range.NON_NEGATIVE : Range.ANY,
                    random.doubles(count, positive ? 0.5 : -1, 1).toArray());
        }

        private Vec byGroup(boolean positive) {
            return coefficients(4, positive).at(groupings[random.nextInt(2)]);
        }

        private double[] column() {
            return switch (random.nextInt(4)) {
                case 0 -> random.ints(rows, 0, 2).asDoubleStream().toArray();
                case 1 -> Arrays.stream(groupings[0]).asDoubleStream().toArray();
                case 2 -> DoubleStream.generate(() -> 1).limit(rows).toArray();
                default -> random.doubles(rows, -2, 2).toArray();
            };
        }

        private Vec design() {
            Vec repeated = vec(column());
            return mat(repeated, vec(column()), random.nextBoolean() ? repeated : vec(column()))
                    .transpose()
                    .dot(coefficients(3, false));
        }

        Expr predictor() {
            Expr sum = coefficients(1, false).at(0).plus(level);
            for (int terms = random.nextInt(4); terms > 0; terms--) {
                Expr term =
                        switch (random.nextInt(7)) {
                            case 0 -> coefficients(1, false).at(0).times(column());
                            case 1 -> byGroup(false);
                            case 2 -> byGroup(false).times(column());
                            case 3 -> byGroup(false).times(coefficients(1, true).at(0));
                            case 4 -> design().times(column());
                            case 5 -> vec(column());
                            default -> design();
                        };
                sum = random.nextBoolean() ? sum.plus(term) : sum.minus(term);
            }
            return sum;
        }

        Expr changePoint() {
            Expr switchover =
                    parameter(Shape.SCALAR, new Range(0, rows, true), new double[] {random.nextInt(rows + 1)});
            Vec rates = coefficients(2, false);
            return where(switchover.gt(vec(IntStream.range(0, rows).toArray())), rates.at(0), rates.at(1));
        }

        private Node weighted(Expr logDensity) {
            return nodeOf((random.nextBoolean() ? logDensity : logDensity.times(column())));
        }

        Node normalLogDensity() {
            Real shared = coefficients(1, true).at(0);
            Expr sd =
                    switch (random.nextInt(5)) {
                        case 0 -> byGroup(true);
                        case 1 -> shared.times(random.doubles(rows, 0.5, 2).toArray());
                        case 2 -> pow(byGroup(true).times(shared), -0.5);
                        case 3 -> exp(byGroup(false).plus(shared));
                        default -> shared;
                    };
            return weighted(normal(predictor(), sd)
                    .logDensity(vec(random.doubles(rows, level - 3, level + 3).toArray())));
        }

        Node poissonLogDensity(Expr logRate) {
            Expr rate =
                    exp(logRate).times(random.ints(rows, 1, 3).asDoubleStream().toArray());
            return weighted(xlogy(vec(random.ints(rows, 0, 3).toArray()), rate).minus(rate));
        }
    }
}
