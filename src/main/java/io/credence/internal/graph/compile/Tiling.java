package io.credence.internal.graph.compile;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Range;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Puts each chain of operations on the same long rows into a {@link TileLoop}. Its data are then read from memory once,
 * and the values between its ends never exist in full.
 */
final class Tiling {
    /**
     * @param untiled the most numbers that an operation may read without being tiled
     * @param height the most rows in a tile
     * @param area the most numbers in a tile of a matrix
     */
    record Sizes(int untiled, int height, int area) {
        /** A tile's arrays, and its part of a matrix, fit a core's own caches. */
        static final Sizes FOR_CACHES = new Sizes(1 << 15, 1 << 11, 1 << 16);
    }

    /** An array for a loop to fill. */
    private enum Blank implements Op {
        BLANK;

        @Override
        public Node apply(List<Node> inputs) {
            throw new IllegalStateException("A blank has no inputs");
        }

        @Override
        public Runnable bind(Binding binding) {
            return () -> {};
        }

        @Override
        public String symbol() {
            return "blank";
        }
    }

    /** Its first input, a blank, once its second, a loop, has run. {@link Storage} gives it the blank's own array. */
    record Filled(Range known) implements Op {
        @Override
        public Node apply(List<Node> inputs) {
            return new Node(this, inputs.get(0).shape(), inputs);
        }

        @Override
        public Runnable bind(Binding binding) {
            return () -> {};
        }

        @Override
        public Range range(List<Node> inputs) {
            return known;
        }

        @Override
        public String symbol() {
            return "filled";
        }
    }

    /** The rows of a tile come in fours, as the kernels of a matrix take them. */
    private static final int ROWS_TOGETHER = 4;

    private final Sizes sizes;
    private final Set<Node> varying;
    /** How many loops must end, one after another, before a node can be computed. */
    private final Map<Node, Integer> stages = new IdentityHashMap<>();
    /** Links that lead from the nodes of one chain to the same node. */
    private final Map<Node, Node> links = new IdentityHashMap<>();

    private final Set<Node> readWhole = new HashSet<>();
    private final Map<Node, Node> images = new IdentityHashMap<>();

    private Tiling(Sizes sizes, Set<Node> varying) {
        this.sizes = sizes;
        this.varying = varying;
    }

    /** What reads a node that {@code changes} is kept apart from what does not. */
    static List<Node> of(List<Node> roots, Predicate<Node> changes, Sizes sizes) {
        List<Node> order = Graphs.order(roots);
        for (Node node : order) {
            if (node.size() > sizes.untiled) {
                return new Tiling(sizes, Graphs.dependents(order, changes)).rewrite(roots, order);
            }
        }
        return roots;
    }

    private List<Node> rewrite(List<Node> roots, List<Node> order) {
        assignStages(order);
        order.forEach(this::link);
        readWhole.addAll(roots);
        Map<Node, List<Node>> chains = new LinkedHashMap<>();
        for (Node node : order) {
            chains.computeIfAbsent(chainOf(node), key -> new ArrayList<>()).add(node);
            node.inputs().stream()
                    .filter(input -> chainOf(input) != chainOf(node))
                    .forEach(readWhole::add);
        }
        // Within a stage, a chain may read what is not rowwise, but never the other way round.
        chains.values().stream()
                .sorted(Comparator.comparingInt(chain -> 2 * stage(chain.get(0)) + (isRowwise(chain.get(0)) ? 1 : 0)))
                .forEach(this::rebuild);
        return Graphs.imagesOf(roots, images);
    }

    /** Gives each node its earliest stage, and then puts off the making of rows until they are read. */
    private void assignStages(List<Node> order) {
        for (Node node : order) {
            for (int i = 0; i < node.inputs().size(); i++) {
                stages.merge(node, stage(node.input(i)) + loopsBetween(node, i), Math::max);
            }
        }
        Map<Node, Integer> latest = new IdentityHashMap<>();
        for (int position = order.size() - 1; position >= 0; position--) {
            Node node = order.get(position);
            if (makesRows(node)) {
                stages.put(node, latest.getOrDefault(node, stage(node)));
            }
            for (int i = 0; i < node.inputs().size(); i++) {
                latest.merge(node.input(i), stage(node) - loopsBetween(node, i), Math::min);
            }
        }
    }

    private int loopsBetween(Node node, int input) {
        return isRowwise(node.input(input)) && !takesTiles(node, input) ? 1 : 0;
    }

    private void link(Node node) {
        for (int i = 0; i < node.inputs().size(); i++) {
            Node input = node.input(i);
            if (takesTiles(node, i) && stage(input) == stage(node) && chainOf(input) != chainOf(node)) {
                links.put(chainOf(node), chainOf(input));
            }
        }
    }

    private static boolean makesRows(Node node) {
        return isRowwise(node) && !RowWork.of(node).accumulates();
    }

    private static boolean isRowwise(Node node) {
        return RowWork.of(node).rows(node) > ROWS_TOGETHER;
    }

    /** True if each tile of the input can go straight to the node. */
    private boolean takesTiles(Node node, int index) {
        Node input = node.input(index);
        return makesRows(input)
                && RowWork.of(node).readsRowsOf(node, index)
                && varying.contains(input) == varying.contains(node);
    }

    private int stage(Node node) {
        return stages.getOrDefault(node, 0);
    }

    private Node chainOf(Node node) {
        Node end = node;
        for (Node next = links.get(end); next != null; next = links.get(end)) {
            end = next;
        }
        if (end != node) {
            links.put(node, end);
        }
        return end;
    }

    private void rebuild(List<Node> chain) {
        int rows = RowWork.of(chain.get(0)).rows(chain.get(0));
        int width = chain.stream()
                .mapToInt(node -> RowWork.of(node).width(node))
                .max()
                .orElseThrow();
        int height = Math.max(ROWS_TOGETHER, Math.min(sizes.height, Integer.highestOneBit(sizes.area / width)));
        if (chain.size() > 1 && rows > height && (long) rows * width > sizes.untiled) {
            loop(chain, rows, height);
            return;
        }
        for (Node node : chain) {
            List<Node> inputs = Graphs.imagesOf(node.inputs(), images);
            images.put(node, inputs.equals(node.inputs()) ? node : new Node(node.op(), node.shape(), inputs));
        }
    }

    private void loop(List<Node> chain, int rows, int height) {
        List<Node> read = chain.stream()
                .flatMap(node -> node.inputs().stream())
                .filter(input -> chainOf(input) != chainOf(chain.get(0)))
                .distinct()
                .toList();
        List<Node> results = chain.stream().filter(readWhole::contains).toList();
        List<Node> arrays = new ArrayList<>(Graphs.imagesOf(read, images));
        results.forEach(result -> arrays.add(new Node(Blank.BLANK, result.shape(), List.of())));
        List<Node> ends = Stream.concat(read.stream(), results.stream()).toList();
        Node loop = new TileLoop(chain, ends, rows, height, sizes.untiled).apply(arrays);
        for (int i = read.size(); i < ends.size(); i++) {
            images.put(ends.get(i), new Filled(ends.get(i).range()).apply(List.of(arrays.get(i), loop)));
        }
    }
}
