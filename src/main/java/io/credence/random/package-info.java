/**
 * Seeded random streams and the standard variates drawn from them. Nothing here is global or shared: each task owns
 * the {@link io.credence.random.Rng} keyed by its seed and index.
 */
@NullMarked
package io.credence.random;

import org.jspecify.annotations.NullMarked;
