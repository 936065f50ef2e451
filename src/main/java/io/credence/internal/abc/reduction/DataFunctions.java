package io.credence.internal.abc.reduction;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.problem.stacking.Loop;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** Lays the functions of the data that statistics need end to end, so that each of their elements has an index. */
final class DataFunctions {
    private record Function(Map<Node, Double> powers, int size) {}

    private final Map<Function, Integer> offsets = new HashMap<>();
    private final NavigableMap<Integer, Function> byOffset = new TreeMap<>();
    private int size;

    /** The index of this function's first element. */
    int offset(Map<Node, Double> powers, int elements) {
        return offsets.computeIfAbsent(new Function(powers, elements), added -> {
            byOffset.put(size, added);
            size += elements;
            return size - elements;
        });
    }

    /** The index of the feature whose square this one is; −1 if it is no square. */
    int rootOf(int index) {
        Map.Entry<Integer, Function> entry = Objects.requireNonNull(byOffset.floorEntry(index));
        Map<Node, Double> powers = entry.getValue().powers;
        if (powers.size() != 1 || !powers.containsValue(2.0)) {
            return -1;
        }
        return offset(Map.of(powers.keySet().iterator().next(), 1.0), entry.getValue().size) + index - entry.getKey();
    }

    Node joined() {
        return Loop.joined(List.copyOf(byOffset.values()), function -> List.of(), DataFunctions::formula, node -> node);
    }

    private static Node formula(Function function) {
        Node product = function.powers.entrySet().stream()
                .map(power -> power.getKey().pow(power.getValue()))
                .reduce(Node::weigh)
                .orElseThrow();
        return product.isScalar() ? product.broadcast(Shape.vector(function.size)) : product;
    }
}
