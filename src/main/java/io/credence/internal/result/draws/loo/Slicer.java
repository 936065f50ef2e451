package io.credence.internal.result.draws.loo;

import io.credence.internal.graph.Broadcast;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Lookup;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Pointwise;
import io.credence.internal.graph.Reshape;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.algebra.CumulativeSum;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.internal.graph.algebra.RowMaximum;
import io.credence.internal.graph.algebra.Solve;
import io.credence.internal.graph.algebra.TriangularSolve;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Cuts one row's arithmetic out of a model's arrays, with other expressions in place of some elements of parameters.
 * What reads no such parameter becomes one of the {@link Givens}, so the result is as small as the row, unless an
 * operation mixes all rows.
 */
final class Slicer {
    /** How to make something from other elements. */
    private record Rule(List<Element> parts, Function<List<Node>, Node> join) {
        static Rule of(Node result) {
            return new Rule(List.of(), none -> result);
        }
    }

    private final Givens givens;
    private final Map<Node, Boolean> varies = new IdentityHashMap<>();
    private final Map<Element, Optional<int[][]>> reads = new HashMap<>();

    /** {@code parameters} are all those of which any slice will replace an element. */
    Slicer(Givens givens, Stream<Node> parameters) {
        this.givens = givens;
        parameters.forEach(parameter -> varies.put(parameter, true));
    }

    /** A placeholder that replacements may read, and that stays in the slices. */
    Node coordinates(Shape shape) {
        Node placeholder = givens.placeholder(shape);
        varies.put(placeholder, true);
        return placeholder;
    }

    List<Node> slice(List<Element> roots, Map<Element, Node> replacements) {
        Map<Element, Node> made = new HashMap<>();
        Map<Element, Rule> rules = new HashMap<>();
        Deque<Element> pending = new ArrayDeque<>(roots);
        while (!pending.isEmpty()) {
            Element element = pending.peek();
            Rule rule = rules.get(element);
            if (rule == null) {
                rule = ruleFor(element, replacements);
                rules.put(element, rule);
                rule.parts.forEach(pending::push);
            } else if (!made.containsKey(pending.pop())) {
                made.put(
                        element,
                        rule.join.apply(rule.parts.stream().map(made::get).toList()));
            }
        }
        return roots.stream().map(made::get).toList();
    }

    private Rule ruleFor(Element element, Map<Element, Node> replacements) {
        Node node = element.array();
        if (!varies(node) && !(node.op() instanceof Broadcast)) {
            return Rule.of(givens.of(element));
        }
        if (givens.arrays().containsKey(node)) {
            return Rule.of(element.isAll() ? node : Gather.slice(node, element.offset(), Shape.SCALAR));
        }
        if (node.op() instanceof Variable) {
            return element.isAll() ? patched(node, replacements) : replaced(element, replacements);
        }
        return element.isAll() ? whole(node) : one(node, element.offset());
    }

    private boolean varies(Node root) {
        for (Node node : Graphs.order(List.of(root), varies::containsKey)) {
            varies.putIfAbsent(
                    node, !varies.containsKey(node) && node.inputs().stream().anyMatch(varies::get));
        }
        return Boolean.TRUE.equals(varies.get(root));
    }

    private Rule replaced(Element element, Map<Element, Node> replacements) {
        Node replacement = replacements.get(element);
        return replacement == null
                ? Rule.of(givens.of(element))
                : new Rule(List.of(Element.all(replacement)), parts -> parts.get(0));
    }

    private Rule patched(Node parameter, Map<Element, Node> replacements) {
        List<Element> changed = replacements.keySet().stream()
                .filter(element -> element.array() == parameter)
                .toList();
        int[] sources = Indices.run(changed.size(), parameter.size()).array().clone();
        IntStream.range(0, changed.size()).forEach(i -> sources[changed.get(i).offset()] = i);
        Node stored = givens.of(Element.all(parameter));
        return new Rule(
                changed,
                parts -> Gather.of(
                        Concat.of(
                                Stream.concat(parts.stream(), Stream.of(stored)).toList()),
                        new Indices(sources),
                        parameter.shape()));
    }

    private static Rule whole(Node node) {
        boolean fewOfMany = node.op() instanceof Gather
                && node.size() <= Scatter.MOST_READS
                && node.size() < node.input(0).size();
        return fewOfMany
                ? new Rule(run(node, 0, node.size()), parts -> Concat.of(parts).reshape(node.shape()))
                : new Rule(node.inputs().stream().map(Element::all).toList(), node.op()::apply);
    }

    private Rule one(Node node, int offset) {
        Op op = node.op();
        if (op instanceof Pointwise) {
            return new Rule(
                    node.inputs().stream()
                            .map(input -> new Element(input, input.isScalar() ? 0 : offset))
                            .toList(),
                    op::apply);
        }
        if (op == Lookup.LOOKUP) {
            return new Rule(List.of(Element.all(node.input(0)), new Element(node.input(1), offset)), op::apply);
        }
        return sumOfSources(node, offset)
                .or(() -> rowByRow(node, offset))
                .orElseGet(() -> node.isScalar()
                        ? whole(node)
                        : new Rule(
                                List.of(Element.all(node)), parts -> Gather.slice(parts.get(0), offset, Shape.SCALAR)));
    }

    /** For operations that only move elements, or add a few. */
    private Optional<Rule> sumOfSources(Node node, int offset) {
        Op op = node.op();
        if (!(op instanceof Gather
                || op instanceof Reshape
                || op instanceof Broadcast
                || op instanceof Concat
                || op instanceof Scatter)) {
            return Optional.empty();
        }
        List<Element> sources = new ArrayList<>();
        for (int input = 0; input < node.inputs().size(); input++) {
            Optional<int[][]> known = reads.computeIfAbsent(
                    new Element(node, input), key -> Optional.ofNullable(op.reads(node, key.offset())));
            if (known.isEmpty()) {
                return Optional.empty();
            }
            for (int[] offsets : known.get()) {
                if (offsets[offset] >= 0) {
                    sources.add(new Element(node.input(input), offsets[offset]));
                }
            }
        }
        return Optional.of(new Rule(sources, Sum::all));
    }

    /** For operations that treat each row of one matrix apart: they are applied to a matrix of just that row. */
    private static Optional<Rule> rowByRow(Node node, int offset) {
        Op op = node.op();
        boolean solves = op instanceof TriangularSolve || op instanceof Solve;
        if (!(solves || op instanceof MatrixProduct || op instanceof RowMaximum || op instanceof CumulativeSum)) {
            return Optional.empty();
        }
        int byRow = solves ? 1 : 0;
        Shape matrix = node.input(byRow).shape();
        if (matrix.rank() != 2) {
            return Optional.empty();
        }
        int width = matrix.columns();
        int resultWidth = node.size() / matrix.rows();
        List<Element> parts = new ArrayList<>(run(node.input(byRow), offset / resultWidth * width, width));
        if (node.inputs().size() == 2) {
            parts.add(Element.all(node.input(1 - byRow)));
        }
        return Optional.of(new Rule(parts, made -> {
            List<Node> inputs = new ArrayList<>(made.subList(width, made.size()));
            inputs.add(byRow, Concat.of(made.subList(0, width)).reshape(Shape.matrix(1, width)));
            return Gather.slice(op.apply(inputs), offset % resultWidth, Shape.SCALAR);
        }));
    }

    private static List<Element> run(Node array, int from, int count) {
        return IntStream.range(from, from + count)
                .mapToObj(offset -> new Element(array, offset))
                .toList();
    }
}
