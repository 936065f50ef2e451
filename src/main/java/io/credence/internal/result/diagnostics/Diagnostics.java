package io.credence.internal.result.diagnostics;

/**
 * What one sort of a quantity's draws reveals.
 *
 * <p>A constant has an R-hat of 1 and as many effective draws as draws. A tail that holds every draw or none, as a
 * discrete quantity's can, is left out of {@code essTail}; if both are, it equals {@code ess}. Chains that are each
 * constant, at different values, have an infinite R-hat. All three are NaN if a draw is not finite, or if the chains
 * are shorter than {@link Trace#MIN_LENGTH}.
 *
 * @param rHat the larger of the rank-normalised split R-hats of the draws and of their distances from the median
 * @param ess the effective sample size of the rank-normalised draws
 * @param essTail the smaller of the effective sample sizes at the 5% and 95% quantiles
 */
public record Diagnostics(double q05, double median, double q95, double rHat, double ess, double essTail) {}
