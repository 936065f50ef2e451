/**
 * A model's folded log density, and what can be read off its structure: which elements meet, what is linear, quadratic
 * or conjugate, and the density on the unconstrained scale.
 */
@NullMarked
package io.credence.internal.problem.density;

import org.jspecify.annotations.NullMarked;
