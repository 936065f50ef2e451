package io.credence.internal.language.family.combinator;

import static io.credence.internal.language.distribution.Supports.supportOf;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.distribution.VectorDistribution;
import io.credence.expr.Expr;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.constraint.Composition;
import io.credence.internal.graph.constraint.Constraint;
import io.credence.internal.graph.constraint.Simplex;
import io.credence.internal.language.distribution.Composite;
import io.credence.internal.language.distribution.Law;
import io.credence.internal.language.distribution.Noises;
import io.credence.internal.language.distribution.RowFamily;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A whole vector from one of several parts. */
public record VectorMixture(MixtureWeights weights, Parts parts) implements RowFamily, Composite {
    public static VectorMixture of(Expr weights, VectorDistribution... parts) {
        return new VectorMixture(MixtureWeights.of(weights, parts.length), Parts.ofOneKind("mixture", parts));
    }

    @Override
    public List<Argument> arguments() {
        List<Argument> arguments = new ArrayList<>(List.of(weights.argument()));
        parts.laws().forEach(law -> arguments.addAll(law.family().arguments()));
        return arguments;
    }

    @Override
    public Support support() {
        List<Constraint> sets = parts.laws().stream().map(Law::constraint).toList();
        if (sets.stream().noneMatch(set -> set instanceof Simplex || set instanceof Composition)) {
            return parts.envelope();
        }
        if (sets.stream().map(Object::getClass).distinct().count() > 1) {
            throw new IllegalArgumentException("Cannot mix " + parts.written(Argument::name)
                    + ", since only some of them have a fixed sum. Use parts of one kind.");
        }
        if (!haveOneTotal(sets)) {
            throw new IllegalArgumentException(
                    "Cannot mix " + parts.written(argument -> argument.value().toString())
                            + ", since their totals differ, which tells each row's part. Give them all the same n.");
        }
        return supportOf(sets.get(0));
    }

    private static boolean haveOneTotal(List<Constraint> sets) {
        List<Node> totals = sets.stream()
                .flatMap(set -> set instanceof Composition counts ? Stream.of(counts.total()) : Stream.empty())
                .toList();
        return Graphs.share(totals).stream().distinct().count() <= 1;
    }

    @Override
    public int length() {
        return parts.length();
    }

    @Override
    public Expr logDensityByRow(Expr x) {
        return weights.logAverage(k -> exprOf(parts.laws().get(k).logDensity(nodeOf(x))));
    }

    @Override
    public Expr drawByRow(Noise noise) {
        return parts.draw(RowFamily.forEachRow(noise).categorical(weights.value()), Noises.shapeOf(noise));
    }

    @Override
    public String written(Function<Argument, String> argument) {
        return "mixture(" + argument.apply(weights.argument()) + ", " + parts.written(argument) + ")";
    }

    @Override
    public boolean hasAtomsInElements() {
        return parts.haveAtoms();
    }
}
