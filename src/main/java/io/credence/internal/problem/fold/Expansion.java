package io.credence.internal.problem.fold;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Broadcast;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Reshape;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Where;
import io.credence.internal.graph.algebra.MatrixProduct;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * Splits a log density into sums that cannot be split further, taking out of each whatever does not vary by row: Σ
 * f(θ)·g(xᵢ) becomes f(θ)·Σ g(xᵢ), by group where a parameter is indexed.
 */
final class Expansion {
    /** A sum shared by many others would be expanded once for each path to it. */
    private static final int MOST_VISITS = 16;

    private final Deque<WeightedSum> pending = new ArrayDeque<>();
    private final Map<Node, Integer> visits = new IdentityHashMap<>();
    private final List<WeightedSum> finished = new ArrayList<>();

    private Expansion() {}

    /** Sums whose total is that of this one. */
    static List<WeightedSum> of(WeightedSum whole) {
        Expansion expansion = new Expansion();
        expansion.pending.add(whole);
        while (!expansion.pending.isEmpty()) {
            expansion.expand(expansion.pending.poll());
        }
        return expansion.finished;
    }

    private void expand(WeightedSum sum) {
        Node body = sum.body();
        if (sum.shape().size() == 0 || sum.scale().is(0) || sum.weights().is(0)) {
            return;
        }
        if (body.op() instanceof Broadcast) {
            pending.add(sum.withBody(body.input(0)));
        } else if (!sum.shape().isScalar() && (body.isScalar() || body.isConstant())) {
            collapse(sum);
        } else if (visits.merge(body, 1, Integer::sum) > MOST_VISITS
                || !(splitsAdditively(sum) || movesWeights(sum) || factors(sum))) {
            finished.add(sum);
        }
    }

    /** Only the weights are left to sum. */
    private void collapse(WeightedSum sum) {
        Node body = sum.body();
        if (body.isScalar() && sum.weights().isConstant()) {
            pending.add(sum.over(body, sum.allWeights().sum()));
        } else {
            WeightedSum rest = sum.times(body);
            finished.add(
                    rest.over(rest.weights().isConstant() ? rest.allWeights().sum() : rest.weights(), Node.ONE));
        }
    }

    private boolean splitsAdditively(WeightedSum sum) {
        Node body = sum.body();
        Op op = body.op();
        if (op == Binary.ADD || op == Binary.SUBTRACT) {
            pending.add(sum.withBody(body.input(0)));
            pending.add(sum.withBody(body.input(1)).times(Constant.of(op == Binary.ADD ? 1 : -1)));
        } else if (op == Binary.GUARD && isPositive(sum.scale()) && isPositive(sum.weights())) {
            finished.add(WeightedSum.of(Term.guard(tightest(body.input(0))).rows()));
            pending.add(sum.withBody(body.input(1)));
        } else if (op == Where.WHERE && splitsByMask(body)) {
            Node taken = Where.indicator(body.input(0));
            pending.add(sum.masking(true).withBody(body.input(1)).times(taken));
            pending.add(sum.masking(true).withBody(body.input(2)).times(Node.ONE.minus(taken)));
        } else {
            return op == Unary.LOG && splitsLogarithm(sum);
        }
        return true;
    }

    private static boolean isPositive(Node node) {
        return node.isConstant() && node.range().lower() > 0;
    }

    private static boolean splitsByMask(Node where) {
        return !where.input(0).isScalar()
                && (where.input(0).isConstant()
                        || (where.input(1).isScalar() && where.input(2).isScalar()));
    }

    /** A number that must exceed all of some data need only exceed their largest. */
    private static Node tightest(Node condition) {
        if (condition.op() == Binary.AT_LEAST || condition.op() == Binary.GREATER) {
            Node above = condition.input(0);
            Node below = condition.input(1);
            if (above.isScalar() && below.isConstant()) {
                return condition.with(List.of(above, Constant.of(below.range().upper())));
            }
            if (below.isScalar() && above.isConstant()) {
                return condition.with(List.of(Constant.of(above.range().lower()), below));
            }
        }
        return condition;
    }

    private boolean splitsLogarithm(WeightedSum sum) {
        Map<Node, Double> factors = Product.of(sum.body().input(0)).exponents();
        if (factors.size() < 2
                || !factors.keySet().stream().allMatch(base -> base.range().isNonNegative())) {
            return false;
        }
        factors.forEach((base, exponent) -> pending.add(sum.withBody(base.log()).times(Constant.of(exponent))));
        return true;
    }

    /** Through a linear map by data, the weights move to the map's input. */
    private boolean movesWeights(WeightedSum sum) {
        Node body = sum.body();
        Op op = body.op();
        if (!sum.weights().isConstant()) {
            return false;
        }
        boolean spreads = op instanceof Gather && body.input(0).size() <= body.size();
        boolean byData = op == MatrixProduct.PRODUCT && body.input(0).isConstant();
        if (!(spreads
                || byData
                || op == Sum.SUM
                || op instanceof Scatter
                || op instanceof Reshape
                || op == Concat.CONCAT)) {
            return false;
        }
        for (int i = byData ? 1 : 0; i < body.inputs().size(); i++) {
            Node weights =
                    op == Concat.CONCAT && sum.weights().isScalar() ? Node.ONE : op.pullBack(body, i, sum.allWeights());
            pending.add(sum.masking(op.mayIgnore(body, i)).over(body.input(i), Objects.requireNonNull(weights)));
        }
        return true;
    }

    private boolean factors(WeightedSum sum) {
        Product product = Product.of(sum.body());
        if (product.single() == sum.body()) {
            return false;
        }
        Predicate<Node> outside = base -> base.isConstant() || base.isScalar();
        if (sum.shape().isScalar()) {
            boolean hasSum = product.where(base -> base.op() == Sum.SUM).single() != null;
            outside = base -> base.isConstant() || (hasSum && base.op() != Sum.SUM);
        }
        Product taken = product.where(outside);
        Product rest = product.where(outside.negate());
        WeightedSum inner = sum.masking(product.masked())
                .times(taken.where(Node::isScalar).node())
                .times(taken.where(base -> !base.isScalar()).node())
                .withBody(rest.node());
        (rest.exponents().isEmpty() || rest.single() != null ? pending : finished).add(inner);
        return true;
    }
}
