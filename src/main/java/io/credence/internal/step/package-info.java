/**
 * Samplers on an unconstrained real vector, which know nothing of models or graphs. This package
 * holds what they share: the target, the walker, and warm-up in rounds.
 */
@NullMarked
package io.credence.internal.step;

import org.jspecify.annotations.NullMarked;
