/** Chooses the moves of an MCMC run, and drives its chains until their draws can be trusted. */
@NullMarked
package io.credence.internal.plan;

import org.jspecify.annotations.NullMarked;
