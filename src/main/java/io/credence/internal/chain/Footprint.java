package io.credence.internal.chain;

import io.credence.internal.density.Joint;
import io.credence.internal.gibbs.Move;
import io.credence.internal.graph.Graphs;
import io.credence.internal.memory.Heap;
import io.credence.internal.model.Declaration;
import io.credence.internal.model.Declarations;
import io.credence.internal.plan.NutsMove;
import io.credence.model.Model;
import java.util.List;
import java.util.Locale;

/** Refuses a model whose plan and chains would fill the heap before a draw is stored. The figures are measured. */
final class Footprint {
    /** Each operation that stays apart is analysed, differentiated and compiled several times over. */
    private static final int BYTES_PER_OPERATION = 2_000;

    private static final int BYTES_PER_VALUE_PLANNED = 300;
    private static final int BYTES_PER_VALUE_AND_CHAIN = 150;
    private static final int BYTES_PER_VALUE_AND_NUTS_CHAIN = 800;

    /** The time that planning takes grows with the square of this. */
    private static final int MOST_STATEMENTS_APART = 10_000;

    private Footprint() {}

    /** Before planning. {@code stacked} is the original with its loops merged. */
    static void require(Model original, Model stacked, int chains) {
        List<Declaration> apart = Declarations.of(stacked).all().stream()
                .filter(statement -> !(statement instanceof Declaration.Tracked))
                .toList();
        if (apart.size() > MOST_STATEMENTS_APART) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT,
                    "%,d statements, such as %s, cannot be merged into arrays, and MCMC takes at most %,d of those."
                            + " Declare one vector or matrix in place of the loop. A factor in plain Java, a step of"
                            + " your own or an init keeps the parameters that it may read apart.",
                    apart.size(),
                    apart.get(apart.size() / 2).name(),
                    MOST_STATEMENTS_APART));
        }
        int statements = Declarations.of(original).all().size();
        long operations = Graphs.order(apart.stream()
                        .map(statement -> Joint.logDensity(stacked, statement))
                        .toList())
                .size();
        long values = Declarations.of(stacked).priors().stream()
                .mapToLong(prior -> prior.node().size())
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
        long values = moves.stream()
                .filter(NutsMove.class::isInstance)
                .mapToLong(move -> move.block().size())
                .sum();
        double bytes = (double) values * chains * BYTES_PER_VALUE_AND_NUTS_CHAIN;
        if (!Heap.holds(bytes)) {
            throw Heap.refusal(
                    String.format(Locale.ROOT, "%d chains of NUTS on %,d values", chains, values),
                    bytes,
                    "Run fewer chains, or Mcmc.gibbs()");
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
