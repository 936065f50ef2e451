package io.credence.internal.mcmc.move;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.problem.density.Block;
import java.util.List;

/** One planned part of a sweep. Immutable: what chains remember of it is in their {@link Updates}. */
public interface Move {
    /** The line that tells users of a move. */
    static String describe(List<String> parameters, String method, String reason) {
        return Block.listing(parameters) + ": " + method + ", because " + reason;
    }

    /** The parameters that it moves. */
    Block block();

    /** What it does, in a few words. */
    String method();

    /** Why it was chosen. */
    String reason();

    /** Roughly the arithmetic in one update. */
    double cost();

    /** Its updates of some chains, whose points hold their starting values. */
    Updates bind(List<Point> points);

    /** True if an update is a fresh draw from the block's conditional distribution. */
    default boolean isExact() {
        return false;
    }

    /** Moves of the same block for the short chains that look for modes. */
    default List<Move> forPilots() {
        return List.of(this);
    }

    /** The heap that each chain needs for each element, beyond what any move does. */
    default int bytesPerElement() {
        return 0;
    }
}
