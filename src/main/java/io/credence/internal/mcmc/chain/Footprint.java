package io.credence.internal.mcmc.chain;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.mcmc.move.Move;
import io.credence.internal.numeric.memory.Heap;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Parameter;
import java.util.List;
import java.util.Locale;

/** Refuses a model whose plan and chains would fill the heap before a draw is stored. The figures are measured. */
public final class Footprint {
    /** Each operation that stays apart is analysed, differentiated and compiled several times over. */
    private static final int BYTES_PER_OPERATION = 2_000;

    private static final int BYTES_PER_VALUE_PLANNED = 300;
    private static final int BYTES_PER_VALUE_AND_CHAIN = 150;

    /** The time that planning takes grows with the square of this. */
    private static final int MOST_STATEMENTS_APART = 10_000;

    private Footprint() {}

    /** Before planning. */
    public static void require(Problem problem, int chains) {
        List<Node> apart = problem.unfolded();
        List<Parameter> parameters = problem.allParameters().parameters();
        if (apart.size() > MOST_STATEMENTS_APART) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT,
                    "%,d statements, such as %s, cannot be merged into arrays, and MCMC takes at most %,d of those."
                            + " Declare one vector or matrix in place of the loop. A factor in plain Java keeps every"
                            + " parameter apart, and a step of your own or an init those that it sets.",
                    apart.size(),
                    parameters.get(parameters.size() / 2).name(),
                    MOST_STATEMENTS_APART));
        }
        int statements = Declarations.of(problem.model()).all().size();
        long operations = Graphs.order(apart).size();
        long values = parameters.stream()
                .mapToLong(parameter -> parameter.node().size())
                .sum();
        double bytes = (double) statements * Heap.BYTES_PER_STATEMENT / 2
                + (double) operations * BYTES_PER_OPERATION
                + values * (BYTES_PER_VALUE_PLANNED + (double) chains * BYTES_PER_VALUE_AND_CHAIN);
        if (!Heap.holds(bytes)) {
            throw Heap.refusal(
                    String.format(
                            Locale.ROOT,
                            "%,d values in %d chains, with %,d statements and %,d operations,",
                            values,
                            chains,
                            statements,
                            operations),
                    bytes,
                    "Use vectors and scan in place of loops, run fewer chains");
        }
    }

    /** After planning. */
    static void require(List<Move> moves, int chains) {
        for (Move move : moves) {
            double bytes = (double) move.block().size() * chains * move.bytesPerElement();
            if (!Heap.holds(bytes)) {
                throw Heap.refusal(
                        String.format(
                                Locale.ROOT,
                                "%d chains of %s on %,d values",
                                chains,
                                move.method().split(",", -1)[0],
                                move.block().size()),
                        bytes,
                        "Run fewer chains, or Mcmc.gibbs()");
            }
        }
    }

    /** For a run that the estimates let through. By now it has let go of all that it held. */
    static IllegalArgumentException overflow(OutOfMemoryError cause) {
        return new IllegalArgumentException(
                String.format(
                        Locale.ROOT,
                        "The run filled the heap of %,d MB. Store fewer quantities with keep(...), run"
                                + " fewer chains, or raise -Xmx.",
                        Heap.limit() >> 20),
                cause);
    }
}
