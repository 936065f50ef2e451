/**
 * Families of distributions. Each is an expression for its log density and one for its draw; gradients, conditionals
 * and simulators derive from those. Touches expressions and constraints.
 */
@NullMarked
package io.credence.distribution;

import org.jspecify.annotations.NullMarked;
