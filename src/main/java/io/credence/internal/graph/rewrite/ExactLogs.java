package io.credence.internal.graph.rewrite;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Powers;
import io.credence.internal.graph.Role;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.draw.Draw;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Takes logs and powers of values that are held as logs or logits straight from those. The values themselves may round
 * to 0 or 1, where half the mass of a gamma or beta with a shape near 0 lies.
 */
public final class ExactLogs {
    /** How many selections and products are seen through. */
    private static final int REACH = 8;

    private ExactLogs() {}

    /** The roots with these nodes replaced. */
    public static List<Node> substitute(List<Node> roots, Map<Node, Node> replacements) {
        return Graphs.rewrite(
                roots, (old, rebuilt) -> rebuilt == old ? replacements.getOrDefault(old, old) : exact(rebuilt));
    }

    /** The same, and with every draw that could round made from logs. */
    public static Node ofDraw(Node draw, Map<Node, Node> replacements) {
        return Graphs.rewrite(List.of(draw), (old, rebuilt) -> {
                    if (rebuilt.op() instanceof Draw random) {
                        return random.fromLogs(rebuilt);
                    }
                    return rebuilt == old ? replacements.getOrDefault(old, old) : exact(rebuilt);
                })
                .get(0);
    }

    private static Node exact(Node node) {
        Op op = node.op();
        Node exact = null;
        if (op == Unary.LOG) {
            exact = log(node.input(0), REACH);
        } else if (op == Unary.LOG1P && node.input(0).op() == Unary.NEG) {
            Node complement = complement(node.input(0).input(0), REACH);
            exact = complement == null ? null : log(complement, REACH);
        } else if (op == Binary.SUBTRACT && node.input(0).is(1)) {
            exact = complement(node.input(1), REACH);
        } else if (op == Binary.POWER) {
            Node log = log(node.input(0), REACH);
            exact = log == null ? null : node.input(1).weigh(log).exp();
        } else if (node.inputs().size() == 1 && op.role(0) == Role.SELECTED) {
            // A function is applied before a selection that spreads its result.
            exact = node.with(List.of(exact(node.input(0))));
        }
        return exact == null ? node : exact.broadcast(node.shape());
    }

    /** Null unless some factor of x is held as a log or a logit. */
    private static @Nullable Node log(Node x, int reach) {
        Op op = x.op();
        if (op == Unary.EXP || op == Unary.INV_LOGIT) {
            return x.log();
        }
        if (reach == 0) {
            return null;
        }
        if (Powers.isPower(x)) {
            Node log = log(x.input(0), reach - 1);
            return log == null ? null : log.times(Powers.exponent(x));
        }
        if (op != Binary.MULTIPLY && op != Binary.DIVIDE) {
            return beforeSelection(x, input -> log(input, reach - 1), Node::log);
        }
        Node left = log(x.input(0), reach - 1);
        Node right = log(x.input(1), reach - 1);
        if ((left == null && right == null)
                || !x.inputs().stream().allMatch(input -> input.range().isNonNegative())) {
            return null;
        }
        return (op == Binary.MULTIPLY ? Binary.ADD : Binary.SUBTRACT)
                .of(
                        left == null ? x.input(0).log() : left,
                        right == null ? x.input(1).log() : right);
    }

    /** 1 − x; null unless x is held as a log or a logit. */
    private static @Nullable Node complement(Node x, int reach) {
        if (x.op() == Unary.INV_LOGIT) {
            return Unary.INV_LOGIT.of(x.input(0).neg());
        }
        if (x.op() == Unary.EXP && x.range().upper() <= 1) {
            return Unary.LOG1M_EXP.of(x.input(0)).exp();
        }
        return reach == 0 ? null : beforeSelection(x, input -> complement(input, reach - 1), Node.ONE::minus);
    }

    /** A function of a selection, as that selection of the function; null unless it is exact for some input. */
    private static @Nullable Node beforeSelection(
            Node selection, Function<Node, @Nullable Node> exact, UnaryOperator<Node> plain) {
        List<Node> inputs = new ArrayList<>(selection.inputs());
        boolean gains = false;
        for (int i = 0; i < inputs.size(); i++) {
            if (selection.op().role(i) == Role.SELECTED) {
                Node mapped = exact.apply(inputs.get(i));
                gains |= mapped != null;
                inputs.set(i, mapped != null ? mapped : plain.apply(inputs.get(i)));
            }
        }
        return gains ? selection.with(inputs) : null;
    }
}
