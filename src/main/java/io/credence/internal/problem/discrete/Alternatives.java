package io.credence.internal.problem.discrete;

import io.credence.internal.graph.Broadcast;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Lookup;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.constraint.Condition;
import io.credence.internal.problem.density.Dependence;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.problem.density.Reads;
import io.credence.internal.problem.fold.Product;
import io.credence.internal.problem.fold.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The weight of each value that each element of a discrete array could take, where no row of the density reads two of
 * them. The array can then be drawn at once, or summed out.
 *
 * <p>An element with too many values is weighed over the tile of consecutive ones that it lies in. That is exact, since
 * all of a tile's values share the tile; some other step must cross between tiles.
 *
 * @param first each element's first value
 * @param weights for each value from the first on, every element's weight, up to a factor of its own
 * @param summed the terms that stand for the array's blanket once it is summed out
 */
public record Alternatives(Node first, List<Node> weights, List<Term> summed) {
    private static final int MOST_VALUES = 64;
    public static final int TILE = 32;

    /** Each chain holds several arrays of this many numbers. */
    private static final int MOST_CELLS = 1 << 20;

    /** Null for a scalar, and if the elements are tied to each other or too many. */
    public static @Nullable Alternatives of(Parameter parameter, List<Term> blanket) {
        Node variable = parameter.node();
        Range range = variable.range();
        if (variable.isScalar() || !Double.isFinite(range.lower()) || mayIndexOutOfRange(blanket)) {
            return null;
        }
        boolean tiled = needsTiles(parameter);
        int count = tiled ? TILE : (int) range.count();
        Dependence dependence = new Dependence(List.of(variable));
        Map<Indices, List<Term>> byOwners = new LinkedHashMap<>();
        for (Term term : blanket) {
            Indices owners = owners(dependence.of(term));
            if (owners == null || (long) count * owners.count() > MOST_CELLS) {
                return null;
            }
            byOwners.computeIfAbsent(owners, key -> new ArrayList<>()).add(term);
        }

        Node lowest = Constant.of(range.lower());
        Node first = tiled
                ? Unary.FLOOR
                        .of(variable.minus(lowest).times(1.0 / TILE))
                        .times(TILE)
                        .plus(lowest)
                : lowest.broadcast(variable.shape());
        List<Node> logWeights = IntStream.range(0, count)
                .mapToObj(k -> logWeight(parameter, byOwners, first, k))
                .toList();
        Node largest = LogSumExp.LARGEST.apply(logWeights);
        List<Node> weights = logWeights.stream()
                .map(logWeight -> LogSumExp.RELATIVE.apply(List.of(logWeight, largest)))
                .toList();
        return new Alternatives(
                first.reshape(largest.shape()),
                weights,
                List.of(
                        new Term(Node.ONE, largest, false),
                        new Term(Node.ONE, Sum.all(weights).log(), false)));
    }

    /** Whether an element has too many values to weigh them all. */
    public static boolean needsTiles(Parameter parameter) {
        return parameter.node().range().count() > MOST_VALUES;
    }

    /** Whether the weights are those of a tile. */
    public boolean isTiled() {
        return !first.isConstant();
    }

    /** The one element that each row reads; null if there is no such thing. */
    private static @Nullable Indices owners(Reads reads) {
        if (reads.everywhere().length > 0 || reads.strands().isEmpty()) {
            return null;
        }
        int[] owners = reads.strands().get(0).array().clone();
        for (Indices strand : reads.strands()) {
            for (int row = 0; row < owners.length; row++) {
                if (owners[row] >= 0 && strand.get(row) >= 0 && owners[row] != strand.get(row)) {
                    return null;
                }
                owners[row] = Math.max(owners[row], strand.get(row));
            }
        }
        // A row that reads none is the same for all values, so any element may carry it.
        return Indices.of(owners.length, row -> Math.max(0, owners[row]));
    }

    /** Such an index is zero density while it is a parameter, but an error once it is a constant. */
    static boolean mayIndexOutOfRange(List<Term> terms) {
        return Graphs.order(Term.nodes(terms)).stream()
                .anyMatch(node -> node.op() == Lookup.LOOKUP && !Lookup.isSafe(node));
    }

    private static Node logWeight(Parameter parameter, Map<Indices, List<Term>> byOwners, Node first, int offset) {
        Predicate<Term> ofData =
                term -> Graphs.variables(Term.nodes(List.of(term))).size() == 1;
        UnaryOperator<Node> fixedPart = start -> {
            List<Node> parts = byElement(parameter, byOwners, ofData, start.plus(offset));
            for (Condition condition : parameter.support().conditions(start.plus(offset))) {
                parts.add(Term.guard(condition.holds()).rows().reshape(Shape.vector(first.size())));
            }
            return total(parts).broadcast(Shape.vector(first.size()));
        };
        List<Node> parts = byElement(parameter, byOwners, ofData.negate(), first.plus(offset));
        parts.add(first.isConstant() ? fixedPart.apply(first) : Remembered.of(first, fixedPart));
        return total(parts);
    }

    /** What some of the terms credit to each element, where the array has this value. */
    private static List<Node> byElement(
            Parameter parameter, Map<Indices, List<Term>> byOwners, Predicate<Term> included, Node value) {
        List<Node> parts = new ArrayList<>();
        byOwners.forEach((owners, all) -> {
            List<Term> terms = Term.rewritten(
                    all.stream().filter(included).toList(),
                    nodes -> Graphs.substitute(nodes, Map.of(parameter.node(), value)));
            Shape rows = Shape.vector(owners.count());
            List<Node> addends = terms.stream()
                    .map(term -> Product.times(term.scale(), term.rows(), term.masked())
                            .reshape(rows))
                    .toList();
            parts.add(Scatter.of(total(addends).broadcast(rows), owners, Shape.vector(value.size())));
        });
        return parts;
    }

    /** Like is added to like first, so that numbers and data are added once and not row by row on each run. */
    private static Node total(List<Node> addends) {
        Node[] kinds = {Node.ZERO, Node.ZERO, Node.ZERO};
        for (Node addend : addends) {
            int kind = addend.isConstant() ? 0 : addend.op() instanceof Broadcast ? 1 : 2;
            kinds[kind] = kinds[kind].plus(addend);
        }
        return Sum.all(List.of(kinds));
    }
}
