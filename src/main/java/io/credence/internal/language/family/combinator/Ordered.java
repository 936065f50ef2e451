package io.credence.internal.language.family.combinator;

import static io.credence.internal.language.distribution.Supports.supportOf;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.NotDefinedException;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.constraint.Increasing;
import io.credence.internal.graph.function.Opaque;
import io.credence.internal.language.distribution.Checked;
import io.credence.internal.language.distribution.Composite;
import io.credence.internal.language.distribution.Noises;
import io.credence.internal.language.distribution.RowFamily;
import io.credence.internal.numeric.kernel.Gammas;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Independent numbers, given that they increase. Identical ones are their order statistics, with density n!·Π f(xᵢ).
 */
public record Ordered(Checked part, int length) implements RowFamily, Composite {
    public Ordered {
        RowFamily.requireLength("ordered(d, n)", length);
        part.law().requireShape("The ordered vector", Shape.vector(length));
        if (part.bounds().whole() || part.law().hasAtoms()) {
            throw new IllegalArgumentException("ordered takes a continuous distribution, but " + part
                    + " can give ties. Order continuous values, and floor them.");
        }
    }

    @Override
    public Support support() {
        return supportOf(new Increasing(part.bounds()));
    }

    @Override
    public boolean takesAllRowsAtOnce() {
        return isIdentical();
    }

    private boolean isIdentical() {
        return part.law().shape().isScalar();
    }

    @Override
    public Expr logDensityByRow(Expr x) {
        return RowFamily.total(exprOf(part.law().logDensityInside(nodeOf(x))))
                .plus(isIdentical() ? Gammas.logGamma(length + 1) : 0);
    }

    @Override
    public Expr drawByRow(Noise noise) {
        if (!isIdentical()) {
            // Sorting would move values between parts, which is another distribution.
            throw new NotDefinedException(this, "draw");
        }
        Opaque sort = new Opaque("sort", Noises.shapeOf(noise), binding -> () -> {
            double[] out = binding.out();
            System.arraycopy(binding.input(0), 0, out, 0, out.length);
            for (int start = 0; start < out.length; start += length) {
                Arrays.sort(out, start, start + length);
            }
        });
        return exprOf(sort.apply(List.of(nodeOf(part.draw(noise)))));
    }

    @Override
    public String written(Function<Argument, String> argument) {
        return "ordered(" + part.law().written(argument) + ", " + length + ")";
    }
}
