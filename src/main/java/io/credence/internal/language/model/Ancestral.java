package io.credence.internal.language.model;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.NotDefinedException;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declaration.Stochastic;
import io.credence.internal.numeric.memory.Heap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Draws parameters and data forward from their distributions, each given the draws before it. */
public final class Ancestral {
    /** Each is compiled on its own, beside the model that declares it. */
    private static final int BYTES_PER_STATEMENT = 4_000;

    private final Map<Node, Node> drawn = new IdentityHashMap<>();

    /** A fresh draw of each prior in turn. Parameters that are not among them stay variables. */
    public static List<Node> of(List<Prior> priors) {
        return new Ancestral().drawAll(priors);
    }

    /** A fresh draw of each statement in turn. */
    public List<Node> drawAll(List<? extends Stochastic> statements) {
        double bytes = (double) statements.size() * BYTES_PER_STATEMENT;
        if (!Heap.holds(bytes)) {
            throw Heap.refusal(
                    String.format(Locale.ROOT, "Simulating %,d statements", statements.size()),
                    bytes,
                    "Declare one vector in place of a loop of scalars");
        }
        return statements.stream().map(this::draw).toList();
    }

    /** A fresh draw of a parameter or of a data set, given the parameters drawn so far. */
    public Node draw(Stochastic statement) {
        Node value = nodeOf(statement.value());
        Node draw;
        try {
            draw = Graphs.substitute(statement.law().draw(value.shape()), drawn);
        } catch (NotDefinedException e) {
            throw new IllegalArgumentException(
                    statement.name() + " ~ " + statement.law()
                            + " cannot be simulated, as this run needs. A prior must be proper, and its"
                            + " family must define draw.",
                    e);
        }
        if (statement instanceof Prior) {
            drawn.put(value, draw);
        }
        return draw;
    }
}
