package io.credence.internal.language.distribution;

import io.credence.distribution.Distribution;
import io.credence.internal.graph.Node;
import java.util.List;

/** A family made of others. Its arguments include those of its parts, so that they are checked and sized together. */
public interface Combinator extends Distribution, Composite {
    /** The single values that have a probability of their own, although the family is continuous. */
    List<Node> atoms();
}
