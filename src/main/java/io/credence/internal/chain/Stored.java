package io.credence.internal.chain;

import static io.credence.internal.expr.Nodes.exprOf;
import static io.credence.internal.expr.Nodes.nodeOf;
import static io.credence.internal.expr.Nodes.subscriptOf;

import io.credence.expr.Expr;
import io.credence.internal.compile.Point;
import io.credence.internal.compile.Program;
import io.credence.internal.density.Joint;
import io.credence.internal.diagnostics.Trace;
import io.credence.internal.draws.Draws;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Variable;
import io.credence.internal.model.Declarations;
import io.credence.model.Model;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a run stores: the quantities that it reports and, where those are not all, the log density as well. */
final class Stored {
    private record Named(String name, Expr value, boolean mayBeConstant) {}

    private final List<Named> reported = new ArrayList<>();
    private final List<Named> all = new ArrayList<>();
    private final BitSet mayBeConstant = new BitSet();
    private final Model model;
    private final Program program;
    private int elements;

    Stored(Joint joint, Settings settings) {
        this.model = joint.model();
        Map<Node, String> names = new IdentityHashMap<>();
        model.quantities().forEach((name, value) -> {
            names.putIfAbsent(nodeOf(value), name);
            if (settings.kept().isEmpty()) {
                reported.add(named(name, value));
            }
        });
        settings.precisions().keySet().forEach(value -> Declarations.of(model).requireOwn(value, "precision"));
        if (!settings.kept().isEmpty()) {
            Stream.concat(settings.kept().stream(), settings.precisions().keySet().stream())
                    .distinct()
                    .forEach(value -> {
                        Declarations.of(model).requireOwn(value, "keep");
                        reported.add(named(names.getOrDefault(nodeOf(value), value.toString()), value));
                    });
        }
        all.addAll(reported);
        if (!settings.kept().isEmpty()) {
            all.add(named("the log density", exprOf(joint.logDensity())));
        }
        for (Named quantity : all) {
            int size = nodeOf(quantity.value).size();
            mayBeConstant.set(elements, elements + size, quantity.mayBeConstant);
            elements += size;
        }
        this.program =
                Program.of(all.stream().map(quantity -> nodeOf(quantity.value)).toList());
    }

    /** Only a continuous parameter that can take any value on its own must move. */
    private static Named named(String name, Expr value) {
        Node node = nodeOf(value);
        Range range = node.range();
        return new Named(
                name,
                value,
                !(node.op() instanceof Variable)
                        || range.whole()
                        || node.shape().rank() == 2);
    }

    Model model() {
        return model;
    }

    int elements() {
        return elements;
    }

    boolean mayBeConstant(int element) {
        return mayBeConstant.get(element);
    }

    Recorder recorder(Point point) {
        return new Recorder(program.bind(point), all.size());
    }

    String name(int element) {
        int rest = element;
        for (Named quantity : all) {
            if (rest < nodeOf(quantity.value).size()) {
                return quantity.name + subscriptOf(quantity.value, rest);
            }
            rest -= nodeOf(quantity.value).size();
        }
        throw new IndexOutOfBoundsException(element);
    }

    /** The reported quantities, given a trace for each element. */
    Draws draws(List<Trace> traces) {
        List<Draws.Quantity> quantities = new ArrayList<>();
        int from = 0;
        for (Named quantity : reported) {
            int to = from + nodeOf(quantity.value).size();
            quantities.add(new Draws.Quantity(quantity.name, quantity.value, traces.subList(from, to)));
            from = to;
        }
        return new Draws(quantities);
    }
}
