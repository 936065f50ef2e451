package io.credence.internal.graph;

import static io.credence.internal.graph.Unary.EXP;
import static io.credence.internal.graph.Unary.INV_LOGIT;
import static io.credence.internal.graph.Unary.LOG;
import static io.credence.internal.graph.Unary.LOG1M_EXP;
import static io.credence.internal.graph.Unary.LOG1P;
import static io.credence.internal.graph.Unary.LOG_NORMAL_CDF;
import static io.credence.internal.graph.Unary.NEG;
import static io.credence.internal.graph.Unary.NORMAL_CDF;
import static io.credence.internal.graph.Unary.SOFTPLUS;

import org.jspecify.annotations.Nullable;

/** Exact rewrites, applied as each node is made: less work, or a form that neither overflows nor cancels. */
final class Identities {
    private Identities() {}

    static @Nullable Node of(Unary function, Node x) {
        if (function == NEG) {
            return x.op() == NEG ? x.input(0) : null;
        }
        if (function == LOG) {
            return log(x);
        }
        if (function == LOG1P) {
            return x.op() == NEG ? logOfOneMinus(x.input(0)) : logOfOnePlus(x);
        }
        if (function == EXP) {
            return x.op() == LOG && x.input(0).range().isNonNegative() ? x.input(0) : null;
        }
        if (function == Unary.ABS) {
            return x.range().isNonNegative() ? x : null;
        }
        return function == Unary.FLOOR && x.range().whole() ? x : null;
    }

    private static @Nullable Node log(Node x) {
        Op op = x.op();
        if (op == EXP) {
            return x.input(0);
        }
        if (op == INV_LOGIT) {
            return SOFTPLUS.of(x.input(0).neg()).neg();
        }
        if (op == NORMAL_CDF) {
            return LOG_NORMAL_CDF.of(x.input(0));
        }
        if (op == Binary.SUBTRACT && isOne(x.input(0))) {
            return LOG1P.of(x.input(1).neg());
        }
        if (op == Binary.ADD && (isOne(x.input(0)) || isOne(x.input(1)))) {
            return LOG1P.of(x.input(isOne(x.input(0)) ? 1 : 0));
        }
        if (Powers.isPower(x) && x.input(0).range().isNonNegative() && x.depth() < Graphs.DEEPEST_RECURSION) {
            return x.input(0).log().times(Powers.exponent(x));
        }
        return null;
    }

    private static @Nullable Node logOfOnePlus(Node x) {
        if (x.op() == Binary.DIVIDE
                && x.input(0).op() == EXP
                && x.input(1).range().isNonNegative()) {
            return SOFTPLUS.of(x.input(0).input(0).minus(x.input(1).log()));
        }
        return x.op() == EXP ? SOFTPLUS.of(x.input(0)) : null;
    }

    private static @Nullable Node logOfOneMinus(Node x) {
        if (x.op() == INV_LOGIT) {
            return SOFTPLUS.of(x.input(0)).neg();
        }
        if (x.op() == NORMAL_CDF) {
            return LOG_NORMAL_CDF.of(x.input(0).neg());
        }
        return x.op() == EXP ? LOG1M_EXP.of(x.input(0)) : null;
    }

    static @Nullable Node of(Binary function, Node a, Node b) {
        if (a.isConstant() && b.isConstant() && function != Binary.GUARD) {
            return null;
        }
        return switch (function) {
            case ADD ->
                isZero(a)
                        ? b
                        : isZero(b)
                                ? a
                                : b.op() == NEG ? a.minus(b.input(0)) : a.op() == NEG ? b.minus(a.input(0)) : null;
            case SUBTRACT ->
                a.op() == Binary.ADD && a.input(0) == b
                        ? a.input(1)
                        : isZero(b) ? a : isZero(a) ? b.neg() : b.op() == NEG ? a.plus(b.input(0)) : null;
            case MULTIPLY -> product(a, b);
            case WEIGH -> a.is(0) || b.is(0) ? Node.ZERO : isOrdinary(a) || isOrdinary(b) ? a.times(b) : null;
            case DIVIDE -> isOne(b) ? a : isOne(a) ? b.pow(-1) : null;
            case POWER -> b.isScalar() && b.isConstant() ? a.pow(b.value()) : null;
            case GUARD -> holds(a) ? b : null;
            default -> null;
        };
    }

    private static @Nullable Node product(Node a, Node b) {
        if (a == b) {
            return a.pow(2);
        }
        if (b.isScalar() && b.isConstant()) {
            return b.is(1) ? a : b.is(-1) ? a.neg() : null;
        }
        return a.isScalar() && a.isConstant() ? b.times(a) : null;
    }

    /** True if the ranges prove the condition. A continuous value sits on its bound with probability zero. */
    private static boolean holds(Node condition) {
        if (condition.isConstant()) {
            return condition.range().lower() > 0;
        }
        if (!(condition.op() instanceof Binary comparison && comparison.isComparison())) {
            return false;
        }
        Node a = condition.input(0);
        Node b = condition.input(1);
        if (comparison == Binary.EQUAL) {
            return a == b;
        }
        boolean tieMatters =
                comparison == Binary.GREATER && (a.isConstant() ? b : a).range().whole();
        return tieMatters
                ? a.range().lower() > b.range().upper()
                : a.range().lower() >= b.range().upper();
    }

    /** True for data with no zero and no infinity. */
    private static boolean isOrdinary(Node x) {
        return x.isConstant()
                && x.range().isBounded()
                && (x.range().lower() > 0 || x.range().upper() < 0);
    }

    private static boolean isZero(Node x) {
        return x.isScalar() && x.is(0);
    }

    private static boolean isOne(Node x) {
        return x.isScalar() && x.is(1);
    }
}
