package io.credence.internal.problem.stacking;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Broadcast;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Lookup;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Pointwise;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.internal.graph.draw.Draw;
import io.credence.internal.problem.stacking.Pattern.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The pattern of one element of an expression, and what fills its holes: numbers, and nodes that stay as they are. */
final class Reading {
    private final int element;
    private final int length;
    private final UnaryOperator<Node> variables;
    private final Sharing sharing;
    private final List<Step> steps = new ArrayList<>();
    private final List<Object> fillings = new ArrayList<>();
    private final Map<Node, Integer> stepOf = new IdentityHashMap<>();
    private boolean hasUnreadArray;

    Reading(Node expression, int element, UnaryOperator<Node> variables, Sharing sharing) {
        this.element = element;
        this.length = expression.size();
        this.variables = variables;
        this.sharing = sharing;
        read(expression, 0);
    }

    Pattern pattern() {
        return new Pattern(steps);
    }

    List<Object> fillings() {
        return fillings;
    }

    /** False if the pattern does not stand for the element. */
    boolean isSound() {
        return !hasUnreadArray && !splitsADraw();
    }

    /** Constants are never shared, so that ones that happen to be the same node do not change the pattern. */
    private int read(Node node, int depth) {
        Integer known = stepOf.get(node);
        if (known != null) {
            return known;
        }
        if (node.op() instanceof Broadcast) {
            return read(node.input(0), depth);
        }
        steps.add(stepFor(node.op() instanceof Variable ? variables.apply(node) : node, depth));
        if (!node.isConstant()) {
            stepOf.put(node, steps.size() - 1);
        }
        return steps.size() - 1;
    }

    private Step stepFor(Node node, int depth) {
        int offset = node.isScalar() ? 0 : element;
        if (node.isConstant()) {
            fillings.add(node.values()[offset]);
            return new Pattern.Datum();
        }
        if (node.isScalar() && node.op() instanceof Variable) {
            return new Pattern.Fixed(node);
        }
        if (!node.isScalar() && isCommon(node)) {
            return element(node, offset);
        }
        Step step = sharing.isShared(node) || depth > Graphs.DEEPEST_RECURSION ? null : opened(node, offset, depth);
        if (step != null) {
            return step;
        }
        hasUnreadArray |= !node.isScalar();
        fillings.add(node);
        return new Pattern.Other();
    }

    private @Nullable Step opened(Node node, int offset, int depth) {
        Op op = node.op();
        if (op instanceof Gather gather && isCommon(node.input(0))) {
            return element(node.input(0), gather.indices().get(offset));
        }
        if (op instanceof Pointwise) {
            return new Pattern.Operation(op, inputsOf(node, depth));
        }
        if (op == Lookup.LOOKUP && isCommon(node.input(0))) {
            int index = read(node.input(1), depth + 1);
            steps.add(new Pattern.Fixed(node.input(0)));
            return new Pattern.Operation(op, List.of(steps.size() - 1, index));
        }
        // One random number for a whole array cannot be told from one for each of its elements.
        if (op instanceof Draw draw && draw.kind() != null && node.size() == length) {
            return new Pattern.Noise(draw.kind(), inputsOf(node, depth));
        }
        if (op == Sum.SUM && node.input(0).op() == Binary.MULTIPLY) {
            List<Node> factors = node.input(0).inputs();
            int side = factors.get(0).isConstant() ? 0 : 1;
            return factors.get(side).isScalar() ? null : dot(factors.get(side), 0, factors.get(1 - side));
        }
        return op == MatrixProduct.PRODUCT ? dot(node.input(0), offset, node.input(1)) : null;
    }

    /** An element of a stacked array is one of its stack. */
    private Step element(Node array, int offset) {
        Node source = variables.apply(array);
        if (source != array && source.op() instanceof Gather part) {
            fillings.add(part.indices().get(offset));
            return new Pattern.Element(source.input(0));
        }
        fillings.add(offset);
        return new Pattern.Element(array);
    }

    private @Nullable Step dot(Node data, int row, Node vector) {
        boolean fixed = isCommon(vector) && variables.apply(vector) == vector;
        if (!(data.op() instanceof Constant && vector.shape().rank() == 1 && fixed)) {
            return null;
        }
        Arrays.stream(data.values(), row * vector.size(), (row + 1) * vector.size())
                .forEach(fillings::add);
        return new Pattern.Dot(vector);
    }

    private List<Integer> inputsOf(Node node, int depth) {
        List<Integer> inputs = new ArrayList<>();
        for (Node input : node.inputs()) {
            inputs.add(read(input, depth + 1));
        }
        return inputs;
    }

    /** An array made anew in each turn would give each turn a pattern of its own. */
    private boolean isCommon(Node array) {
        return array.op() instanceof Variable || sharing.isShared(array);
    }

    /** True if one random number would be drawn both for the rows and inside a part that stays as it is. */
    private boolean splitsADraw() {
        if (steps.stream().noneMatch(Pattern.Noise.class::isInstance)) {
            return false;
        }
        List<Node> unread = fillings.stream()
                .filter(Node.class::isInstance)
                .map(Node.class::cast)
                .toList();
        return Graphs.order(unread, sharing::isShared).stream()
                .map(stepOf::get)
                .anyMatch(step -> step != null && steps.get(step) instanceof Pattern.Noise);
    }
}
