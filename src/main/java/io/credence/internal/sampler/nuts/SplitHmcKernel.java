package io.credence.internal.sampler.nuts;

import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.sampler.MarkovKernel;
import io.credence.internal.sampler.StateCodec;
import io.credence.internal.sampler.StepSize;
import io.credence.internal.sampler.Target;
import io.credence.random.Rng;

/**
 * Hamiltonian steps for a target that is close to a standard normal (Shahbaba et al. 2014). The normal's motion is an
 * exact rotation, so only the departure from it limits the step, and a quarter turn gives a fresh draw.
 */
public final class SplitHmcKernel implements MarkovKernel {
    private static final double QUARTER_TURN = Math.PI / 2;
    private static final double SOUGHT_ACCEPTANCE = 0.9;
    private static final int MOST_STEPS = 64;

    private final Target target;
    private final StepSize stepSize = new StepSize();
    private final double[] position;
    private final double[] trial;
    private final double[] momentum;
    private final double[] gradient;
    private double logDensity;
    private boolean adapting = true;

    /** A kernel at the origin. The target may change between its sweeps. */
    public SplitHmcKernel(Target target) {
        this.target = target;
        position = new double[target.dimension()];
        trial = new double[position.length];
        momentum = new double[position.length];
        gradient = new double[position.length];
    }

    @Override
    public void advance(Rng rng) {
        // The steps vary in size, so that a chain gets out of a tail where the usual ones are too long.
        double size = stepSize.value() * (rng.nextInt(8) == 0 ? 0.25 : 1);
        int steps = (int) Math.min(MOST_STEPS, Math.ceil(QUARTER_TURN / size * rng.nextDouble(0.7, 1.3)));
        double angle = Math.min(size, QUARTER_TURN * rng.nextDouble(1, 1.25) / steps);
        System.arraycopy(position, 0, trial, 0, trial.length);
        rng.fillGaussian(momentum);
        logDensity = target.logDensity(trial, gradient);
        double before = logDensity - 0.5 * Reductions.dot(momentum, momentum);
        double reached = logDensity;
        for (int step = 0; step < steps && reached > Double.NEGATIVE_INFINITY; step++) {
            kick(angle);
            rotate(angle);
            reached = target.logDensity(trial, gradient);
            kick(angle);
        }
        double logRatio = reached - 0.5 * Reductions.dot(momentum, momentum) - before;
        if (-rng.nextExponential() < logRatio) {
            System.arraycopy(trial, 0, position, 0, position.length);
            logDensity = reached;
        }
        if (adapting) {
            stepSize.update(logRatio > -50 ? Math.exp(Math.min(0, logRatio)) : 0, SOUGHT_ACCEPTANCE);
            if (stepSize.value() > Math.PI) {
                stepSize.moveTo(Math.PI);
            }
        }
    }

    /** Half a step of the force that the rotation leaves out. */
    private void kick(double angle) {
        double time = Math.tan(angle / 2);
        for (int i = 0; i < trial.length; i++) {
            momentum[i] += time * (gradient[i] + trial[i]);
        }
    }

    private void rotate(double angle) {
        double cos = Math.cos(angle);
        double sin = Math.sin(angle);
        for (int i = 0; i < trial.length; i++) {
            double old = trial[i];
            trial[i] = cos * old + sin * momentum[i];
            momentum[i] = cos * momentum[i] - sin * old;
        }
    }

    @Override
    public double[] position() {
        return position;
    }

    /** The log density at the position, as the last sweep found it. */
    public double logDensity() {
        return logDensity;
    }

    @Override
    public void restart(double[] newPosition) {
        System.arraycopy(newPosition, 0, position, 0, position.length);
    }

    @Override
    public void persist(StateCodec codec) {
        codec.persist(position);
    }

    @Override
    public void persistTuning(StateCodec codec) {
        stepSize.persist(codec);
    }

    /** Ends the adaptation of the step. */
    public void freeze() {
        adapting = false;
        stepSize.moveTo(stepSize.average());
    }
}
