package io.credence.internal.problem.fold;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.function.Deviance;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Folds a sum of {@link Deviance}s without parting any. With data kᵢ and mᵢ, whose sums are K and M, Σ D(κ·kᵢ, μ·mᵢ) is
 * D(κ·K, μ·M) + κ·Σ D(kᵢ, mᵢ·K / M), and nothing in that cancels.
 */
public final class Deviances {
    private Deviances() {}

    /** An argument as a product of data and of what reads parameters. */
    private record Factors(Node data, Node unknown) {
        static Factors of(Node argument) {
            Product product = Product.of(argument);
            return new Factors(
                    product.where(Node::isConstant).node(),
                    product.where(base -> !base.isConstant()).node());
        }
    }

    /** Sums with the same total, with one row for each group; the sum itself where it is of another form. */
    static List<WeightedSum> folded(WeightedSum sum) {
        int rows = sum.shape().size();
        if (!(sum.body().op() instanceof Deviance deviance) || !sum.weights().isConstant()) {
            return List.of(sum);
        }
        Factors count = Factors.of(sum.body().input(0));
        Factors mean = Factors.of(sum.body().input(1));
        RowWise kappa = RowWise.of(count.unknown);
        RowWise mu = RowWise.of(mean.unknown);
        RowGroups groups = new RowGroups(rows, rows / 2);
        if (rows < 2
                || !Stream.of(sum.weights(), count.data, mean.data)
                        .allMatch(data -> data.range().isNonNegative())
                || kappa == null
                || mu == null
                || !(kappa.refine(groups) && mu.refine(groups))) {
            return List.of(sum);
        }
        Indices codes = groups.codes();
        UnaryOperator<Node> byGroup = data ->
                Scatter.of(sum.allWeights().weigh(data).broadcast(sum.shape()), codes, Shape.vector(groups.count()));
        Node counts = byGroup.apply(count.data);
        Node means = byGroup.apply(mean.data);
        Node scatter = byGroup.apply(
                deviance.of(count.data, mean.data.times(Gather.of(counts.div(means), codes, sum.shape()))));
        Node used = Binary.GREATER.of(byGroup.apply(Node.ONE), Node.ZERO);
        Node scales = kappa.select(groups.firstRows()).broadcast(counts.shape());
        Node centres =
                deviance.of(scales.times(counts), mu.select(groups.firstRows()).times(means));
        List<WeightedSum> sums = new ArrayList<>(Expansion.of(sum.over(scales, scatter)));
        sums.add(sum.over(centres, used.is(1) ? Node.ONE : used));
        return sums;
    }

    /** The same expressions with each deviance in its parts, which show what is conjugate but lose the digits. */
    public static List<Node> parted(List<Node> roots) {
        return Graphs.rewrite(roots, (old, node) -> node.op() instanceof Deviance ? parts(node) : node);
    }

    private static Node parts(Node deviance) {
        Node count = deviance.input(0);
        Node mean = deviance.input(1);
        Node logRatio = count.log();
        for (var factor : Product.of(mean).exponents().entrySet()) {
            logRatio = logRatio.minus(factor.getKey().log().times(factor.getValue()));
        }
        Node weighed = count.weigh(logRatio).broadcast(deviance.shape());
        return deviance.op() == Deviance.SHARE ? weighed : weighed.plus(mean.minus(count));
    }
}
