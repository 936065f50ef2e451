package io.credence.internal.language.distribution;

import io.credence.distribution.Argument;
import io.credence.distribution.Family;
import java.util.function.Function;

/** A family made of others, which prints them in its own way. */
public interface Composite extends Family {
    /** How it prints, given how each argument does. */
    String written(Function<Argument, String> argument);

    /** True for vectors or matrices that are continuous but for elements whose single values have a probability. */
    default boolean hasAtomsInElements() {
        return false;
    }
}
