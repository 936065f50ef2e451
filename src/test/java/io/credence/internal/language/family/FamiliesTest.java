package io.credence.internal.language.family;

import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.distribution.Distribution;
import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.expr.Vec;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.language.distribution.Law;
import io.credence.random.Rng;
import io.credence.testing.DistributionChecker;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.assertj.core.api.SoftAssertions;

class FamiliesTest {
    @Provide
    Arbitrary<double[]> units() {
        return Arbitraries.longs()
                .map(seed -> Rng.of(seed).doubles(3, 0.02, 0.98).toArray());
    }

    /** About 150 checks, each with a false-alarm rate of 1e-6. */
    @Property(tries = 3, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void everyFamilyPassesTheChecker(@ForAll("units") double[] units, @ForAll long seed) {
        SoftAssertions.assertSoftly(softly -> Specimen.ALL.forEach(
                specimen -> softly.check(() -> DistributionChecker.check(specimen.at(units), seed))));
    }

    @Property(tries = 4, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void gradientsMatchFiniteDifferences(@ForAll("units") double[] units) {
        SoftAssertions.assertSoftly(softly -> {
            for (Specimen specimen : Specimen.ALL) {
                for (double p : new double[] {0.05, 0.45, 0.9}) {
                    softly.check(() -> checkGradient(specimen, units, p, "logDensity", Distribution::logDensity));
                    softly.check(() -> checkGradient(specimen, units, p, "logCdf", Distribution::logCdf));
                    softly.check(() -> checkGradient(specimen, units, p, "logSurvival", Distribution::logSurvival));
                }
            }
        });
    }

    private static void checkGradient(
            Specimen specimen, double[] units, double p, String label, BiFunction<Distribution, Expr, Expr> formula) {
        Distribution fixed = specimen.at(units);
        Law law = new Law(fixed);
        double x = fixed.quantile(p);
        Range range = law.constraint().range();
        double room = Math.min(x - range.lower(), range.upper() - x);
        boolean movesX = !range.whole() && !law.hasAtoms();
        if (movesX && room < 1e-2 * Math.abs(x)) {
            return; // a difference would step over a bound that moves with the arguments
        }
        Node variable = Variable.placeholder("v", Shape.vector(4));
        Vec v = (Vec) exprOf(variable);
        Expr point = movesX ? v.at(3).times(x) : Functions.real(x);
        Node value = nodeOf(formula.apply(specimen.maker().of(v.at(0), v.at(1), v.at(2)), point));
        double[] at = {units[0], units[1], units[2], 1};
        Map<Node, double[]> given = Map.of(variable, at);
        if (Evaluator.value(value, given)[0] == Double.NEGATIVE_INFINITY) {
            assertThat(x)
                    .as("%s of %s is -Infinity only at the upper bound", label, fixed)
                    .isEqualTo(range.upper());
            return;
        }
        assertThat(Gradient.blockedVariables(List.of(value)))
                .as("what blocks the gradient of %s of %s", label, fixed)
                .isEmpty();
        double[] gradient =
                Evaluator.value(Gradient.of(value, List.of(variable)).get(0), given);
        for (int i = 0; i < at.length; i++) {
            double centre = at[i];
            double step = 1e-6;
            at[i] = centre + step;
            double above = Evaluator.value(value, given)[0];
            at[i] = centre - step;
            double expected = (above - Evaluator.value(value, given)[0]) / (2 * step);
            at[i] = centre;
            assertThat(gradient[i])
                    .as("slope %d of %s of %s at %s", i, label, fixed, x)
                    .isCloseTo(expected, within(1e-4 * (1 + Math.abs(expected))));
        }
    }
}
