package io.credence.distribution;

import io.credence.expr.Functions;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.random.Rng;
import java.util.List;
import java.util.Map;

/** Numbers from a distribution whose arguments are constants. */
final class Calculator {
    private Calculator() {}

    static double logDensity(Distribution distribution, double x) {
        double value = Evaluator.value(
                scalar(distribution).logDensity(Functions.real(x)).node(), Map.of())[0];
        return Double.isNaN(value) ? Double.NEGATIVE_INFINITY : value;
    }

    static double[] sample(Distribution distribution, int n, long seed) {
        Routine routine =
                Evaluator.bind(List.of(scalar(distribution).law().draw(Shape.vector(n))), Map.of(), Rng.of(seed));
        routine.run();
        return routine.output(0);
    }

    private static Checked scalar(Distribution distribution) {
        Checked checked = Checked.of(distribution);
        if (!checked.law().shape().isScalar()) {
            throw new IllegalArgumentException(checked + " describes "
                    + checked.law().shape() + ". To calculate with it, give it single numbers.");
        }
        return checked;
    }
}
