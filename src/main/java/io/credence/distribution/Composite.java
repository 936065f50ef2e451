package io.credence.distribution;

import java.util.function.Function;

/** A family made of others, which prints them in its own way. */
interface Composite extends Family {
    /** How it prints, given how each argument does. */
    String written(Function<Argument, String> argument);
}
