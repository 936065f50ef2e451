package io.credence.internal.language.distribution;

import io.credence.distribution.VectorDistribution;
import io.credence.internal.graph.Indices;

/** A family of vectors that can sum out the elements that were not seen. */
public interface Gapped extends VectorDistribution {
    /** The distribution of these elements alone, which are in order. */
    VectorDistribution seenAt(Indices rows);
}
