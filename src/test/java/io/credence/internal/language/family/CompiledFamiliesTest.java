package io.credence.internal.language.family;

import static io.credence.internal.language.expr.Nodes.nodeOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.distribution.Distributions;
import io.credence.expr.Functions;
import io.credence.expr.Vec;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.problem.Problem;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** As a likelihood, with its data folded out and compiled, each family still agrees with its calculator. */
class CompiledFamiliesTest {
    static List<Specimen> specimens() {
        return Specimen.ALL;
    }

    @ParameterizedTest
    @MethodSource("specimens")
    void theFoldedLikelihoodAndItsGradientAreThoseOfTheRows(Specimen specimen) {
        double[] units = {0.55, 0.6, 0.45};
        double[] data = specimen.at(units).sample(300, 1);
        var m = Model.builder();
        Vec v = m.prior("v", Distributions.uniform(0, 1), 3);
        Model model = m.likelihood("y", specimen.maker().of(v.at(0), v.at(1), v.at(2)), data)
                .build();
        Node folded = Problem.of(model).joint().logDensity();
        List<Node> outputs =
                List.of(folded, Gradient.of(folded, List.of(nodeOf(v))).get(0));
        Routine routine = Program.of(outputs).bind(Map.of(nodeOf(v), units.clone()), Rng.of(0));
        routine.run();

        double expected = total(specimen, units, data);
        assertThat(routine.output(0)[0]).isCloseTo(expected, within(1e-8 * Math.abs(expected)));
        for (int i = 0; i < units.length; i++) {
            double[] above = units.clone();
            double[] below = units.clone();
            above[i] += 1e-6;
            below[i] -= 1e-6;
            double slope = (total(specimen, above, data) - total(specimen, below, data)) / 2e-6;
            assertThat(routine.output(1)[i]).isCloseTo(slope, within(1e-4 * (1 + Math.abs(slope))));
        }
    }

    private static double total(Specimen specimen, double[] units, double[] data) {
        return nodeOf(Functions.sum(specimen.at(units).logDensity(Functions.vec(data))))
                .value();
    }
}
