package io.credence.internal.language.family.combinator;

import static io.credence.internal.language.distribution.Supports.supportOf;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.Family;
import io.credence.distribution.Support;
import io.credence.distribution.VectorDistribution;
import io.credence.expr.Expr;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Where;
import io.credence.internal.graph.algebra.RowMaximum;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.language.distribution.Law;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The distributions that a family of vectors or matrices is made of. */
public record Parts(List<Law> laws) {
    /** Refuses parts that are missing, or that mix probabilities with densities. */
    public static Parts ofOneKind(String usedIn, Family... families) {
        Parts parts = of(usedIn, families);
        for (Law law : parts.laws) {
            if (law.constraint().isDiscrete() != parts.first().constraint().isDiscrete()
                    || law.hasAtoms() != parts.first().hasAtoms()) {
                throw new IllegalArgumentException(usedIn + " cannot combine " + parts.first() + " with " + law
                        + ", since a probability and a density do not add. Use parts of one kind.");
            }
            if (law.family() instanceof VectorDistribution part && part.length() != parts.length()) {
                throw new IllegalArgumentException(usedIn + " cannot combine " + parts.first() + " with " + law
                        + ", since their lengths are " + parts.length() + " and " + part.length() + ".");
            }
        }
        return parts;
    }

    public static Parts of(String usedIn, Family... families) {
        if (families.length == 0) {
            throw new IllegalArgumentException(usedIn + " was given no distributions. Give it at least one.");
        }
        return new Parts(Arrays.stream(families).map(Law::new).toList());
    }

    Law first() {
        return laws.get(0);
    }

    int count() {
        return laws.size();
    }

    /** The length of a value, where the parts are families of vectors. */
    int length() {
        return ((VectorDistribution) first().family()).length();
    }

    /** Fixed bounds that hold the values of every part. */
    Support envelope() {
        Range range = laws.stream()
                .map(law -> law.constraint().range())
                .reduce(Range::union)
                .orElseThrow();
        return supportOf(new Bounds(Constant.of(range.lower()), Constant.of(range.upper()), range.whole(), false));
    }

    /** A draw in which each row comes from the part that its element of {@code chosen} names. */
    Expr draw(Expr chosen, Shape shape) {
        Node drawn = first().draw(shape);
        for (int k = 1; k < count(); k++) {
            drawn = Where.of(
                    RowMaximum.spread(nodeOf(chosen.eq(k)), drawn), laws.get(k).draw(shape), drawn);
        }
        return exprOf(drawn);
    }

    String written(Function<Argument, String> argument) {
        return laws.stream().map(law -> law.written(argument)).collect(Collectors.joining(", "));
    }

    boolean haveAtoms() {
        return laws.stream().anyMatch(Law::hasAtoms)
                || laws.stream()
                                .map(law -> law.constraint().isDiscrete())
                                .distinct()
                                .count()
                        > 1;
    }
}
