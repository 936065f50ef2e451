package io.credence.internal.result.draws;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.rewrite.ExactLogs;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws.Quantity;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Some expressions, rewritten to read stored quantities wherever they can. */
final class StoredForm {
    private final List<Node> roots;

    /** The quantity that each variable of the roots stands for, if any does. */
    private final Map<Node, Quantity> stored = new LinkedHashMap<>();

    /** @param byNode the quantities by their own expressions */
    StoredForm(List<Node> expressions, List<Quantity> quantities, Map<Node, Quantity> byNode) {
        Map<Node, Quantity> available = byNode;
        if (byNode.keySet().containsAll(Graphs.variables(expressions))) {
            this.roots = expressions;
        } else {
            // Some parameter was not kept, so the expressions must be made of kept ones, however they are spelt.
            List<Node> all = new ArrayList<>(expressions);
            quantities.forEach(quantity -> all.add(nodeOf(quantity.value())));
            List<Node> shared = Graphs.share(all);
            Map<Node, Node> placeholders = new IdentityHashMap<>();
            available = new IdentityHashMap<>();
            for (int i = 0; i < quantities.size(); i++) {
                Node kept = shared.get(expressions.size() + i);
                available.put(
                        placeholders.computeIfAbsent(kept, node -> Variable.placeholder("stored", node.shape())),
                        quantities.get(i));
            }
            this.roots = Graphs.substitute(shared.subList(0, expressions.size()), placeholders);
        }
        for (Node variable : Graphs.variables(roots)) {
            Quantity quantity = available.get(variable);
            if (quantity != null) {
                stored.put(variable, quantity);
            }
        }
    }

    /** Whether they read nothing else. */
    boolean isComplete() {
        return stored.keySet().containsAll(Graphs.variables(roots));
    }

    /** Refuses expressions that read anything else. */
    Evaluation evaluation(int chains, int length) {
        Map<Node, Quantity> sources = new LinkedHashMap<>(stored);
        Map<Node, List<Trace>> traces = new IdentityHashMap<>();
        List<Node> outputs = Graphs.rewrite(overLogs(sources), (old, rebuilt) -> {
            Quantity source = old.op() instanceof Gather ? sources.get(old.input(0)) : null;
            if (source == null || old.size() >= source.traces().size()) {
                return rebuilt;
            }
            Node picked = Variable.placeholder(source.name() + old.op().symbol(), old.shape());
            traces.put(picked, source.picked((Gather) old.op()));
            return picked;
        });
        sources.forEach((variable, quantity) -> traces.put(variable, quantity.traces()));
        Map<Node, List<Trace>> inputs = new LinkedHashMap<>();
        for (Node variable : Graphs.variables(outputs)) {
            List<Trace> drawn = traces.get(variable);
            if (drawn == null) {
                throw new IllegalArgumentException("This posterior holds no draws of " + variable
                        + ". Declare it before build(), and list it in keep(...) if the run uses that.");
            }
            inputs.put(variable, drawn);
        }
        return new Evaluation(outputs, inputs, chains, length);
    }

    /** The roots, reading the logs of those quantities that have them. It adds these to the sources. */
    private List<Node> overLogs(Map<Node, Quantity> sources) {
        Map<Node, Node> values = new IdentityHashMap<>();
        stored.forEach((variable, quantity) -> {
            Draws.Logs logs = quantity.logs();
            if (logs != null) {
                Node held = Variable.placeholder(
                        quantity.name(),
                        variable.shape(),
                        logs.scale().support().range());
                sources.put(held, new Quantity(quantity.name(), quantity.value(), logs.traces()));
                values.put(variable, logs.scale().values(held));
            }
        });
        return values.isEmpty() ? roots : ExactLogs.substitute(roots, values);
    }
}
