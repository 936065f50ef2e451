package io.credence.internal.graph;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies a function to a few values before they are spread over many rows: exp(a[group]) is exp(a)[group]. */
final class Hoisting {
    private Hoisting() {}

    static @Nullable Node beforeSelection(Pointwise op, List<Node> inputs) {
        if (op instanceof Binary binary && (binary == Binary.GUARD || binary.isComparison())) {
            return null; // These must stay outermost, where ranges can prove them and guards be split off.
        }
        Node spread = null;
        for (Node input : inputs) {
            if (!input.isScalar()) {
                spread = spread == null ? input : spread;
                if (!spreads(input) || !alike(spread, input)) {
                    return null;
                }
            }
        }
        if (spread == null) {
            return null;
        }
        List<Node> hoisted = new ArrayList<>(spread.inputs());
        for (int i = 0; i < hoisted.size(); i++) {
            if (spread.op().role(i) == Role.SELECTED) {
                int selected = i;
                hoisted.set(
                        i,
                        op.apply(inputs.stream()
                                .map(x -> x.isScalar() ? x : x.input(selected))
                                .toList()));
            }
        }
        return spread.op().apply(hoisted);
    }

    private static boolean spreads(Node node) {
        if (node.op() == Where.WHERE) {
            return node.input(1).isScalar() && node.input(2).isScalar();
        }
        // A lookup out of range is NaN, which a comparison or a choice hoisted above it would no longer see.
        boolean selects = node.op() instanceof Gather || (node.op() == Lookup.LOOKUP && Lookup.isSafe(node));
        return selects && node.input(0).size() < node.size();
    }

    private static boolean alike(Node a, Node b) {
        if (!a.op().equals(b.op())) {
            return false;
        }
        for (int i = 0; i < a.inputs().size(); i++) {
            boolean selected = a.op().role(i) == Role.SELECTED;
            if (selected ? !a.input(i).shape().equals(b.input(i).shape()) : a.input(i) != b.input(i)) {
                return false;
            }
        }
        return true;
    }
}
