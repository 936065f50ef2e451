package io.credence.internal.graph;

import java.util.List;

/** Powers with a literal exponent, however they are spelt: square, sqrt, a reciprocal or pow. */
public final class Powers {
    private Powers() {}

    /** True if the node is its first input raised to {@link #exponent}. */
    public static boolean isPower(Node node) {
        return !Double.isNaN(exponent(node));
    }

    public static double exponent(Node node) {
        Op op = node.op();
        if (op == Binary.POWER && node.input(1).isScalar() && node.input(1).isConstant()) {
            return node.input(1).value();
        }
        return op == Unary.SQUARE ? 2 : op == Unary.SQRT ? 0.5 : op == Unary.RECIPROCAL ? -1 : Double.NaN;
    }

    /** True if a power of a power may be flattened: sqrt(square(x)) is not x where x is negative. */
    public static boolean flattens(Node power, double exponent) {
        return power.input(0).range().isNonNegative() || (isWhole(exponent(power)) && isWhole(exponent));
    }

    public static boolean isWhole(double exponent) {
        return exponent == Math.rint(exponent);
    }

    static Node of(Node x, double exponent) {
        Node base = x;
        double power = exponent;
        while (isPower(base) && flattens(base, power)) {
            power *= exponent(base);
            base = base.input(0);
        }
        if (power == 1 || power == 0) {
            return power == 1 ? base : Node.ONE.broadcast(x.shape());
        }
        if (base.op() == Unary.EXP) {
            return base.input(0).times(power).exp();
        }
        if (power == 2 || power == 0.5) {
            return (power == 2 ? Unary.SQUARE : Unary.SQRT).of(base);
        }
        if (power == -1 || power == -2 || power == -0.5) {
            return Unary.RECIPROCAL.of(of(base, -power));
        }
        if (base.op() instanceof Broadcast) {
            return of(base.input(0), power).broadcast(x.shape());
        }
        List<Node> operands = List.of(base, Constant.of(power));
        Node hoisted = Hoisting.beforeSelection(Binary.POWER, operands);
        return hoisted != null ? hoisted : Node.of(Binary.POWER, base.shape(), operands);
    }
}
