package io.credence.internal.compile;

import static io.credence.internal.graph.Numerically.assertClose;

import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.RandomGraph;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.rewrite.Gradient;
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

@PropertyDefaults(tries = 150, shrinking = ShrinkingMode.OFF)
class ProgramTest {
    @Property
    void compiledCodeAgreesWithTheEvaluator(@ForAll long seed) {
        RandomGraph graph = RandomGraph.of(seed);
        List<Node> outputs = totalAndGradient(graph);
        Map<Node, double[]> point = graph.point();
        Routine compiled = Program.of(outputs).bind(point, Rng.of(0));
        for (int round = 0; round < 2; round++) {
            compiled.run();
            assertAgrees(compiled, outputs, point);
            nudge(graph.continuousVariables(), point);
        }
    }

    @Property
    void aStagedProgramFollowsItsVaryingVariablesAndTheRestOncePrepared(@ForAll long seed) {
        RandomGraph graph = RandomGraph.of(seed);
        List<Node> outputs = totalAndGradient(graph);
        Random random = new Random(seed);
        List<Node> varying = graph.continuousVariables().stream()
                .filter(variable -> random.nextBoolean())
                .toList();
        Map<Node, double[]> point = graph.point();
        Routine compiled = Program.staged(outputs, varying).bind(point, Rng.of(0));
        for (int round = 0; round < 2; round++) {
            compiled.prepare();
            compiled.run();
            nudge(varying, point);
            compiled.run();
            assertAgrees(compiled, outputs, point);
            nudge(graph.continuousVariables(), point);
        }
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
