package io.credence.internal.graph;

import java.util.ArrayList;
import java.util.List;

/** The elements of several values, one after another, as a vector. */
public enum Concat implements Op {
    CONCAT;

    /** What is asked of each part costs as much as the whole, so more parts than this are joined as a tree. */
    private static final int MOST_PARTS = 32;

    private static final int BRANCHES = 8;

    public static Node of(List<Node> parts) {
        Shape shape = Shape.vector(parts.stream().mapToInt(Node::size).reduce(0, Math::addExact));
        if (parts.size() == 1) {
            return parts.get(0).reshape(shape);
        }
        if (!parts.isEmpty() && parts.stream().allMatch(part -> picksFrom(part, parts.get(0)))) {
            return Gather.of(parts.get(0).input(0), Indices.joined(parts, part -> ((Gather) part.op()).indices()));
        }
        if (parts.size() <= MOST_PARTS) {
            return Node.of(CONCAT, shape, parts);
        }
        int run = (parts.size() + BRANCHES - 1) / BRANCHES;
        List<Node> runs = new ArrayList<>();
        for (int from = 0; from < parts.size(); from += run) {
            runs.add(of(parts.subList(from, Math.min(parts.size(), from + run))));
        }
        return of(runs);
    }

    private static boolean picksFrom(Node part, Node first) {
        return part.op() instanceof Gather && part.input(0).op() instanceof Variable && part.input(0) == first.input(0);
    }

    static Node element(Node concat, int offset) {
        int rest = offset;
        int part = 0;
        while (rest >= concat.input(part).size()) {
            rest -= concat.input(part++).size();
        }
        return Gather.slice(concat.input(part), rest, Shape.SCALAR);
    }

    private static int start(Node concat, int part) {
        int start = 0;
        for (int i = 0; i < part; i++) {
            start += concat.input(i).size();
        }
        return start;
    }

    @Override
    public Node apply(List<Node> inputs) {
        return of(inputs);
    }

    @Override
    public Runnable bind(Binding binding) {
        double[][] parts = binding.inputs();
        double[] out = binding.out();
        return () -> {
            int at = 0;
            for (double[] part : parts) {
                if (part.length == 1) {
                    out[at] = part[0];
                } else {
                    System.arraycopy(part, 0, out, at, part.length);
                }
                at += part.length;
            }
        };
    }

    @Override
    public Node pullBack(Node node, int input, Node adjoint) {
        return Gather.slice(adjoint, start(node, input), node.input(input).shape());
    }

    @Override
    public Role role(int input) {
        return Role.SELECTED;
    }

    @Override
    public Range range(List<Node> inputs) {
        return inputs.stream().map(Node::range).reduce(Range::union).orElse(Range.ANY);
    }

    @Override
    public int[][] reads(Node node, int input) {
        int start = start(node, input);
        int end = start + node.input(input).size();
        return new int[][] {
            Indices.of(node.size(), i -> i >= start && i < end ? i - start : -1).array()
        };
    }

    @Override
    public String symbol() {
        return "vec";
    }
}
