/** Finds where chains should start: points of positive density, spread over whatever modes a search can find. */
@NullMarked
package io.credence.internal.start;

import org.jspecify.annotations.NullMarked;
