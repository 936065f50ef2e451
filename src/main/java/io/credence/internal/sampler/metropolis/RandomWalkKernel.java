package io.credence.internal.sampler.metropolis;

import io.credence.internal.sampler.MarkovKernel;
import io.credence.internal.sampler.StateCodec;
import io.credence.internal.sampler.StepSize;
import io.credence.internal.sampler.Target;
import io.credence.internal.sampler.WarmupTrace;
import io.credence.random.Rng;
import java.util.Arrays;

/**
 * Random-walk Metropolis with a normal proposal that {@link RandomWalkTuning} learns. Once frozen, a sweep is one joint
 * proposal, so an effective draw takes about three sweeps for each dimension.
 *
 * <p>In warm-up a sweep also moves along each axis in turn. Every axis then finds its own scale at once, whereas a
 * joint proposal is held back by the narrowest.
 */
public final class RandomWalkKernel implements MarkovKernel {
    /** The best step for a normal in one dimension, in standard deviations (Gelman, Roberts and Gilks 1996). */
    private static final double BEST_STEP = 2.38;

    private static final double AXIS_ACCEPTANCE = 0.44;
    private static final double JOINT_ACCEPTANCE = 0.234;
    private static final double STEEP_RISE = 6;
    private static final int MAX_DOUBLINGS = 40;

    private final MetropolisKernel kernel;
    private final Proposer alongAxis = this::proposeAlongAxis;
    private final WarmupTrace trace;
    private final StepSize[] axisSteps;
    private final StepSize jointStep = new StepSize();
    private final double[] noise;
    private Axes axes = new Axes.Standard();
    private boolean adapting = true;
    private int sweeps;
    private int axis;
    private double distance;

    /** A kernel at a copy of {@code start}. */
    public RandomWalkKernel(Target target, double[] start) {
        kernel = new MetropolisKernel(target, this::proposeJointly, start);
        trace = new WarmupTrace(start.length);
        noise = new double[start.length];
        axisSteps = new StepSize[start.length];
        Arrays.setAll(axisSteps, unused -> new StepSize());
        jointStep.reset(1 / Math.sqrt(start.length));
    }

    @Override
    public void advance(Rng rng) {
        if (!adapting) {
            kernel.advance(rng);
            return;
        }
        for (axis = 0; axis < noise.length; axis++) {
            exploreAxis(rng);
        }
        // Follows the best rates for a normal: 0.44, 0.34, 0.30 and so on down to 0.234.
        double sought = JOINT_ACCEPTANCE + (AXIS_ACCEPTANCE - JOINT_ACCEPTANCE) / noise.length;
        jointStep.update(kernel.move(this::proposeJointly, rng) ? 1 : 0, sought);
        trace.add(position(), kernel.logDensity());
        sweeps++;
    }

    private void exploreAxis(Rng rng) {
        StepSize step = axisSteps[axis];
        double before = kernel.logDensity();
        distance = step.value() * rng.nextGaussian();
        step.update(kernel.move(alongAxis, rng) ? 1 : 0, AXIS_ACCEPTANCE);
        // On a far slope half of all moves are accepted whatever their size, so the rate alone would never hurry.
        for (int i = 0; i < MAX_DOUBLINGS && kernel.logDensity() > before + STEEP_RISE; i++) {
            before = kernel.logDensity();
            step.reset(Math.max(step.value(), Math.abs(distance)));
            distance *= 2;
            kernel.move(alongAxis, rng);
        }
    }

    private void proposeAlongAxis(double[] from, double[] candidate, Rng unused) {
        System.arraycopy(from, 0, candidate, 0, from.length);
        axes.shift(axis, distance, candidate);
    }

    private void proposeJointly(double[] from, double[] candidate, Rng rng) {
        System.arraycopy(from, 0, candidate, 0, from.length);
        rng.fillGaussian(noise);
        for (int j = 0; j < noise.length; j++) {
            axes.shift(j, jointStep.value() * axisSteps[j].value() * noise[j], candidate);
        }
    }

    @Override
    public void persist(StateCodec codec) {
        kernel.persist(codec);
    }

    @Override
    public void persistTuning(StateCodec codec) {
        axes = axes.persist(codec, noise.length);
        jointStep.persist(codec);
        Arrays.stream(axisSteps).forEach(step -> step.persist(codec));
    }

    @Override
    public double[] position() {
        return kernel.position();
    }

    @Override
    public void restart(double[] position) {
        kernel.restart(position);
    }

    WarmupTrace trace() {
        return trace;
    }

    int sweeps() {
        return sweeps;
    }

    void turnTo(Axes.Principal fitted) {
        axes = fitted;
        for (StepSize step : axisSteps) {
            step.reset(BEST_STEP);
        }
        jointStep.reset(1 / Math.sqrt(noise.length));
    }

    /** Restores the gain, for scales that may still be far off. */
    void searchAgain() {
        for (StepSize step : axisSteps) {
            step.reset(step.value());
        }
    }

    void freeze() {
        adapting = false;
        for (StepSize step : axisSteps) {
            step.moveTo(step.average());
        }
        jointStep.moveTo(jointStep.average());
        trace.forget(1);
    }
}
