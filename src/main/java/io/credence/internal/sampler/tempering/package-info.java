/**
 * Sequential Monte Carlo from the prior to the posterior, for targets whose modes a chain cannot cross,
 * and for the marginal likelihood.
 */
@NullMarked
package io.credence.internal.sampler.tempering;

import org.jspecify.annotations.NullMarked;
