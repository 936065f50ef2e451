package io.credence.model;

import static io.credence.internal.language.expr.Nodes.exprOf;

import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Notation;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.language.distribution.ColumnLaw;
import io.credence.internal.language.distribution.Gapped;
import io.credence.internal.language.distribution.Law;
import io.credence.internal.language.model.Declaration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Splits data that are known only in part into a likelihood of what was seen and a parameter for what was not. */
final class IncompleteColumn {
    private final String name;
    private final Observed data;
    private final ColumnLaw law;
    private final Declaration.AllRows allRows;

    /** Refuses rows that the distribution cannot give, whatever the parameters are. */
    IncompleteColumn(String name, Law law, Observed data) {
        this.name = name;
        this.data = data;
        this.law = new ColumnLaw(law, data.length());
        this.allRows = new Declaration.AllRows(law, Shape.vector(data.length()), data.classes());
        law.requireData(name, column(i -> data.isExact(i) ? data.lower(i) : 0), column(i -> data.isExact(i) ? 0 : 1));
        Range possible = law.constraint().range();
        for (int i : rows(data::isCensored).array()) {
            double from = Math.max(possible.lower(), possible.whole() ? Math.ceil(least(i)) : least(i));
            if (from > Math.min(possible.upper(), data.upper(i))) {
                throw new IllegalArgumentException(name + "[" + i + "] lies between " + Notation.of(data.lower(i))
                        + " and " + Notation.of(data.upper(i)) + ", where " + law.signature()
                        + " has no values. Correct the bounds, or use another family.");
            }
        }
    }

    /** The likelihood of what was seen of one vector. Its family sums out the rest, which gets no parameter. */
    static Declaration.Likelihood ofVector(
            String name, Law whole, Observed data, Function<Supplier<Node>, @Nullable Node> ifDefined) {
        for (int row = 0; row < data.length(); row++) {
            if (data.isCensored(row) || (data.isMissing(row) && !(whole.family() instanceof Gapped))) {
                throw new IllegalArgumentException(
                        name + "[" + row + "] is " + (data.isMissing(row) ? "missing" : "censored")
                                + ", which " + whole.signature()
                                + " cannot take. Declare the elements' own distributions, given"
                                + " a prior that ties them, such as a MarkovChain.");
            }
        }
        Node filled = column(data, i -> data.isExact(i) ? data.lower(i) : 0);
        whole.requireData(name, filled, column(data, i -> data.isExact(i) ? 0 : 1));
        Indices seen = rows(data, data::isExact);
        Law law = whole.family() instanceof Gapped gapped ? new Law(gapped.seenAt(seen)) : whole;
        Node values = Gather.of(filled, seen);
        return new Declaration.Likelihood(
                name,
                exprOf(values),
                law,
                ifDefined.apply(() -> law.logDensity(values)),
                false,
                seen::get,
                new Declaration.AllRows(whole, filled.shape(), data.classes()));
    }

    Indices missingRows() {
        return rows(data::isMissing);
    }

    Indices inexactRows() {
        return rows(i -> !data.isExact(i));
    }

    /** The distribution of the values in these rows, given whatever bounds they have. */
    Law lawOfUnknowns(Indices rows) {
        if (Arrays.stream(rows.array()).noneMatch(data::isCensored)) {
            return law.ofRows(rows);
        }
        return law.between(
                        column(i -> data.isCensored(i) ? least(i) : Double.NEGATIVE_INFINITY),
                        column(i -> data.isCensored(i) ? data.upper(i) : Double.POSITIVE_INFINITY))
                .ofRows(rows);
    }

    /** The whole column, with these unknowns in the rows that are not exact. */
    Node completedBy(Node unknowns) {
        Indices exact = rows(data::isExact);
        return inRowOrder(List.of(Gather.of(column(data::lower), exact), unknowns), List.of(exact, inexactRows()));
    }

    /** The likelihood of the rows that are not missing. {@code ifDefined} gives null for a formula that is not. */
    Declaration.Likelihood likelihood(Function<Supplier<Node>, @Nullable Node> ifDefined) {
        Indices seen = rows(i -> !data.isMissing(i));
        Node values = Gather.of(column(i -> Double.isFinite(data.lower(i)) ? data.lower(i) : data.upper(i)), seen);
        boolean censored = rows(data::isCensored).count() > 0;
        Node logDensity = ifDefined.apply(this::logProbabilities);
        if (censored && logDensity == null) {
            throw new IllegalArgumentException(
                    name + " has censored rows, whose likelihood needs logDensity and logCdf, but " + law.ofRows(seen)
                            + " lacks one of them. Add it to that family, or use another.");
        }
        return new Declaration.Likelihood(
                name, exprOf(values), law.ofRows(seen), logDensity, censored, seen::get, allRows);
    }

    /** A density for each exact row and a probability for each censored one. Each kind of row is computed apart. */
    private Node logProbabilities() {
        Indices exact = rows(data::isExact);
        List<Indices> kinds = new ArrayList<>(List.of(exact));
        List<Node> parts =
                new ArrayList<>(List.of(law.ofRows(exact).logDensity(Gather.of(column(data::lower), exact))));
        for (int infinite = -1; infinite <= 1; infinite++) {
            int side = infinite;
            Indices kind = rows(i -> data.isCensored(i) && infiniteSide(i) == side);
            if (kind.count() > 0) {
                Node from = data.excludesLower() ? column(data::lower) : law.justBelow(column(data::lower));
                kinds.add(kind);
                parts.add(law.logMass(from, column(data::upper), kind));
            }
        }
        return inRowOrder(parts, kinds);
    }

    private int infiniteSide(int row) {
        return Double.isInfinite(data.lower(row)) ? -1 : Double.isInfinite(data.upper(row)) ? 1 : 0;
    }

    private double least(int row) {
        return data.excludesLower() ? Math.nextUp(data.lower(row)) : data.lower(row);
    }

    private Node inRowOrder(List<Node> parts, List<Indices> rowsOfParts) {
        int[] positions = new int[data.length()];
        Arrays.fill(positions, -1);
        int position = 0;
        for (Indices rows : rowsOfParts) {
            for (int row : rows.array()) {
                positions[row] = position++;
            }
        }
        Node joined = Concat.of(parts.stream().filter(part -> part.size() > 0).toList());
        return Gather.of(
                joined,
                new Indices(Arrays.stream(positions).filter(at -> at >= 0).toArray()));
    }

    private Indices rows(IntPredicate test) {
        return rows(data, test);
    }

    private static Indices rows(Observed data, IntPredicate test) {
        return new Indices(IntStream.range(0, data.length()).filter(test).toArray());
    }

    private Node column(IntToDoubleFunction element) {
        return column(data, element);
    }

    private static Node column(Observed data, IntToDoubleFunction element) {
        return Constant.of(
                IntStream.range(0, data.length()).mapToDouble(element).toArray());
    }
}
