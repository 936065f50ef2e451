/**
 * Cheap draws whose moments a short exact chain corrects and checks. Stein's identities turn the chain's gradients into
 * control variates, so that a hundred sweeps can show what would otherwise take thousands.
 */
@NullMarked
package io.credence.internal.mcmc.approximation;

import org.jspecify.annotations.NullMarked;
