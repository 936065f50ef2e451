/** Sparse symmetric matrices: an order that keeps their factors sparse, and those factors. It knows only arrays. */
@NullMarked
package io.credence.internal.numeric.sparse;

import org.jspecify.annotations.NullMarked;
