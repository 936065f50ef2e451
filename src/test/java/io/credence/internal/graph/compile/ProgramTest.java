package io.credence.internal.graph.compile;

import static io.credence.internal.graph.Numerically.assertClose;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.RandomGraph;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

@PropertyDefaults(tries = 300, shrinking = ShrinkingMode.OFF)
class ProgramTest {
    private static final Tiling.Sizes TINY_TILES = new Tiling.Sizes(0, 8, 16);

    @Property
    void compiledCodeAgreesWithTheEvaluator(@ForAll long seed, @ForAll boolean tiled) {
        RandomGraph graph = RandomGraph.of(seed);
        List<Node> outputs = totalAndGradient(graph);
        Map<Node, double[]> point = graph.point();
        Routine compiled =
                (tiled ? new Program(outputs, node -> true, TINY_TILES) : Program.of(outputs)).bind(point, Rng.of(0));
        for (int round = 0; round < 2; round++) {
            compiled.run();
            assertAgrees(compiled, outputs, point);
            nudge(graph.continuousVariables(), point);
        }
    }

    @Property(tries = 100)
    void spareThreadsChangeNoBit(@ForAll long seed) {
        RandomGraph graph = RandomGraph.of(seed);
        List<Node> outputs = totalAndGradient(graph);
        Program program = new Program(outputs, node -> true, TINY_TILES);
        Map<Node, double[]> point = graph.point();
        Routine alone = program.bind(point, Rng.of(0));
        Routine helped = program.bind(point, Rng.of(0));
        alone.run();
        try (Workers workers = new Workers(3).helping()) {
            workers.forEach(3, round -> {});
            helped.run();
        }
        for (int k = 0; k < outputs.size(); k++) {
            assertThat(Arrays.equals(helped.output(k), alone.output(k))).isTrue();
        }
    }

    @Property
    void aStagedProgramFollowsItsVaryingVariablesAndTheRestOncePrepared(@ForAll long seed, @ForAll boolean tiled) {
        RandomGraph graph = RandomGraph.of(seed);
        List<Node> outputs = totalAndGradient(graph);
        Random random = new Random(seed);
        List<Node> varying = graph.continuousVariables().stream()
                .filter(variable -> random.nextBoolean())
                .toList();
        Map<Node, double[]> point = graph.point();
        Routine compiled = (tiled
                        ? new Program(outputs, varying::contains, TINY_TILES)
                        : Program.staged(outputs, varying))
                .bind(point, Rng.of(0));
        for (int round = 0; round < 2; round++) {
            compiled.prepare();
            compiled.run();
            nudge(varying, point);
            compiled.run();
            assertAgrees(compiled, outputs, point);
            nudge(graph.continuousVariables(), point);
        }
    }

    @Property(tries = 60)
    void aGroupedRegressionPassesOverItsRowsOnce(@ForAll long seed, @ForAll boolean sorted) {
        Random random = new Random(seed);
        int rows = 50 + random.nextInt(40);
        int columns = 2 + random.nextInt(10);
        Node x = Constant.of(
                Shape.matrix(rows, columns),
                random.doubles(rows * columns, -1, 1).toArray());
        Node y = Constant.of(random.doubles(rows).toArray());
        Indices groups = Indices.of(rows, row -> sorted ? row * 6 / rows : random.nextInt(6));
        Node beta = Variable.placeholder("beta", Shape.vector(columns));
        Node effects = Variable.placeholder("effects", Shape.vector(6));
        Node eta = MatrixProduct.of(x, beta).plus(Gather.of(effects.exp(), groups));
        Node total = y.times(eta).sum().minus(Unary.SOFTPLUS.of(eta).sum());
        List<Node> outputs = new ArrayList<>(Gradient.of(total, List.of(beta, effects)));
        outputs.add(total);
        Map<Node, double[]> point = Map.of(
                beta,
                random.doubles(columns).toArray(),
                effects,
                random.doubles(6).toArray());

        List<Node> tiled = Graphs.order(Tiling.of(outputs, node -> true, TINY_TILES));
        assertThat(tiled)
                .filteredOn(
                        node -> node.op() instanceof TileLoop && node.inputs().contains(x))
                .hasSize(1);
        assertThat(tiled).noneMatch(node -> node.size() == rows && !node.isConstant());
        Routine compiled = new Program(outputs, node -> true, TINY_TILES).bind(point, Rng.of(0));
        compiled.run();
        compiled.run();
        assertAgrees(compiled, outputs, point);
    }

    private static List<Node> totalAndGradient(RandomGraph graph) {
        Node total = graph.total();
        List<Node> variables = new ArrayList<>(graph.continuousVariables());
        variables.removeAll(Gradient.blockedVariables(List.of(total)));
        List<Node> outputs = new ArrayList<>(Gradient.of(total, variables));
        outputs.add(total);
        return outputs;
    }

    private static void nudge(List<Node> variables, Map<Node, double[]> point) {
        variables.stream().map(point::get).forEach(array -> Arrays.setAll(array, i -> array[i] + 1e-4));
    }

    private static void assertAgrees(Routine compiled, List<Node> outputs, Map<Node, double[]> point) {
        Routine plain = Evaluator.bind(outputs, point, Rng.of(0));
        plain.run();
        for (int i = 0; i < outputs.size(); i++) {
            assertClose(outputs.get(i), compiled.output(i), plain.output(i), 1e-10);
        }
    }
}
