package io.credence.internal.graph;

/** How an operation's result depends on one of its inputs. Conjugacy and folding are recognised from this alone. */
public enum Role {
    /** Its elements are copied into the result, so an elementwise function may be applied before or after. */
    SELECTED,
    /** The result is jointly linear in all inputs of this role. */
    ADDEND,
    /** The result is linear in this input while the others are held fixed. */
    FACTOR,
    NONLINEAR
}
