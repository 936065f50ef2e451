package io.credence.distribution;

/** A family made of others. Its arguments include those of its parts, so that they are checked and sized together. */
interface Combinator extends Distribution, Composite {
    /** True if it is continuous but for single values that have a probability of their own. */
    boolean hasAtoms();
}
