package io.credence.internal.graph;

import static io.credence.internal.graph.Numerically.assertClose;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.internal.graph.rewrite.Gradient;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

@PropertyDefaults(tries = 150, shrinking = ShrinkingMode.OFF)
class GraphPropertiesTest {
    @Property
    void rewrittenNodesAgreeWithPlainArithmetic(@ForAll long seed) {
        RandomGraph graph = RandomGraph.of(seed);
        Routine routine = evaluated(graph.outputs(), graph);
        for (int i = 0; i < graph.known().size(); i++) {
            assertClose(
                    graph.outputs().get(i),
                    routine.output(i),
                    graph.known().get(i).value(),
                    1e-9);
        }
    }

    @Property
    void gradientsAgreeWithFiniteDifferences(@ForAll long seed) {
        RandomGraph graph = RandomGraph.of(seed);
        Node total = graph.total();
        List<Node> variables = new ArrayList<>(graph.continuousVariables());
        variables.removeAll(Gradient.blockedVariables(List.of(total)));
        Numerically.assertGradient(total, variables, graph.point());
    }

    @Property
    void valuesLieInTheirRanges(@ForAll long seed) {
        forEachOperation(seed, (node, inputs) -> {
            Range range = node.range();
            for (double value : run(node, inputs)) {
                boolean inside = value >= range.lower() - 1e-12 && value <= range.upper() + 1e-12;
                assertThat(Double.isNaN(value) || (inside && (!range.whole() || value == Math.rint(value))))
                        .as(() -> node + " is " + value + ", outside " + range)
                        .isTrue();
            }
        });
    }

    @Property
    void anElementMovesOnlyTheResultsThatAreSaidToReadIt(@ForAll long seed) {
        forEachOperation(seed, (node, inputs) -> {
            double[] before = run(node, inputs);
            for (int input = 0; input < inputs.length; input++) {
                int[][] reads = node.op().reads(node, input);
                for (int j = 0; reads != null && !node.input(input).isConstant() && j < inputs[input].length; j++) {
                    double[][] moved = inputs.clone();
                    moved[input] = inputs[input].clone();
                    moved[input][j] += 1;
                    requireRead(node, reads, j, before, run(node, moved));
                }
            }
        });
    }

    private static void requireRead(Node node, int[][] reads, int element, double[] before, double[] after) {
        int[] moved = IntStream.range(0, before.length)
                .filter(i -> Double.compare(before[i], after[i]) != 0)
                .toArray();
        for (int i : moved) {
            assertThat(Arrays.stream(reads).anyMatch(read -> read[i] == element))
                    .as("element %d of %s reads element %d", i, node, element)
                    .isTrue();
        }
    }

    @Property
    void rolesHoldUnderPerturbation(@ForAll long seed) {
        Random random = new Random(seed);
        forEachOperation(seed, (node, inputs) -> {
            Op op = node.op();
            if (Arrays.stream(inputs).flatMapToDouble(Arrays::stream).anyMatch(Double::isNaN)) {
                return;
            }
            requireLinear(node, inputs, i -> op.role(i) == Role.ADDEND, random);
            IntStream.range(0, inputs.length)
                    .filter(i -> op.role(i) == Role.FACTOR && !node.input(i).isConstant())
                    .forEach(factor -> requireLinear(node, inputs, i -> i == factor, random));
            if (IntStream.range(0, inputs.length).anyMatch(i -> op.role(i) == Role.SELECTED)) {
                double[][] cosines =
                        replaced(inputs, i -> op.role(i) == Role.SELECTED, (i, j) -> Math.cos(inputs[i][j]));
                assertClose(
                        node,
                        run(node, cosines),
                        Arrays.stream(run(node, inputs)).map(Math::cos).toArray(),
                        0);
            }
        });
    }

    private static void requireLinear(Node node, double[][] inputs, IntPredicate linear, Random random) {
        if (IntStream.range(0, inputs.length).noneMatch(linear)) {
            return;
        }
        double[][] others = replaced(inputs, linear, (i, j) -> random.nextGaussian());
        double[] first = run(node, inputs);
        double[] second = run(node, others);
        double[] mixed = run(node, replaced(inputs, linear, (i, j) -> 2 * inputs[i][j] - 3 * others[i][j]));
        assertClose(
                node,
                mixed,
                IntStream.range(0, first.length)
                        .mapToDouble(i -> 2 * first[i] - 3 * second[i])
                        .toArray(),
                1e-9);
    }

    private static double[][] replaced(
            double[][] inputs, IntPredicate which, ToDoubleBiFunction<Integer, Integer> element) {
        return IntStream.range(0, inputs.length)
                .mapToObj(i -> which.test(i)
                        ? IntStream.range(0, inputs[i].length)
                                .mapToDouble(j -> element.applyAsDouble(i, j))
                                .toArray()
                        : inputs[i])
                .toArray(double[][]::new);
    }

    @Example
    void theGeneratorReachesEveryPrimitive() {
        Set<String> seen = new HashSet<>();
        for (long seed = 0; seed < 400; seed++) {
            Graphs.order(RandomGraph.of(seed).outputs())
                    .forEach(node -> seen.add(
                            node.op() instanceof Enum<?> op
                                    ? op.name()
                                    : node.op().getClass().getSimpleName()));
        }
        assertThat(seen)
                .containsAll(Stream.<Enum<?>>concat(Stream.of(Unary.values()), Stream.of(Binary.values()))
                        .map(Enum::name)
                        .toList())
                .contains(
                        "Broadcast",
                        "CONCAT",
                        "Gather",
                        "LOOKUP",
                        "PRODUCT",
                        "Reshape",
                        "SHIFT",
                        "Scatter",
                        "SUM",
                        "WHERE")
                .contains(
                        "FACTOR",
                        "LOWER",
                        "TRANSPOSED",
                        "SOLVE",
                        "LOG_DETERMINANT",
                        "NumberScan",
                        "RowScan",
                        "Ode",
                        "LinearFlow",
                        "BRACKET",
                        "MarkovFilter");
    }

    private static Routine evaluated(List<Node> outputs, RandomGraph graph) {
        Routine routine = Evaluator.bind(outputs, graph.point(), Rng.of(0));
        routine.run();
        return routine;
    }

    private static void forEachOperation(long seed, BiConsumer<Node, double[][]> check) {
        RandomGraph graph = RandomGraph.of(seed);
        List<Node> order = Graphs.order(graph.outputs());
        Routine routine = evaluated(order, graph);
        for (Node node : order) {
            if (!node.inputs().isEmpty()) {
                check.accept(
                        node,
                        node.inputs().stream()
                                .map(input -> routine.output(order.indexOf(input)))
                                .toArray(double[][]::new));
            }
        }
    }

    /** The output starts as NaN, since a kernel may be handed an array that another has used. */
    private static double[] run(Node node, double[][] inputs) {
        double[] out = new double[node.size()];
        Arrays.fill(out, Double.NaN);
        node.op()
                .bind(new Binding(node, inputs, out, Rng.of(0), Evaluator::bind))
                .run();
        return out;
    }
}
