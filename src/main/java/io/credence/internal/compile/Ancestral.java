package io.credence.internal.compile;

import static io.credence.internal.expr.Nodes.nodeOf;

import io.credence.distribution.NotDefinedException;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.model.Declaration.Prior;
import io.credence.internal.model.Declaration.Stochastic;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Draws parameters and data forward from their distributions, each given the draws before it. */
public final class Ancestral {
    private final Map<Node, Node> drawn = new IdentityHashMap<>();

    /** A fresh draw of each prior in turn. Parameters that are not among them stay variables. */
    public static List<Node> of(List<Prior> priors) {
        Ancestral ancestral = new Ancestral();
        return priors.stream().map(ancestral::draw).toList();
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
