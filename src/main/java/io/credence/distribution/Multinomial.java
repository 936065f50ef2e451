package io.credence.distribution;

import static io.credence.distribution.RowFamily.over;
import static io.credence.distribution.RowFamily.total;
import static io.credence.expr.Functions.logGamma;
import static io.credence.expr.Functions.xlogy;

import io.credence.expr.Expr;
import io.credence.internal.constraint.Bounds;
import io.credence.internal.constraint.Composition;
import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Draw;
import io.credence.random.Rng;
import java.util.List;

/** Probability n! / Π xₖ! · Π pₖ^xₖ on counts that sum to n. */
record Multinomial(Expr n, Expr p) implements RowFamily {
    @Override
    public List<Argument> arguments() {
        return List.of(Argument.count("n", n), Argument.vector("p", p, Support.simplex()));
    }

    @Override
    public Support support() {
        return new Support(new Composition(n.node()));
    }

    @Override
    public int length() {
        return RowFamily.width(p);
    }

    @Override
    public Expr logDensityByRow(Expr x) {
        return total(xlogy(x, over(p, x.node().shape())))
                .plus(logGamma(n.plus(1)).minus(total(logGamma(x.plus(1)))));
    }

    @Override
    public Expr drawByRow(Noise noise) {
        Draw draw = new Draw("multinomial", noise.shape(), Bounds.COUNT.range(), this::binomialsInTurn);
        return Expr.of(draw.apply(List.of(n.node(), over(p, noise.shape()).node())));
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
