/**
 * Approximate Bayesian computation: inference for models that can be simulated, whether or not they have a likelihood.
 * Start at {@link io.credence.abc.Abc}.
 */
@NullMarked
package io.credence.abc;

import org.jspecify.annotations.NullMarked;
