/**
 * Families of distributions. Each is an expression for its log density and one for its draw; gradients, conditionals
 * and simulators derive from those. Start at {@link io.credence.distribution.Distributions}.
 */
@NullMarked
package io.credence.distribution;

import org.jspecify.annotations.NullMarked;
