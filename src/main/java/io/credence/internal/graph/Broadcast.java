package io.credence.internal.graph;

import java.util.Arrays;
import java.util.List;

/** One number, repeated. Elementwise operations see through it, so it is seldom stored. */
public record Broadcast(Shape shape) implements Selection {
    static Node of(Node x, Shape shape) {
        if (x.shape().equals(shape)) {
            return x;
        }
        if (!x.isScalar()) {
            throw new IllegalArgumentException(
                    "Expected " + shape + ", but got " + x.shape() + ". Give both the same size.");
        }
        return shape.size() == 0
                ? Constant.of(shape, new double[0])
                : new Node(new Broadcast(shape), shape, List.of(x));
    }

    @Override
    public Node apply(List<Node> inputs) {
        return of(inputs.get(0), shape);
    }

    @Override
    public Runnable bind(Binding binding) {
        double[] x = binding.input(0);
        double[] out = binding.out();
        return () -> Arrays.fill(out, x[0]);
    }

    @Override
    public Node pullBack(Node node, int input, Node adjoint) {
        return adjoint.sum();
    }

    @Override
    public int[][] reads(Node node, int input) {
        return new int[][] {new int[node.size()]};
    }

    @Override
    public String symbol() {
        return "repeat";
    }
}
