package io.credence.internal.abc.task;

import io.credence.internal.abc.fit.FittedNormal;
import io.credence.internal.abc.simulation.Keys;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.simulation.ProbitCoordinates;
import io.credence.internal.abc.simulation.Simulation;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A stretch of one pseudo-marginal chain: {@code length} states, each {@code thinning} steps after the last.
 *
 * @param before what has been run with this key already
 */
public record ChainSegment(
        long key, Steps before, FittedNormal shape, SimulatedLikelihood likelihood, int length, long thinning)
        implements Task<ChainSegment.Steps> {
    /** A chain's state. It keeps the estimate that it was accepted with, which is what makes the chain exact. */
    @SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
    public record Position(double[] free, double logPrior, double logLikelihood, Particle particle) {}

    public record Steps(Position end, long[] rng, long steps, List<Particle> states, long simulations, long failures)
            implements Task.Result {
        Steps then(Steps more) {
            return new Steps(
                    more.end,
                    more.rng,
                    steps + more.steps,
                    Stream.concat(states.stream(), more.states.stream()).toList(),
                    simulations + more.simulations,
                    failures + more.failures);
        }

        Steps withoutStates() {
            return new Steps(end, rng, steps, List.of(), simulations, failures);
        }
    }

    private static final int PARTS = 16;

    public static ChainSegment of(
            long key, Position start, FittedNormal shape, SimulatedLikelihood likelihood, int length, long thinning) {
        return new ChainSegment(
                key, new Steps(start, Keys.rng(key).state(), 0, List.of(), 0, 0), shape, likelihood, length, thinning);
    }

    /** Runs segments in parts, which changes no draw, so that a crash loses only a part. */
    public static List<Steps> runAll(List<ChainSegment> segments, Runner runner) {
        List<Steps> soFar =
                new ArrayList<>(segments.stream().map(ChainSegment::before).toList());
        for (int part = 0; part < PARTS; part++) {
            List<ChainSegment> parts = new ArrayList<>();
            for (ChainSegment segment : segments) {
                Steps taken = soFar.get(parts.size());
                int length = (segment.length - taken.states.size()) / (PARTS - part);
                parts.add(new ChainSegment(
                        segment.key,
                        taken.withoutStates(),
                        segment.shape,
                        segment.likelihood,
                        length,
                        segment.thinning));
            }
            List<Steps> further = runner.run(parts);
            for (int chain = 0; chain < soFar.size(); chain++) {
                soFar.set(chain, soFar.get(chain).then(further.get(chain)));
            }
        }
        return soFar;
    }

    @Override
    public Steps recognise(Task.Result result) {
        return (Steps) result;
    }

    @Override
    public Steps run(Simulation simulation) {
        SimulatedLikelihood.Estimator estimator = likelihood.bind(simulation);
        ProbitCoordinates coordinates = simulation.coordinates();
        Rng rng = Keys.rng(key);
        rng.restore(before.rng);
        double[] free = new double[before.end.free().length];
        double scale = 2.38 / Math.sqrt(free.length);
        List<Particle> states = new ArrayList<>();
        Position now = before.end;
        long simulations = 0;
        long failures = 0;
        for (long step = 1; step <= length * thinning; step++) {
            simulation.checkCancelled();
            // Steps of mixed sizes still move where the shape, fitted over several modes, is too wide.
            shape.draw(rng, now.free(), scale * Math.exp(-2 * rng.nextDouble() * rng.nextDouble()), free);
            double logPrior = coordinates.constrain(free, simulation.parameters());
            double needed = now.logLikelihood() + now.logPrior() - logPrior - rng.nextExponential();
            if (Double.isFinite(logPrior) && needed < likelihood.largest()) {
                SimulatedLikelihood.Trial trial = estimator.estimate(key + before.simulations + simulations);
                simulations += likelihood.cost();
                failures += trial.failures();
                if (trial.logLikelihood() > needed) {
                    Particle particle = new Particle(
                            before.steps + step,
                            simulation.parameters().clone(),
                            trial.summaries().clone(),
                            trial.distance(),
                            0);
                    now = new Position(free.clone(), logPrior, trial.logLikelihood(), particle);
                }
            }
            if (step % thinning == 0) {
                states.add(now.particle());
            }
        }
        return new Steps(now, rng.state(), length * thinning, states, simulations, failures);
    }
}
