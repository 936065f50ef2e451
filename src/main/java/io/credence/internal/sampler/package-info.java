/**
 * Samplers on an unconstrained real vector, which know nothing of models or graphs. This package
 * holds what they share: the target, the kernel, and warm-up in rounds.
 */
@NullMarked
package io.credence.internal.sampler;

import org.jspecify.annotations.NullMarked;
