package io.credence.internal.language.distribution;

import io.credence.distribution.VectorDistribution;
import io.credence.expr.Levels;
import org.jspecify.annotations.Nullable;

/** A family of vectors that names the elements of its parameters. */
public interface Labelled extends VectorDistribution {
    /** Null if they are known by their numbers. */
    @Nullable
    Levels labels();
}
