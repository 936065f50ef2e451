package io.credence.internal.graph.sequence;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Broadcast;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Role;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.algebra.Columns;
import io.credence.internal.graph.algebra.CumulativeSum;
import java.util.List;

/**
 * Each element of b, plus a multiple of the result's element before it (or after it). The multipliers are one number,
 * or one for each neighbouring pair. The two directions are each other's transpose.
 */
public enum LinearRecurrence implements Op {
    FORWARD {
        @Override
        void run(double[] a, int stride, double[] b, double[] out) {
            double carried = b[0];
            out[0] = carried;
            for (int i = 1; i < out.length; i++) {
                carried = a[(i - 1) * stride] * carried + b[i];
                out[i] = carried;
            }
        }
    },
    BACKWARD {
        @Override
        void run(double[] a, int stride, double[] b, double[] out) {
            double carried = b[out.length - 1];
            out[out.length - 1] = carried;
            for (int i = out.length - 2; i >= 0; i--) {
                // A step that went unused may have an undefined slope, which must not reach the earlier ones.
                carried = carried == 0 ? b[i] : a[i * stride] * carried + b[i];
                out[i] = carried;
            }
        }
    };

    abstract void run(double[] a, int stride, double[] b, double[] out);

    public Node of(Node multipliers, Node addends) {
        Node compact = multipliers.op() instanceof Broadcast ? multipliers.input(0) : multipliers;
        if (compact.is(1)) {
            return (this == FORWARD ? CumulativeSum.FORWARD : CumulativeSum.BACKWARD).of(addends);
        }
        return addends.size() < 2 ? addends : Node.of(this, addends.shape(), List.of(compact, addends));
    }

    /** Of a forward recurrence, or a cumulative sum. */
    public static Node multipliersOf(Node states) {
        return states.op() == FORWARD ? states.input(0) : Node.ONE;
    }

    public static Node addendsOf(Node states) {
        return states.input(states.inputs().size() - 1);
    }

    /** The addends that give these states, going forward. */
    public static Node addendsFor(Node multipliers, Node states) {
        int width = Columns.count(states);
        Node carried = multipliers.times(Columns.slice(states, 0, width - 1));
        return Columns.join(
                Columns.slice(states, 0, 1), Columns.slice(states, 1, width).minus(carried));
    }

    @Override
    public Node apply(List<Node> inputs) {
        return of(inputs.get(0), inputs.get(1));
    }

    @Override
    public Runnable bind(Binding binding) {
        double[] a = binding.input(0);
        double[] b = binding.input(1);
        double[] out = binding.out();
        int stride = binding.stride(0);
        return () -> {
            if (stride == 0 && Math.abs(a[0]) <= 1) {
                decay(a[0], b, out);
            } else {
                run(a, stride, b, out);
            }
        };
    }

    /** Under one multiplier, four steps wait on a single product with the state before them. */
    private void decay(double a, double[] b, double[] out) {
        int step = this == FORWARD ? 1 : -1;
        int i = this == FORWARD ? 0 : out.length - 1;
        double squared = a * a;
        double carried = 0;
        for (int left = out.length / 4; left > 0; left--, i += 4 * step) {
            double first = b[i];
            double second = a * first + b[i + step];
            double third = a * second + b[i + 2 * step];
            double fourth = a * third + b[i + 3 * step];
            out[i] = a * carried + first;
            out[i + step] = squared * carried + second;
            out[i + 2 * step] = squared * a * carried + third;
            carried = squared * squared * carried + fourth;
            out[i + 3 * step] = carried;
        }
        for (int left = out.length % 4; left > 0; left--, i += step) {
            carried = a * carried + b[i];
            out[i] = carried;
        }
    }

    @Override
    public Node pullBack(Node node, int input, Node adjoint) {
        Node ofAddends = (this == FORWARD ? BACKWARD : FORWARD).of(node.input(0), adjoint);
        if (input == 1) {
            return ofAddends;
        }
        Shape pairs = Shape.vector(node.size() - 1);
        int target = this == FORWARD ? 1 : 0;
        Node products = Gather.slice(ofAddends, target, pairs).weigh(Gather.slice(node, 1 - target, pairs));
        return node.input(0).isScalar() ? products.sum() : products;
    }

    @Override
    public Role role(int input) {
        return input == 1 ? Role.FACTOR : Role.NONLINEAR;
    }

    @Override
    public Range range(List<Node> inputs) {
        return inputs.stream().allMatch(input -> input.range().isNonNegative()) ? Range.NON_NEGATIVE : Range.ANY;
    }

    @Override
    public String symbol() {
        return "recurrence";
    }
}
