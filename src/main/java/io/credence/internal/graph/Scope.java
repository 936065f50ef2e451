package io.credence.internal.graph;

import org.jspecify.annotations.Nullable;

/** The identity of one model's parameters. A model that extends another may also use its parent's. */
public final class Scope {
    private final @Nullable Scope parent;

    public Scope(@Nullable Scope parent) {
        this.parent = parent;
    }

    public boolean sees(@Nullable Scope other) {
        return other == null || other == this || (parent != null && parent.sees(other));
    }

    /** Refuses an expression that reads another model's parameter. */
    public void require(Node node, String usedIn) {
        Variable witness = node.witness();
        if (witness != null && !sees(witness.scope())) {
            throw new IllegalArgumentException(usedIn + " uses " + witness.symbol()
                    + ", which belongs to another model. Use the handle that this model's builder returned, or get it"
                    + " back by name with model.real, model.vec or model.mat.");
        }
    }
}
