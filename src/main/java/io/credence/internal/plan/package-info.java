/**
 * Chooses a move for each block of parameters, and holds the moves that hand a block to a sampler from {@code step}.
 * It runs no chain.
 */
@NullMarked
package io.credence.internal.plan;

import org.jspecify.annotations.NullMarked;
