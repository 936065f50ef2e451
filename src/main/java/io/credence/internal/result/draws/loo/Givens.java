package io.credence.internal.result.draws.loo;

import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.rewrite.Picking;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.Evaluation;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What some rows' integrals take from a draw as it is: placeholders, which are all filled by one evaluation. */
final class Givens {
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Copy(int output, int offset, double[] to) {}

    private final Map<Element, Node> placeholders = new LinkedHashMap<>();
    private final Map<Node, double[]> arrays = new IdentityHashMap<>();
    private final List<Copy> copies = new ArrayList<>();

    /** What stands for this element: itself, if it is data. */
    Node of(Element element) {
        Node array = element.array();
        if (array.op() instanceof Constant) {
            return element.isAll() ? array : Constant.of(array.values()[element.offset()]);
        }
        return placeholders.computeIfAbsent(element, key -> placeholder(key.isAll() ? array.shape() : Shape.SCALAR));
    }

    /** A placeholder with an array of its own, which no draw fills. */
    Node placeholder(Shape shape) {
        Node placeholder = Variable.placeholder("given", shape);
        arrays.put(placeholder, new double[shape.size()]);
        return placeholder;
    }

    Map<Node, double[]> arrays() {
        return arrays;
    }

    double[] arrayOf(Node placeholder) {
        return Objects.requireNonNull(arrays.get(placeholder));
    }

    /** The expressions that the placeholders stand for. */
    List<Node> sources() {
        return placeholders.keySet().stream().map(Element::array).distinct().toList();
    }

    /** A cursor whose results {@link #load} takes. Ask once, after the last placeholder. */
    Evaluation.Cursor cursor(Draws draws) {
        List<Node> outputs = new ArrayList<>();
        Map<Node, List<Element>> picked = new LinkedHashMap<>();
        placeholders.forEach((element, placeholder) -> {
            if (element.isAll() || element.array().isScalar()) {
                copies.add(new Copy(outputs.size(), 0, arrayOf(placeholder)));
                outputs.add(element.array());
            } else {
                picked.computeIfAbsent(element.array(), key -> new ArrayList<>())
                        .add(element);
            }
        });
        picked.forEach((array, elements) -> {
            for (int i = 0; i < elements.size(); i++) {
                copies.add(new Copy(outputs.size(), i, arrayOf(of(elements.get(i)))));
            }
            outputs.add(Picking.asVector(
                    array, Indices.of(elements.size(), i -> elements.get(i).offset())));
        });
        return draws.evaluation(outputs).cursor(Rng.of(0));
    }

    void load(Routine results) {
        for (Copy copy : copies) {
            System.arraycopy(results.output(copy.output), copy.offset, copy.to, 0, copy.to.length);
        }
    }
}
