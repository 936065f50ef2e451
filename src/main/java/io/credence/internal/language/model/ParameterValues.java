package io.credence.internal.language.model;

import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Data;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Variable;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.model.Model;
import io.credence.model.Values;
import io.credence.random.Rng;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Reads parameters from live arrays, and computes any other expression of them once for each point. */
public final class ParameterValues implements Values {
    /** An expression written inside a user's lambda is a new one on each call, so the memory of them is bounded. */
    private static final int MOST_REMEMBERED = 256;

    private static final class Derived {
        final Routine routine;
        long computedAt = -1;

        Derived(Routine routine) {
            this.routine = routine;
        }
    }

    private final Model model;
    private final Node[] nodes;
    private final double[][] arrays;
    private final Map<Node, Derived> derived = new IdentityHashMap<>();
    private long moves;

    /** {@code arrays} holds each parameter's, in the order declared. */
    public ParameterValues(Model model, double[][] arrays) {
        this.model = model;
        this.nodes = Declarations.of(model).priors().stream().map(Prior::node).toArray(Node[]::new);
        this.arrays = arrays;
    }

    /** Call this whenever the arrays have changed. */
    public Values moved() {
        moves++;
        return this;
    }

    @Override
    public double get(Real x) {
        Node node = nodeOf(x);
        return node.op() instanceof Gather element
                ? read(node.input(0))[element.indices().get(0)]
                : read(node)[0];
    }

    @Override
    public double[] get(Vec x) {
        return read(nodeOf(x)).clone();
    }

    @Override
    public double get(Vec x, int index) {
        double[] array = read(nodeOf(x));
        return array[
                index >= 0 && index < array.length
                        ? index
                        : Indices.checked(1, i -> index, array.length, x).get(0)];
    }

    @Override
    public double[][] get(Mat x) {
        return Data.rows(nodeOf(x).shape(), read(nodeOf(x)));
    }

    private double[] read(Node node) {
        return isOwn(node) ? arrays[((Variable) node.op()).index()] : compute(node);
    }

    private boolean isOwn(Node node) {
        return node.op() instanceof Variable variable
                && variable.index() >= 0
                && variable.index() < nodes.length
                && nodes[variable.index()] == node;
    }

    private double[] compute(Node node) {
        Derived known = derived.get(node);
        if (known == null) {
            Declarations.of(model).requireOwn(exprOf(node), "values.get");
            if (derived.size() == MOST_REMEMBERED) {
                derived.clear();
            }
            Map<Node, double[]> given = new IdentityHashMap<>();
            Graphs.variables(List.of(node)).stream()
                    .filter(this::isOwn)
                    .forEach(variable -> given.put(variable, read(variable)));
            known = new Derived(Evaluator.bind(List.of(node), given, Rng.of(0)));
            derived.put(node, known);
        }
        if (known.computedAt != moves) {
            known.routine.run();
            known.computedAt = moves;
        }
        return known.routine.output(0);
    }
}
