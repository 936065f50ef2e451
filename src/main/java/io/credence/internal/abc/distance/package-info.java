/**
 * Distances between summaries, and their fit to pilot simulations.
 */
@NullMarked
package io.credence.internal.abc.distance;

import org.jspecify.annotations.NullMarked;
