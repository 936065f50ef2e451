package io.credence.internal.sampler.tempering;

import io.credence.internal.sampler.metropolis.Proposer;
import io.credence.random.Rng;

/**
 * One rung of the ladder, prior × likelihood^power, and the moves that are made on it. They add a multiple of the
 * difference between two of the pilot's particles (ter Braak and Vrugt 2008). Such differences have the shape of each
 * mode and, at full length, lead from one mode to another. The pilot is fixed, so the proposal is symmetric.
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Rung(double power, double[][] pilot, double stepSize, int sweeps) implements Proposer {
    private static final double JUMP_SHARE = 0.1;

    @Override
    public void propose(double[] from, double[] candidate, Rng rng) {
        double[] head = pilot[rng.nextInt(pilot.length)];
        double[] tail = pilot[rng.nextInt(pilot.length)];
        double length = rng.nextDouble() < JUMP_SHARE ? 1 : stepSize * rng.nextGaussian();
        for (int i = 0; i < from.length; i++) {
            candidate[i] = from[i] + length * (head[i] - tail[i]);
        }
    }
}
