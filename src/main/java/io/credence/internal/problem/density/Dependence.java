package io.credence.internal.problem.density;

import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Pointwise;
import io.credence.internal.problem.fold.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds which elements of some variables each row of a term reads. Elements that never meet in a row are independent.
 */
public final class Dependence {
    private final Map<Node, Reads> known = new IdentityHashMap<>();

    /** The variables' elements are numbered one after another. */
    public Dependence(List<Node> variables) {
        int offset = 0;
        for (Node variable : variables) {
            known.put(
                    variable,
                    variable.isScalar()
                            ? new Reads(List.of(), new int[] {offset})
                            : new Reads(List.of(Indices.run(offset, variable.size())), new int[0]));
            offset += variable.size();
        }
    }

    /** What the term's rows read, counting what its scale does. */
    public Reads of(Term term) {
        for (Node node : Graphs.order(List.of(term.scale(), term.rows()))) {
            if (!known.containsKey(node)) {
                known.put(node, trace(node));
            }
        }
        Reads reads = Reads.union(List.of(read(term.scale()), read(term.rows())));
        return term.rows().size() == 1 ? reads.speltOut(1) : reads;
    }

    private Reads read(Node node) {
        return known.getOrDefault(node, Reads.NOTHING);
    }

    private Reads trace(Node node) {
        if (node.op() == Concat.CONCAT) {
            return sideBySide(node);
        }
        List<Reads> parts = new ArrayList<>();
        for (int i = 0; i < node.inputs().size(); i++) {
            Reads input = read(node.input(i));
            if (input.strands().isEmpty() || node.op() instanceof Pointwise) {
                parts.add(input);
                continue;
            }
            int[][] rows = node.op().reads(node, i);
            if (rows == null) {
                parts.add(input.blurred());
            } else {
                Arrays.stream(rows).map(input::through).forEach(parts::add);
            }
        }
        Reads union = Reads.union(parts);
        return node.isScalar() ? union.blurred() : union;
    }

    /** The parts of a concatenation share no row, so their strands can be laid end to end. */
    private Reads sideBySide(Node concat) {
        List<Reads> rest = new ArrayList<>();
        List<int[]> strands = new ArrayList<>();
        int offset = 0;
        for (Node input : concat.inputs()) {
            Reads part = read(input).speltOut(input.size());
            rest.add(new Reads(List.of(), part.everywhere()));
            for (int k = 0; k < part.strands().size(); k++) {
                if (k == strands.size()) {
                    strands.add(Indices.of(concat.size(), row -> -1).array());
                }
                System.arraycopy(part.strands().get(k).array(), 0, strands.get(k), offset, input.size());
            }
            offset += input.size();
        }
        rest.add(new Reads(strands.stream().map(Indices::new).toList(), new int[0]));
        return Reads.union(rest);
    }
}
