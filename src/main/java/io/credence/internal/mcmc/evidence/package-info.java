/** The fits that give a marginal likelihood, and run no chains: tempering, and the normal approximation at a mode. */
@NullMarked
package io.credence.internal.mcmc.evidence;

import org.jspecify.annotations.NullMarked;
