/**
 * The hidden side of {@code mcmc}: how an adapter sends its chains to a cluster, and how a saved tempered result
 * gets its evidence back.
 */
@NullMarked
package io.credence.internal.mcmc;

import org.jspecify.annotations.NullMarked;
