package io.credence.internal.gibbs;

import io.credence.internal.compile.Point;
import io.credence.internal.density.Block;
import io.credence.internal.graph.Range;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** A conditional that is a known distribution, apart perhaps from bounds. */
interface ExactDraw {
    Block block();

    String method();

    String reason();

    double cost();

    /** What a draw can be, before any bounds. */
    Range range();

    /**
     * Overwrites the block with a fresh draw, or returns false where the distribution is not proper. Neither the draw
     * nor the failure depends on the block's own present values.
     */
    BooleanSupplier bind(Point point);

    default Optional<String> trouble() {
        return Optional.empty();
    }
}
