/**
 * The hidden side of {@code mcmc}: how an adapter sends its chains to a cluster.
 */
@NullMarked
package io.credence.internal.mcmc;

import org.jspecify.annotations.NullMarked;
