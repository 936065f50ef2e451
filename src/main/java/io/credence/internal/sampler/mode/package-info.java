/**
 * The search for a target's mode, the Laplace approximation there, and a verdict on whether that
 * describes the target.
 */
@NullMarked
package io.credence.internal.sampler.mode;

import org.jspecify.annotations.NullMarked;
