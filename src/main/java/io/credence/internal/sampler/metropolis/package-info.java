/**
 * Metropolis–Hastings with any proposal, and the random walk that learns its covariance in
 * warm-up. Nothing here needs a gradient.
 */
@NullMarked
package io.credence.internal.sampler.metropolis;

import org.jspecify.annotations.NullMarked;
