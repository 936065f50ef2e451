package io.credence.internal.graph;

import java.util.List;

/** The same elements in the same order, under another shape. */
public record Reshape(Shape shape) implements Selection {
    static Node of(Node x, Shape shape) {
        if (x.size() != shape.size()) {
            throw new IllegalArgumentException("Cannot read " + x.shape() + " as " + shape + ".");
        }
        Node source = x.op() instanceof Reshape || x.op() instanceof Broadcast ? x.input(0) : x;
        if (source.isScalar() || source.shape().equals(shape)) {
            return source.broadcast(shape);
        }
        if (source.op() instanceof Gather gather) {
            return Gather.of(source.input(0), gather.indices(), shape);
        }
        return source.isConstant()
                ? Constant.of(shape, source.values())
                : Node.of(new Reshape(shape), shape, List.of(source));
    }

    @Override
    public Node apply(List<Node> inputs) {
        return of(inputs.get(0), shape);
    }

    @Override
    public Runnable bind(Binding binding) {
        double[] x = binding.input(0);
        double[] out = binding.out();
        return () -> System.arraycopy(x, 0, out, 0, out.length);
    }

    @Override
    public Node pullBack(Node node, int input, Node adjoint) {
        return adjoint.reshape(node.input(0).shape());
    }

    @Override
    public int[][] reads(Node node, int input) {
        return new int[][] {Indices.run(0, node.size()).array()};
    }

    @Override
    public String symbol() {
        return "";
    }
}
