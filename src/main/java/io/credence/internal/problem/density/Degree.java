package io.credence.internal.problem.density;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Unary;
import io.credence.internal.problem.fold.Term;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The degree of a term as a polynomial in some variables, read from its structure and never from its data. */
public final class Degree {
    /** Stands for every degree above 2, and for what is no polynomial. */
    public static final int HIGHER = 3;

    private Degree() {}

    public static int of(Term term, Predicate<Node> isVariable) {
        return Math.min(HIGHER, of(term.scale(), isVariable) + of(term.rows(), isVariable));
    }

    public static int of(Node root, Predicate<Node> isVariable) {
        return ofEach(Graphs.order(List.of(root)), isVariable).getOrDefault(root, 0);
    }

    /** The terms that are neither linear nor quadratic in a block. */
    public static List<Term> aboveTwo(List<Term> terms, Block block) {
        return terms.stream().filter(term -> of(term, block::contains) > 2).toList();
    }

    /** The degrees of nodes that each come after their inputs. */
    public static Map<Node, Integer> ofEach(List<Node> order, Predicate<Node> isVariable) {
        Map<Node, Integer> degrees = new IdentityHashMap<>();
        for (Node node : order) {
            degrees.put(
                    node,
                    isVariable.test(node)
                            ? 1
                            : Math.min(HIGHER, combine(node, Graphs.imagesOf(node.inputs(), degrees))));
        }
        return degrees;
    }

    private static int combine(Node node, List<Integer> inputs) {
        if (node.op() == Unary.SQUARE) {
            return 2 * inputs.get(0);
        }
        int added = 0;
        int multiplied = 0;
        for (int i = 0; i < inputs.size(); i++) {
            int degree = inputs.get(i);
            switch (node.op().role(i)) {
                case SELECTED, ADDEND -> added = Math.max(added, degree);
                case FACTOR -> multiplied += degree;
                case NONLINEAR -> multiplied += degree == 0 ? 0 : HIGHER;
            }
        }
        return added + multiplied;
    }
}
