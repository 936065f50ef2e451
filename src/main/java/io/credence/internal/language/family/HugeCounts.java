package io.credence.internal.language.family;

import static io.credence.internal.graph.function.SpecialFunctions.LOG_POISSON_PEAK;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.function.Deviance;
import java.util.function.Supplier;

/**
 * The plain form of a density is the quickest, and shows the compiler the most, but it subtracts terms of size k·log k
 * for a count or shape k. Where those are huge, Loader's (2000) saddle-point form keeps the digits.
 */
public final class HugeCounts {
    /** A row with a smaller count keeps ten decimals in the plain form. */
    private static final double HUGE = 1e4;

    /** With counts of this total the plain form's sum is wrong by some 1e-4. */
    public static final double HUGE_TOTAL = 1e11;

    private HugeCounts() {}

    /** The plain log density; but where that would hurt, the precise one in rows whose count is known and huge. */
    public static Expr refine(Expr plain, Expr count, Supplier<Expr> precise) {
        Node counts = nodeOf(count);
        Node rows = nodeOf(plain);
        if (!counts.isConstant() || !(counts.range().upper() > HUGE)) {
            return plain;
        }
        if (rows.isConstant()) {
            Expr refined = precise.get();
            return Functions.where(count.gt(HUGE).times(refined.gt(Double.NEGATIVE_INFINITY)), refined, plain);
        }
        double total = counts.broadcast(rows.shape()).sum().value();
        return hurts(total) ? Functions.where(count.gt(HUGE), precise.get(), plain) : plain;
    }

    /** Whether counts of this total are too much for the plain form. */
    public static boolean hurts(double total) {
        return total > HUGE_TOTAL;
    }

    /** The count itself if it is data, and otherwise the argument that tells its size. */
    static Expr known(Expr count, Expr otherwise) {
        return nodeOf(count).isConstant() ? count : otherwise;
    }

    /** log(meanᵏ·e^(−mean) / Γ(k + 1)). */
    static Expr logPoisson(Expr k, Expr mean) {
        return logPeak(k).minus(exprOf(Deviance.FREE.of(nodeOf(k), nodeOf(mean))));
    }

    /** The log probability of k successes and l failures, where p + q is 1. */
    static Expr logBinomial(Expr k, Expr l, Expr p, Expr q) {
        Expr n = k.plus(l);
        return logShare(k, n.times(p)).plus(logShare(l, n.times(q))).minus(logPeak(n));
    }

    /** {@link #logPoisson} for each of several counts whose means have the same total as they do. */
    public static Expr logShare(Expr k, Expr mean) {
        return logPeak(k).minus(exprOf(Deviance.SHARE.of(nodeOf(k), nodeOf(mean))));
    }

    /** {@link #logPoisson} where the mean is k. */
    public static Expr logPeak(Expr k) {
        return exprOf(LOG_POISSON_PEAK.of(nodeOf(k)));
    }
}
