package io.credence.internal.result.expectation;

import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.language.distribution.Law;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.Evaluation;
import io.credence.random.Rng;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** A family's density as a function of x alone. Its arguments are computed once for each stored draw. */
final class Curve {
    private final double[] x;
    private final Evaluation.Cursor cursor;
    private final double[][] arguments;
    private final Routine density;

    Curve(Law law, Shape shape, Draws draws) {
        Node variable = Variable.placeholder("x", shape);
        Node whole = law.logDensity(variable);
        List<Node> fixed = Graphs.freeOf(whole, List.of(variable)).stream()
                .filter(part -> !part.isConstant())
                .toList();
        Map<Node, Node> placeholders = new IdentityHashMap<>();
        Map<Node, double[]> given = new IdentityHashMap<>();
        this.arguments = new double[fixed.size()][];
        for (int k = 0; k < arguments.length; k++) {
            Node placeholder = Variable.placeholder(
                    "argument", fixed.get(k).shape(), fixed.get(k).range());
            arguments[k] = new double[placeholder.size()];
            placeholders.put(fixed.get(k), placeholder);
            given.put(placeholder, arguments[k]);
        }
        this.x = new double[shape.size()];
        given.put(variable, x);
        this.cursor = draws.evaluation(fixed).cursor(Rng.of(0));
        this.density =
                Evaluator.bind(List.of(Graphs.substitute(whole, placeholders).exp()), given, Rng.of(0));
    }

    void moveTo(int draw) {
        Routine computed = cursor.at(draw);
        for (int k = 0; k < arguments.length; k++) {
            System.arraycopy(computed.output(k), 0, arguments[k], 0, arguments[k].length);
        }
    }

    /** Each element's density at a point of its own. The array is reused. */
    double[] at(double[] points) {
        System.arraycopy(points, 0, x, 0, x.length);
        density.run();
        return density.output(0);
    }
}
