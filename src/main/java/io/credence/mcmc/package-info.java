/** Markov chain Monte Carlo: the engines, and the steps and proposals that users can add. Knows no other engine. */
@NullMarked
package io.credence.mcmc;

import org.jspecify.annotations.NullMarked;
