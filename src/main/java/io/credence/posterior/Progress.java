package io.credence.posterior;

/**
 * How far a run has come. ABC counts simulations, and MCMC counts sweeps of all chains together.
 *
 * @param phase what the run is doing, such as "warm-up" or "round 3"
 * @param done the work so far, with any that a checkpoint restored
 * @param left an estimate of the work to come, which grows if the run finds that it needs more. It is 0 in the last
 *     report alone, however the run ends.
 */
public record Progress(String phase, long done, long left) {}
