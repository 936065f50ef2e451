package io.credence.internal.problem.gaussian;

import io.credence.internal.graph.Broadcast;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Pointwise;
import io.credence.internal.graph.Reshape;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Degree;
import io.credence.internal.problem.fold.Product;
import io.credence.internal.problem.fold.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads terms as functions, row by row, of a few linear predictors: arrays that are linear in a block. A term's
 * curvature in the block is then that in its predictors, which is exact and takes one pass.
 */
final class Predictors {
    private final Block block;
    private final Predicate<Node> looksThrough;

    /** The placeholder for each predictor, by its node and the elements taken from that. */
    private final Map<List<Object>, Node> placeholders = new HashMap<>();

    private final Map<Node, Node> predictors = new LinkedHashMap<>();

    /** {@code looksThrough} picks linear nodes that count as a part of the function, and not of the predictor. */
    Predictors(Block block, Predicate<Node> looksThrough) {
        this.block = block;
        this.looksThrough = looksThrough;
    }

    /** Each placeholder's predictor, for all the terms read so far. */
    Map<Node, Node> byPlaceholder() {
        return predictors;
    }

    /** A term's rows, scale and all, as a vector that reads placeholders; null if they do not go row by row. */
    @Nullable
    Node read(Term term) {
        Node rows = Product.times(term.scale(), term.rows(), term.masked());
        return rows.depth() > Graphs.DEEPEST_RECURSION
                ? null
                : new Reading(Degree.ofEach(Graphs.order(List.of(rows)), block::contains))
                        .of(rows, Indices.run(0, rows.size()));
    }

    private final class Reading {
        private final Map<Node, Integer> degrees;
        private final Map<List<Object>, Optional<Node>> known = new HashMap<>();

        Reading(Map<Node, Integer> degrees) {
            this.degrees = degrees;
        }

        @Nullable
        Node of(Node node, Indices picks) {
            Optional<Node> result = known.get(List.of(node, picks));
            if (result == null) {
                result = Optional.ofNullable(derive(node, picks));
                known.put(List.of(node, picks), result);
            }
            return result.orElse(null);
        }

        private @Nullable Node derive(Node node, Indices picks) {
            int degree = degrees.getOrDefault(node, 0);
            if (degree == 0) {
                return Gather.of(node, picks);
            }
            if (degree == 1 && !looksThrough.test(node)) {
                return placeholders.computeIfAbsent(List.of(node, picks), key -> {
                    Node placeholder = Variable.placeholder("predictor", Shape.vector(picks.count()));
                    predictors.put(placeholder, Gather.of(node, picks));
                    return placeholder;
                });
            }
            // A function that was applied before its result was spread over the rows is applied after.
            if (node.op() instanceof Gather || node.op() instanceof Reshape || node.op() instanceof Broadcast) {
                return of(
                        node.input(0),
                        new Indices(Objects.requireNonNull(node.op().reads(node, 0))[0]).at(picks));
            }
            if (!(node.op() instanceof Pointwise)) {
                return null;
            }
            List<Node> inputs = new ArrayList<>();
            for (Node input : node.inputs()) {
                Node read = of(input, input.isScalar() ? new Indices(new int[picks.count()]) : picks);
                if (read == null) {
                    return null;
                }
                inputs.add(read);
            }
            return node.op().apply(inputs);
        }
    }

    /** The slope of each row in one predictor. */
    static Node slope(Node rows, Node placeholder) {
        return Gradient.of(rows.sum(), List.of(placeholder)).get(0);
    }

    /** The placeholders that some rows read. */
    List<Node> in(Node rows) {
        return Graphs.variables(List.of(rows)).stream()
                .filter(predictors::containsKey)
                .toList();
    }
}
