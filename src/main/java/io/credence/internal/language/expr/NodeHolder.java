package io.credence.internal.language.expr;

import io.credence.internal.graph.Node;

/** Keeps a handle's node out of users' sight, yet only a field away: simulators look it up in their inner loops. */
public abstract class NodeHolder {
    final Node node;

    protected NodeHolder(Node node) {
        this.node = node;
    }
}
