/** Plain Monte Carlo: probabilities, expectations, integrals and prior draws, each with its standard error. */
@NullMarked
package io.credence.montecarlo;

import org.jspecify.annotations.NullMarked;
