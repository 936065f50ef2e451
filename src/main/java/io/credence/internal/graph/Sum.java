package io.credence.internal.graph;

import io.credence.internal.numeric.kernel.Reductions;
import java.util.List;

/** The sum of all elements. */
public enum Sum implements Op {
    SUM;

    static Node of(Node x) {
        if (x.op() instanceof Broadcast) {
            return x.input(0).times(x.size());
        }
        return x.size() == 1 ? x.reshape(Shape.SCALAR) : Node.of(SUM, Shape.SCALAR, List.of(x));
    }

    /** Adds values of one shape pairwise, which keeps the graph shallow. */
    public static Node all(List<Node> addends) {
        if (addends.size() <= 1) {
            return addends.isEmpty() ? Node.ZERO : addends.get(0);
        }
        int half = addends.size() / 2;
        return all(addends.subList(0, half)).plus(all(addends.subList(half, addends.size())));
    }

    @Override
    public Node apply(List<Node> inputs) {
        return of(inputs.get(0));
    }

    @Override
    public Runnable bind(Binding binding) {
        double[] x = binding.input(0);
        double[] out = binding.out();
        return () -> out[0] = Reductions.sum(x);
    }

    @Override
    public Node pullBack(Node node, int input, Node adjoint) {
        return adjoint.broadcast(node.input(0).shape());
    }

    @Override
    public Role role(int input) {
        return Role.ADDEND;
    }

    @Override
    public Range range(List<Node> inputs) {
        Node x = inputs.get(0);
        return x.range().summed(x.size(), x.size());
    }

    @Override
    public String symbol() {
        return "sum";
    }
}
