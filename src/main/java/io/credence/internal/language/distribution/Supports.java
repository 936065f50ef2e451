package io.credence.internal.language.distribution;

import io.credence.distribution.Support;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.constraint.Constraint;
import io.credence.internal.language.access.Facade;

/** The way between a support and its constraint. */
public final class Supports {
    public static final Facade<Support, Constraint> FACADE = new Facade<>(Support.class);

    private Supports() {}

    public static Support supportOf(Constraint constraint) {
        return FACADE.wrap(constraint);
    }

    public static Constraint constraintOf(Support support) {
        return FACADE.unwrap(support);
    }

    /** The bounds of a support of single numbers. */
    public static Bounds boundsOf(Support support) {
        return (Bounds) constraintOf(support);
    }
}
