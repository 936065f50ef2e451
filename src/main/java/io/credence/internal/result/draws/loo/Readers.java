package io.credence.internal.result.draws.loo;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Pointwise;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.Where;
import io.credence.internal.graph.algebra.MatrixProduct;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * For each element of each parameter, the one row that reads it, if there is just one. Rows are traced back through the
 * graph, and not through data that are zero, so that a column of indicators counts as the index that it stands for.
 */
final class Readers {
    static final int NONE = -1;
    static final int MANY = -2;

    private final Map<Node, int[]> ofVariables = new IdentityHashMap<>();

    static int join(int a, int b) {
        return a == NONE || a == b ? b : b == NONE ? a : MANY;
    }

    /** The live array of each element's row, {@link #NONE} or {@link #MANY}. */
    int[] of(Node variable) {
        return ofVariables.computeIfAbsent(variable, Readers::unread);
    }

    boolean hasSingleReader() {
        return ofVariables.values().stream().flatMapToInt(Arrays::stream).anyMatch(row -> row >= 0);
    }

    /** Notes what each element of an expression reads, under the row that {@code rows} gives it. */
    void trace(Node expression, IntUnaryOperator rows) {
        Map<Node, int[]> pending = new IdentityHashMap<>();
        int[] roots = marksOf(expression, pending);
        Arrays.setAll(roots, i -> join(roots[i], rows.applyAsInt(i)));
        List<Node> order = Graphs.order(List.of(expression));
        for (int k = order.size() - 1; k >= 0; k--) {
            Node node = order.get(k);
            int[] marks = pending.remove(node);
            for (int input = 0; marks != null && input < node.inputs().size(); input++) {
                if (!node.input(input).isConstant()) {
                    passBack(node, input, marks, marksOf(node.input(input), pending));
                }
            }
        }
    }

    private int[] marksOf(Node node, Map<Node, int[]> pending) {
        return node.op() instanceof Variable ? of(node) : pending.computeIfAbsent(node, Readers::unread);
    }

    private static int[] unread(Node node) {
        return Indices.of(node.size(), i -> NONE).array();
    }

    private static void passBack(Node node, int input, int[] marks, int[] to) {
        if (node.op() instanceof Pointwise) {
            IntPredicate used = usedIn(node, input);
            for (int i = 0; i < marks.length; i++) {
                mark(to, used.test(i) ? i % to.length : -1, marks[i]);
            }
        } else if (node.op() == MatrixProduct.PRODUCT
                && node.input(0).isConstant()
                && node.input(1).shape().rank() == 1) {
            double[] design = node.input(0).values();
            for (int row = 0, cell = 0; row < marks.length; row++) {
                for (int column = 0; column < to.length; column++) {
                    mark(to, design[cell++] != 0 ? column : -1, marks[row]);
                }
            }
        } else {
            passBack(node.op().reads(node, input), marks, to);
        }
    }

    private static void passBack(int @Nullable [][] reads, int[] marks, int[] to) {
        if (reads == null) {
            int all = Arrays.stream(marks).reduce(NONE, Readers::join);
            Arrays.setAll(to, i -> join(to[i], all));
            return;
        }
        for (int[] offsets : reads) {
            for (int i = 0; i < marks.length; i++) {
                mark(to, offsets[i], marks[i]);
            }
        }
    }

    private static void mark(int[] marks, int offset, int row) {
        if (offset >= 0) {
            marks[offset] = join(marks[offset], row);
        }
    }

    /** The elements of the result in which data do not mask this input. */
    private static IntPredicate usedIn(Node node, int input) {
        boolean product = node.op() == Binary.MULTIPLY || node.op() == Binary.WEIGH;
        Node mask = node.input(product ? 1 - input : 0);
        if (!(product || node.op() == Where.WHERE) || !mask.isConstant()) {
            return i -> true;
        }
        double[] values = mask.values();
        boolean whereZero = !product && input == 2;
        return i -> (values[i % values.length] == 0) == whereZero;
    }
}
