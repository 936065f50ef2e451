/** The parts of a sweep: each a Markov kernel on one block of a problem's unknowns. */
@NullMarked
package io.credence.internal.mcmc.move;

import org.jspecify.annotations.NullMarked;
