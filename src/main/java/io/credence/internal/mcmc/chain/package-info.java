/**
 * Runs the chains of a plan in rounds, stores their draws, and judges them, until they can be trusted or the work
 * allowed is spent.
 */
@NullMarked
package io.credence.internal.mcmc.chain;

import org.jspecify.annotations.NullMarked;
