package io.credence.internal.language.model;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declaration.Stochastic;
import io.credence.internal.numeric.memory.Heap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Draws parameters and data forward from their distributions, each given the draws before it. */
public final class Ancestral {
    /** For one that is compiled on its own, beside the model that declares it. */
    private static final int BYTES_PER_STATEMENT = 4_000;

    private Ancestral() {}

    /** A fresh draw of each prior in turn. Parameters that are not among them stay variables. */
    public static List<Node> of(List<Prior> priors) {
        requireRoom(priors.size());
        Map<Node, Node> drawn = new LinkedHashMap<>();
        priors.forEach(prior -> drawn.put(prior.node(), Graphs.substitute(draw(prior), drawn)));
        return List.copyOf(drawn.values());
    }

    /** A fresh draw of a parameter or of a data set, given the parameters that it reads. */
    public static Node draw(Stochastic statement) {
        return statement.law().findDraw(nodeOf(statement.value()).shape()).orElseThrow(() -> refusal(statement));
    }

    public static IllegalArgumentException refusal(Stochastic statement) {
        return new IllegalArgumentException(statement.name() + " ~ " + statement.law()
                + " cannot be simulated, as this run needs. A prior must be proper, and its family must define draw.");
    }

    /** Refuses this many statements that do not merge, if they cannot be held. */
    public static void requireRoom(int statements) {
        double bytes = (double) statements * BYTES_PER_STATEMENT;
        if (!Heap.holds(bytes)) {
            throw Heap.refusal(
                    String.format(Locale.ROOT, "Simulating %,d statements", statements),
                    bytes,
                    "Declare one vector in place of a loop of scalars");
        }
    }
}
