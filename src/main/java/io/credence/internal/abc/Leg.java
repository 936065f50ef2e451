package io.credence.internal.abc;

import io.credence.internal.abc.fit.Gaussian;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.List;

/** A stretch of one pseudo-marginal chain: {@code length} states, each {@code thinning} steps after the last. */
record Leg(long key, Position start, Gaussian shape, Weighing weighing, int length, long thinning)
        implements Task<Leg.Walked> {
    /** A chain's state. It keeps the estimate that it was accepted with, which is what makes the chain exact. */
    @SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
    public record Position(double[] free, double logPrior, double logLikelihood, Particle particle) {}

    record Walked(Position end, List<Particle> states, long simulations, long failures) {}

    @Override
    public Walked run(Simulation simulation) {
        Weighing.Estimator estimator = weighing.bind(simulation);
        Coordinates coordinates = simulation.coordinates();
        Rng rng = Keys.rng(key);
        double[] free = new double[start.free().length];
        double scale = 2.38 / Math.sqrt(free.length);
        List<Particle> states = new ArrayList<>();
        Position now = start;
        long simulations = 0;
        long failures = 0;
        for (long step = 1; step <= length * thinning; step++) {
            simulation.checkCancelled();
            // Steps of mixed sizes still move where the shape, fitted over several modes, is too wide.
            shape.draw(rng, now.free(), scale * Math.exp(-2 * rng.nextDouble() * rng.nextDouble()), free);
            double logPrior = coordinates.constrain(free, simulation.parameters());
            double needed = now.logLikelihood() + now.logPrior() - logPrior - rng.nextExponential();
            if (Double.isFinite(logPrior) && needed < weighing.largest()) {
                Weighing.Trial trial = estimator.estimate(key + simulations);
                simulations += weighing.cost();
                failures += trial.failures();
                if (trial.logLikelihood() > needed) {
                    Particle particle = new Particle(
                            step,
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
        return new Walked(now, states, simulations, failures);
    }
}
