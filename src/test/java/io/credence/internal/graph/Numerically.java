package io.credence.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;

import io.credence.internal.graph.rewrite.Gradient;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Numerical references for graphs. */
public final class Numerically {
    private static final double STEP = 1e-5;

    private Numerically() {}

    /** Each element agrees to this share of its size, or of 1 if that is larger. */
    public static void assertClose(Object what, double[] actual, double[] expected, double tolerance) {
        assertThat(actual.length).as("length of %s", what).isEqualTo(expected.length);
        for (int i = 0; i < actual.length; i++) {
            double allowed = tolerance * Math.max(1, Double.isFinite(expected[i]) ? Math.abs(expected[i]) : 0);
            if (actual[i] != expected[i] && !(Math.abs(actual[i] - expected[i]) <= allowed)) {
                throw new AssertionError("Element " + i + " of " + what + " is " + actual[i] + ", not " + expected[i]);
            }
        }
    }

    /** Row j holds the derivative of each output in element j of the variable, by five-point differences. */
    public static double[][] slopes(Node output, Node variable, Map<Node, double[]> point) {
        Routine routine = Evaluator.bind(List.of(output), point, Rng.of(0));
        double[] x = point.get(variable);
        double[][] slopes = new double[x.length][output.size()];
        for (int j = 0; j < x.length; j++) {
            double centre = x[j];
            for (int k : new int[] {-2, -1, 1, 2}) {
                x[j] = centre + k * STEP;
                routine.run();
                double weight = (Math.abs(k) == 1 ? 8 * k : -k / 2) / (12 * STEP);
                for (int i = 0; i < output.size(); i++) {
                    slopes[j][i] += weight * routine.output(0)[i];
                }
            }
            x[j] = centre;
        }
        return slopes;
    }

    /** The gradient of a number in each variable agrees with finite differences. */
    public static void assertGradient(Node scalar, List<Node> variables, Map<Node, double[]> point) {
        Routine gradient = Evaluator.bind(Gradient.of(scalar, variables), point, Rng.of(0));
        gradient.run();
        for (int k = 0; k < variables.size(); k++) {
            double[] expected = Arrays.stream(slopes(scalar, variables.get(k), point))
                    .mapToDouble(row -> row[0])
                    .toArray();
            assertClose("the gradient in " + variables.get(k), gradient.output(k), expected, 1e-5);
        }
    }
}
