package io.credence.internal.language.family.combinator;

import static io.credence.internal.language.distribution.Supports.supportOf;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.constraint.ByColumn;
import io.credence.internal.language.distribution.Composite;
import io.credence.internal.language.distribution.Noises;
import io.credence.internal.language.distribution.RowFamily;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A vector whose elements are independent, each with a family of its own. */
public record Independent(Parts parts) implements RowFamily, Composite {
    /** The parts' arguments, whose vectors have an element for each row of data. */
    @Override
    public List<Argument> arguments() {
        return parts.laws().stream()
                .flatMap(law -> law.family().arguments().stream())
                .toList();
    }

    @Override
    public Support support() {
        List<Bounds> bounds =
                parts.laws().stream().map(law -> (Bounds) law.constraint()).toList();
        // Only plain real numbers can join a Gaussian block.
        if (bounds.stream().noneMatch(each -> each.whole() || each.hasLower() || each.hasUpper())) {
            return Support.real();
        }
        if (!bounds.stream()
                .allMatch(each -> each.lower().isScalar() && each.upper().isScalar())) {
            return parts.envelope();
        }
        return supportOf(new ByColumn(new Bounds(
                Concat.of(bounds.stream().map(Bounds::lower).toList()),
                Concat.of(bounds.stream().map(Bounds::upper).toList()),
                bounds.stream().allMatch(Bounds::whole),
                false)));
    }

    @Override
    public int length() {
        return parts.count();
    }

    @Override
    public Expr logDensityByRow(Expr x) {
        return exprOf(Sum.all(IntStream.range(0, length())
                .mapToObj(k -> parts.laws().get(k).logDensity(nodeOf(RowFamily.element(x, k))))
                .toList()));
    }

    @Override
    public Expr drawByRow(Noise noise) {
        Shape column = Noises.shapeOf(RowFamily.forEachRow(noise));
        Node columns =
                Concat.of(parts.laws().stream().map(law -> law.draw(column)).toList());
        return exprOf(Gather.transpose(columns.reshape(Shape.matrix(length(), column.size())))
                .reshape(Noises.shapeOf(noise)));
    }

    @Override
    public String written(Function<Argument, String> argument) {
        return "independent(" + parts.written(argument) + ")";
    }

    @Override
    public boolean hasAtomsInElements() {
        return parts.haveAtoms();
    }
}
