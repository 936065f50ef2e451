package io.credence.internal.graph.algebra;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Role;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The running sum along a vector, or along each row of a matrix. */
public enum CumulativeSum implements Op {
    FORWARD,
    BACKWARD;

    public Node of(Node x) {
        return Node.of(this, x.shape(), List.of(x));
    }

    @Override
    public Node apply(List<Node> inputs) {
        return of(inputs.get(0));
    }

    @Override
    public Runnable bind(Binding binding) {
        double[] x = binding.input(0);
        double[] out = binding.out();
        int width = Columns.count(binding.node());
        int direction = this == FORWARD ? 1 : -1;
        int first = this == FORWARD ? 0 : width - 1;
        return () -> {
            for (int start = first; start < out.length; start += width) {
                double total = 0;
                for (int i = 0; i < width; i++) {
                    total += x[start + i * direction];
                    out[start + i * direction] = total;
                }
            }
        };
    }

    @Override
    public Node pullBack(Node node, int input, Node adjoint) {
        return (this == FORWARD ? BACKWARD : FORWARD).of(adjoint);
    }

    @Override
    public Role role(int input) {
        return Role.ADDEND;
    }

    @Override
    public Range range(List<Node> inputs) {
        return inputs.get(0).range().summed(1, Columns.count(inputs.get(0)));
    }

    @Override
    public int @Nullable [][] reads(Node node, int input) {
        return Squares.rowByRow(node);
    }

    @Override
    public String symbol() {
        return "cumulativeSum";
    }
}
