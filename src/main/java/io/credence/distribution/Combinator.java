package io.credence.distribution;

import java.util.function.Function;

/** A family made of others. Its arguments include those of its parts, so that they are checked and sized together. */
interface Combinator extends Distribution {
    /** How it prints, given how each argument does. */
    String written(Function<Argument, String> argument);

    /** True if it is continuous but for single values that have a probability of their own. */
    boolean hasAtoms();
}
