package io.credence.internal.graph.compile;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.sequence.Ode;
import io.credence.internal.numeric.kernel.Exponentials;
import io.credence.internal.numeric.kernel.Logarithms;
import io.credence.internal.numeric.kernel.Logistics;
import io.credence.internal.numeric.kernel.Reductions;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Replaces groups of array operations by cheaper kernels. It comes last, since its nodes have no derivative. */
final class Fusion {
    /** A kernel whose result is a scalar; or, from {@link #DECAY} on, has its first input's shape. */
    private enum Fused implements Op {
        DOT,
        SUM_OF_LOGS,
        SUM_OF_SOFTPLUS,
        SUM_OF_LOG_ADD_EXP,
        /** exp(−|x|), which a logistic or mixture likelihood shares with its gradient. */
        DECAY,
        /** log(1 + that), which the softplus of x shares with that of −x. */
        LOG1P_DECAY,
        SOFTPLUS,
        INV_LOGIT,
        LOG_ADD_EXP;

        Node of(Node... inputs) {
            return apply(List.of(inputs));
        }

        @Override
        public Node apply(List<Node> inputs) {
            return Node.of(this, isElementwise(this) ? inputs.get(0).shape() : Shape.SCALAR, inputs);
        }

        @Override
        public Runnable bind(Binding binding) {
            double[] x = binding.input(0);
            double[] y = binding.input(Math.min(1, binding.inputs().length - 1));
            double[] decay = binding.input(binding.inputs().length - 1);
            double[] out = binding.out();
            return switch (this) {
                case DOT -> () -> out[0] = Reductions.dot(x, y);
                case SUM_OF_LOGS -> () -> out[0] = Logarithms.sumOfLogs(x, x.length);
                case SUM_OF_SOFTPLUS -> () -> out[0] = Logistics.sumOfSoftplus(x, decay);
                case SUM_OF_LOG_ADD_EXP -> () -> out[0] = Logistics.sumOfLogAddExp(x, y, decay);
                case DECAY -> () -> Exponentials.expOfMinusAbs(x, out, out.length);
                case LOG1P_DECAY -> () -> Logistics.log1pOfDecay(x, out);
                case SOFTPLUS -> () -> Logistics.softplusGiven(x, y, out);
                case INV_LOGIT -> () -> Logistics.invLogitGiven(x, decay, out);
                case LOG_ADD_EXP -> () -> Logistics.logAddExpGiven(x, y, decay, out);
            };
        }

        @Override
        public String symbol() {
            return name();
        }
    }

    private final Map<Node, Integer> readers = new IdentityHashMap<>();

    private Fusion(List<Node> roots) {
        roots.forEach(root -> readers.merge(root, 1, Integer::sum));
        Graphs.order(roots).forEach(node -> node.inputs().forEach(input -> readers.merge(input, 1, Integer::sum)));
    }

    static List<Node> of(List<Node> graph) {
        List<Node> roots = Ode.solvedOnce(graph);
        return Graphs.rewrite(roots, new Fusion(roots)::fuse);
    }

    /** True for a kernel of this pass that works on each element separately. */
    static boolean isElementwise(Op op) {
        return op instanceof Fused fused && fused.compareTo(Fused.DECAY) >= 0;
    }

    /** True for a kernel of this pass that sums a term for each element. */
    static boolean isSum(Op op) {
        return op instanceof Fused && !isElementwise(op);
    }

    private Node fuse(Node old, Node node) {
        if (node.op() == Sum.SUM) {
            return fuseSum(node, old.op() == Sum.SUM && readers.getOrDefault(old.input(0), 0) == 1);
        }
        if (node.op() == Binary.MULTIPLY && isOfArrays(node) && old.op() == Binary.MULTIPLY) {
            return scaledOnce(old, node);
        }
        if (node.op() == Unary.SOFTPLUS && isOfArrays(node)) {
            return Fused.SOFTPLUS.of(node.input(0), Fused.LOG1P_DECAY.of(decay(node.input(0))));
        }
        if (node.op() == Unary.INV_LOGIT && isOfArrays(node)) {
            return Fused.INV_LOGIT.of(node.input(0), decay(node.input(0)));
        }
        if (node.op() == Binary.POWER
                && !node.isScalar()
                && node.input(0).range().isNonNegative()) {
            // Math.pow takes several times as long as the two block kernels, and the log is often shared or constant.
            return node.input(1).weigh(node.input(0).log()).exp();
        }
        if (node.op() == Binary.LOG_ADD_EXP && isOfArrays(node)) {
            return Fused.LOG_ADD_EXP.of(
                    node.input(0), node.input(1), decay(node.input(0).minus(node.input(1))));
        }
        return node;
    }

    /** (a·s)·(b·t) as (a·(s·t))·b for numbers s and t, which is how every weighted square's gradient comes. */
    private Node scaledOnce(Node old, Node product) {
        Node left = product.input(0);
        Node right = product.input(1);
        if (!isScaled(left) || !isScaled(right) || readers.getOrDefault(old.input(1), 0) != 1) {
            return product;
        }
        return arrayIn(left).times(numberIn(left).times(numberIn(right))).times(arrayIn(right));
    }

    private static boolean isScaled(Node node) {
        return node.op() == Binary.MULTIPLY && !isOfArrays(node);
    }

    private static Node arrayIn(Node scaled) {
        return scaled.input(scaled.input(0).isScalar() ? 1 : 0);
    }

    private static Node numberIn(Node scaled) {
        return scaled.input(scaled.input(0).isScalar() ? 0 : 1);
    }

    private static Node fuseSum(Node sum, boolean onlyReader) {
        Node summed = sum.input(0);
        Op op = summed.op();
        if (op == Unary.SQUARE || (op == Binary.MULTIPLY && isOfArrays(summed))) {
            return Fused.DOT.apply(summed.inputs());
        }
        if (onlyReader && op == Unary.LOG) {
            return Fused.SUM_OF_LOGS.apply(summed.inputs());
        }
        if (onlyReader && op == Fused.SOFTPLUS) {
            return Fused.SUM_OF_SOFTPLUS.of(summed.input(0), decay(summed.input(0)));
        }
        return onlyReader && op == Fused.LOG_ADD_EXP ? Fused.SUM_OF_LOG_ADD_EXP.apply(summed.inputs()) : sum;
    }

    private static Node decay(Node x) {
        return Fused.DECAY.of(x.op() == Unary.NEG ? x.input(0) : x);
    }

    private static boolean isOfArrays(Node node) {
        return !node.input(0).isScalar()
                && !node.input(node.inputs().size() - 1).isScalar();
    }
}
