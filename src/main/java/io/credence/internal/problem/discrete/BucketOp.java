package io.credence.internal.problem.discrete;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps of variable elimination, as operations of a graph. */
record BucketOp(Buckets buckets, Step step) implements Op {
    enum Step {
        /** From the cells' log weights: their chances, and last the log total. */
        ELIMINATE,

        /** From the log weights and that result: the log total. */
        TOTAL,

        /** From that result: the slopes of the log total. */
        MARGINALS
    }

    @Override
    public Node apply(List<Node> inputs) {
        Shape shape =
                switch (step) {
                    case ELIMINATE -> Shape.vector(buckets.cells() + 1);
                    case TOTAL -> Shape.SCALAR;
                    case MARGINALS -> Shape.vector(buckets.cells());
                };
        return Node.of(this, shape, inputs);
    }

    @Override
    public Runnable bind(Binding binding) {
        double[] in = binding.input(step == Step.TOTAL ? 1 : 0);
        double[] out = binding.out();
        double[] sums = Buckets.scratch();
        return switch (step) {
            case ELIMINATE ->
                () -> {
                    System.arraycopy(in, 0, out, 0, in.length);
                    out[in.length] = buckets.eliminate(out, sums);
                };
            case TOTAL -> () -> out[0] = in[buckets.cells()];
            case MARGINALS -> () -> buckets.marginals(in, sums, out);
        };
    }

    @Override
    public @Nullable Node pullBack(Node node, int input, Node adjoint) {
        return step == Step.TOTAL && input == 0
                ? adjoint.times(new BucketOp(buckets, Step.MARGINALS).apply(List.of(node.input(1))))
                : null;
    }

    @Override
    public boolean mayIgnore(Node node, int input) {
        return true;
    }

    /** An exp for each cell. */
    @Override
    public double work(Node node) {
        return step == Step.ELIMINATE ? 10.0 * buckets.cells() : node.size();
    }

    @Override
    public String symbol() {
        return step.name();
    }
}
