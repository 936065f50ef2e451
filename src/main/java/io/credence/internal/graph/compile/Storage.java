package io.credence.internal.graph.compile;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Variable;
import io.credence.internal.numeric.memory.Heap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Decides which array holds each node's value. Large ones are reused once dead, so that the work stays in cache. */
final class Storage {
    private static final int SMALLEST_REUSED = 64;
    private static final int LARGEST_COPIED = 256;

    private final Map<Node, Integer> lastRead = new IdentityHashMap<>();
    private final Map<Node, Integer> slots = new IdentityHashMap<>();
    private final List<Integer> sizes = new ArrayList<>();
    private final Map<Node, Integer> positions = new IdentityHashMap<>();

    Storage(List<Node> preparation, List<Node> code, List<Node> outputs) {
        List<Node> schedule = new ArrayList<>(preparation);
        schedule.addAll(code);
        for (Node node : schedule) {
            int position = positions.size();
            positions.put(node, position);
            for (Node input : node.inputs()) {
                boolean outlivesRun =
                        position >= preparation.size() && positions.getOrDefault(input, 0) < preparation.size();
                lastRead.put(input, outlivesRun ? Integer.MAX_VALUE : position);
            }
        }
        outputs.forEach(output -> lastRead.put(output, Integer.MAX_VALUE));
        assignSlots(schedule);
    }

    private void assignSlots(List<Node> schedule) {
        Map<Integer, Deque<Integer>> spare = new HashMap<>();
        for (int position = 0; position < schedule.size(); position++) {
            Node node = schedule.get(position);
            if (node.op() instanceof Tiling.Filled) {
                slots.put(node, slot(node.input(0)));
                continue;
            }
            Integer slot =
                    spare.containsKey(node.size()) ? spare.get(node.size()).poll() : null;
            if (slot == null) {
                Heap.requireArray("An expression", node.size());
                slot = sizes.size();
                sizes.add(node.size());
            }
            slots.put(node, slot);
            for (Node input : new LinkedHashSet<>(node.inputs())) {
                if (input.size() >= SMALLEST_REUSED && slots.containsKey(input) && lastRead(input) == position) {
                    spare.computeIfAbsent(input.size(), size -> new ArrayDeque<>())
                            .push(slots.get(input));
                }
            }
        }
    }

    /** Nodes with the same slot share an array. */
    int slot(Node node) {
        return Objects.requireNonNull(slots.get(node));
    }

    private int lastRead(Node node) {
        return lastRead.getOrDefault(node, -1);
    }

    /** True if the node's value is still needed once {@code last} has been computed. */
    boolean isReadAfter(Node node, Node last) {
        return lastRead(node) > positions.getOrDefault(last, -1);
    }

    /**
     * The collector puts a shared array beside one thread's results, and that thread's writes then slow the others'
     * reads.
     */
    private static double[] ownCopyIfSmall(double[] constant) {
        return constant.length <= LARGEST_COPIED ? constant.clone() : constant;
    }

    /** One thread's arrays. Each is made when first asked for, so a scalar that lives in a register has none. */
    Function<Node, double[]> allocate(Map<Node, double[]> given) {
        double[][] arrays = new double[sizes.size()][];
        return node -> {
            Integer slot = slots.get(node);
            if (slot == null) {
                return node.op() instanceof Variable variable
                        ? variable.arrayIn(node, given)
                        : ownCopyIfSmall(node.values());
            }
            if (arrays[slot] == null) {
                arrays[slot] = new double[sizes.get(slot)];
            }
            return arrays[slot];
        };
    }
}
