package io.credence.internal.language.family.multivariate;

import static io.credence.expr.Functions.logGamma;
import static io.credence.expr.Functions.xlogy;
import static io.credence.internal.language.distribution.RowFamily.over;
import static io.credence.internal.language.distribution.RowFamily.total;
import static io.credence.internal.language.distribution.Supports.supportOf;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.algebra.RowMaximum;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.constraint.Composition;
import io.credence.internal.graph.draw.Draw;
import io.credence.internal.language.distribution.KnownMeanVector;
import io.credence.internal.language.distribution.Noises;
import io.credence.internal.language.distribution.RowFamily;
import io.credence.internal.language.family.HugeCounts;
import io.credence.random.Rng;
import java.util.List;

/** Probability n! / Π xₖ! · Π pₖ^xₖ on counts that sum to n. */
public record Multinomial(Expr n, Expr p) implements KnownMeanVector {
    @Override
    public List<Argument> arguments() {
        return List.of(Argument.count("n", n), Argument.vector("p", p, Support.simplex()));
    }

    @Override
    public Support support() {
        return supportOf(new Composition(nodeOf(n)));
    }

    @Override
    public int length() {
        return RowFamily.width(p);
    }

    @Override
    public Expr logDensityByRow(Expr x) {
        Expr chances = over(p, nodeOf(x).shape());
        Expr plain = total(xlogy(x, chances)).plus(logGamma(n.plus(1)).minus(total(logGamma(x.plus(1)))));
        return HugeCounts.refine(plain, n, () -> {
            Expr means = chances.times(exprOf(RowMaximum.spread(nodeOf(n), nodeOf(x))));
            return total(HugeCounts.logShare(x, means)).minus(HugeCounts.logPeak(n));
        });
    }

    @Override
    public Expr mean(Shape shape) {
        Expr chances = over(p, shape);
        return chances.times(exprOf(RowMaximum.spread(nodeOf(n), nodeOf(chances))));
    }

    @Override
    public Expr drawByRow(Noise noise) {
        Draw draw = new Draw("multinomial", Noises.shapeOf(noise), Bounds.COUNT.range(), this::binomialsInTurn);
        return exprOf(draw.apply(List.of(nodeOf(n), nodeOf(over(p, Noises.shapeOf(noise))))));
    }

    private Runnable binomialsInTurn(Binding binding) {
        int width = length();
        int stride = binding.stride(0);
        double[] totals = binding.input(0);
        double[] chances = binding.input(1);
        double[] out = binding.out();
        Rng rng = binding.rng();
        return () -> {
            for (int start = 0; start < out.length; start += width) {
                // The chance of this or an earlier category, which unlike 1 − Σ does not cancel.
                double cumulative = 0;
                for (int k = start; k < start + width; k++) {
                    cumulative += chances[k];
                    out[k] = cumulative;
                }
                double left = totals[start / width * stride];
                for (int k = start + width - 1; k >= start; k--) {
                    double share = chances[k] == 0 ? 0 : chances[k] / out[k];
                    out[k] = left >= 0 && share >= 0 && share <= 1
                            ? (double) rng.nextBinomial((long) left, share)
                            : Double.NaN;
                    left -= out[k];
                }
            }
        };
    }
}
