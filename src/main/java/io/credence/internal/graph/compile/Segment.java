package io.credence.internal.graph.compile;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Reshape;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Where;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A run of nodes that becomes one generated method: scalars live in locals, and array work calls a kernel. */
final class Segment {
    /** At under 70 bytes a node, this stays below the 8,000 bytes past which HotSpot will not compile a method. */
    private static final int MOST_NODES = 100;

    /** From this much arithmetic on, the cost of a call is small beside it. */
    private static final int LONG_KERNEL = 100;

    private final List<Instruction> instructions = new ArrayList<>();
    private final List<Node> arrays = new ArrayList<>();
    private final List<Node> kernels = new ArrayList<>();
    private final List<Double> constants = new ArrayList<>();
    private final List<Integer> offsets = new ArrayList<>();
    private final Map<Node, Integer> locals = new IdentityHashMap<>();
    private final @Nullable GeneratedClass generated;
    private int localCount;

    private Segment(List<Node> nodes, Storage storage) {
        if (nodes.size() == 1) {
            kernels.add(nodes.get(0));
            generated = null;
            return;
        }
        Set<Node> readByKernels = new HashSet<>();
        nodes.stream().filter(node -> !isInline(node)).forEach(node -> readByKernels.addAll(node.inputs()));
        Node last = nodes.get(nodes.size() - 1);
        for (Node node : nodes) {
            if (!isInline(node)) {
                instructions.add(new Instruction.Call(
                        append(kernels, node), Math.max(node.size(), node.op().work(node)) < LONG_KERNEL));
                continue;
            }
            int local = compute(node);
            locals.put(node, local);
            if (readByKernels.contains(node) || storage.isReadAfter(node, last)) {
                instructions.add(new Instruction.Store(local, append(arrays, node)));
            }
        }
        generated = GeneratedClass.of(instructions);
    }

    static List<Segment> split(List<Node> nodes, Storage storage) {
        List<Segment> segments = new ArrayList<>();
        for (int from = 0; from < nodes.size(); from += MOST_NODES) {
            segments.add(new Segment(nodes.subList(from, Math.min(nodes.size(), from + MOST_NODES)), storage));
        }
        return segments;
    }

    private static boolean isInline(Node node) {
        Op op = node.op();
        return node.isScalar()
                && (op instanceof Unary
                        || op instanceof Binary
                        || op instanceof Where
                        || op instanceof Gather
                        || op instanceof Reshape);
    }

    private int compute(Node node) {
        if (node.op() instanceof Gather gather) {
            return define(new Instruction.LoadElement(
                    append(arrays, node.input(0)),
                    append(offsets, gather.indices().get(0))));
        }
        if (node.op() instanceof Reshape) {
            return define(new Instruction.Load(append(arrays, node.input(0))));
        }
        List<Integer> operands = new ArrayList<>();
        node.inputs().forEach(input -> operands.add(operand(input)));
        return define(new Instruction.Compute((Enum<?>) node.op(), operands));
    }

    private int operand(Node input) {
        if (input.isConstant()) {
            // One field for each use, so that constants that happen to be equal do not change the shape.
            return define(new Instruction.LoadConstant(append(constants, input.value())));
        }
        return locals.computeIfAbsent(input, key -> define(new Instruction.Load(append(arrays, input))));
    }

    private int define(Instruction instruction) {
        instructions.add(instruction);
        return localCount++;
    }

    private static <T> int append(List<T> list, T item) {
        list.add(item);
        return list.size() - 1;
    }

    Runnable bind(Function<Node, double[]> arrayOf, Function<Node, Runnable> kernelOf) {
        Runnable[] bound = kernels.stream().map(kernelOf).toArray(Runnable[]::new);
        if (generated == null) {
            return bound[0];
        }
        return generated.instantiate(
                arrays.stream().map(arrayOf).toArray(double[][]::new),
                bound,
                constants.stream().mapToDouble(Double::doubleValue).toArray(),
                offsets.stream().mapToInt(Integer::intValue).toArray());
    }
}
