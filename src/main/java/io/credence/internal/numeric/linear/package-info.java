/**
 * The linear algebra of the samplers: maps from a standard normal to a target's shape, and the
 * decompositions that find them.
 */
@NullMarked
package io.credence.internal.numeric.linear;

import org.jspecify.annotations.NullMarked;
