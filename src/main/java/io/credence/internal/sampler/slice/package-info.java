/** Slice steps, and a sampler of a few numbers that is built on them. Neither needs a gradient or a scale. */
@NullMarked
package io.credence.internal.sampler.slice;

import org.jspecify.annotations.NullMarked;
