package io.credence.internal.problem.stacking;

import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.internal.graph.draw.Draw;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A scalar expression with holes where the turns of a loop differ: its constants, and which element it reads. Two
 * expressions of one pattern can be rows of one array expression.
 *
 * @param steps each after those that it reads; the last is the result
 */
record Pattern(List<Step> steps) {
    /** A hole takes one number from each row, unless it says otherwise. */
    sealed interface Step {}

    /** A hole for a constant. */
    record Datum() implements Step {}

    /** A hole for an offset into this array. */
    record Element(Node array) implements Step {}

    /** A hole for a row of data, which is multiplied with this vector. */
    record Dot(Node vector) implements Step {}

    /** A hole for the place of a scalar that stays as it is, in a list of such. */
    record Other() implements Step {}

    /** The same node in every row. */
    record Fixed(Node node) implements Step {}

    record Operation(Op op, List<Integer> inputs) implements Step {}

    record Noise(Draw.Kind kind, List<Integer> inputs) implements Step {}

    /** How many numbers each row gives. */
    int width() {
        return steps.stream().mapToInt(Pattern::widthOf).sum();
    }

    private static int widthOf(Step step) {
        if (step instanceof Dot dot) {
            return dot.vector.size();
        }
        return step instanceof Datum || step instanceof Element || step instanceof Other ? 1 : 0;
    }

    /** The expression in this shape, a scalar or a vector, given each row's numbers in turn from an offset on. */
    Node filled(Shape shape, double[] numbers, int start, List<Node> others) {
        int width = width();
        int column = start;
        List<Node> nodes = new ArrayList<>();
        for (Step step : steps) {
            int from = column;
            int own = widthOf(step);
            double[] values = new double[shape.size() * own];
            Arrays.setAll(values, i -> numbers[from + i / own * width + i % own]);
            nodes.add(
                    own == 1 && !(step instanceof Dot)
                            ? hole(step, values, others)
                            : computed(step, shape, values, nodes));
            column += own;
        }
        return nodes.get(nodes.size() - 1).broadcast(shape);
    }

    private static Node hole(Step step, double[] values, List<Node> others) {
        boolean same = Arrays.stream(values).allMatch(value -> Double.compare(value, values[0]) == 0);
        Shape shape = same ? Shape.SCALAR : Shape.vector(values.length);
        if (step instanceof Datum) {
            return Constant.of(shape, Arrays.copyOf(values, shape.size()));
        }
        Indices places = Indices.of(shape.size(), i -> (int) values[i]);
        if (step instanceof Element element) {
            return Gather.of(element.array, places, shape);
        }
        int[] used = Arrays.stream(places.array()).sorted().distinct().toArray();
        Node joined = Concat.of(Arrays.stream(used).mapToObj(others::get).toList());
        return Gather.of(joined, Indices.of(shape.size(), i -> Arrays.binarySearch(used, places.get(i))), shape);
    }

    private static Node computed(Step step, Shape shape, double[] values, List<Node> before) {
        if (step instanceof Operation operation) {
            return operation.op.apply(operation.inputs.stream().map(before::get).toList());
        }
        if (step instanceof Noise noise) {
            return noise.kind.of(shape, noise.inputs.stream().map(before::get).toList());
        }
        if (step instanceof Dot dot) {
            int length = dot.vector.size();
            Shape rows = shape.isScalar() ? Shape.vector(length) : Shape.matrix(shape.size(), length);
            return MatrixProduct.of(Constant.of(rows, values), dot.vector);
        }
        return ((Fixed) step).node;
    }
}
