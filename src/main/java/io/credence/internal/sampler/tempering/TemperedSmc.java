package io.credence.internal.sampler.tempering;

import io.credence.internal.numeric.parallel.Workers;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Tempered sequential Monte Carlo (Del Moral, Doucet and Jasra 2006). A pilot population chooses the powers and the
 * moves. Independent islands then follow its ladder without adapting, so each estimates the evidence without bias.
 */
public final class TemperedSmc {
    /** The number of independent populations. */
    public static final int ISLANDS = 16;

    private static final int MAX_RUNGS = 1000;
    private static final int MAX_TUNING_SWEEPS = 30;
    private static final double SOUGHT_ACCEPTANCE = 0.3;
    private static final double LEAST_ACCEPTANCE = 0.05;

    private TemperedSmc() {}

    /**
     * Runs islands of so many particles each; 500 suit up to some tens of dimensions.
     *
     * @throws IllegalStateException if the prior does not lead to the posterior
     */
    public static Islands run(Supplier<Bridge> bridges, int particles, long seed, Workers workers) {
        Bridge bridge = bridges.get();
        int fewest = 20 + 4 * bridge.dimension();
        if (particles < fewest) {
            throw new IllegalArgumentException("particles is " + particles + ", but " + bridge.dimension()
                    + " dimensions need at least " + fewest + ".");
        }
        // The pilot is larger, so that it holds the modes that the islands will find.
        List<Rung> ladder = climb(new TemperedPopulation(bridge, 2 * particles, Rng.of(seed, ISLANDS)), workers);
        var islands = new TemperedPopulation[ISLANDS];
        workers.forEach(ISLANDS, island -> {
            var population = new TemperedPopulation(bridges.get(), particles, Rng.of(seed, island));
            for (int i = 0; i < ladder.size() && !population.isExtinct(); i++) {
                population.raiseTo(ladder.get(i).power());
                population.move(ladder.get(i), workers);
            }
            islands[island] = population;
        });
        List<TemperedPopulation> populations = List.of(islands);
        if (populations.stream().allMatch(TemperedPopulation::isExtinct)) {
            throw noLikelihood();
        }
        return new Islands(populations);
    }

    private static List<Rung> climb(TemperedPopulation pilot, Workers workers) {
        if (pilot.isExtinct()) {
            throw noLikelihood();
        }
        List<Rung> ladder = new ArrayList<>();
        double stepSize = 0.5;
        while (pilot.power() < 1) {
            double power = pilot.nextPower();
            if (ladder.size() == MAX_RUNGS || power == pilot.power()) {
                throw new IllegalStateException("Tempering stalled with the likelihood at the power " + power
                        + ". It may be unbounded, or very far from the prior: use a prior nearer to the data.");
            }
            pilot.raiseTo(power);
            Rung rung = tune(pilot, stepSize, workers);
            pilot.move(rung, workers);
            stepSize = rung.stepSize();
            ladder.add(new Rung(power, pilot.snapshot(), stepSize, rung.sweeps()));
        }
        return ladder;
    }

    /** Finds a step size, and enough sweeps for a particle to forget its parent: some accepted moves a dimension. */
    private static Rung tune(TemperedPopulation pilot, double guess, Workers workers) {
        double[][] particles = pilot.snapshot();
        double stepSize = guess;
        double acceptance = 0;
        for (int i = 0; i < MAX_TUNING_SWEEPS && Math.abs(acceptance - SOUGHT_ACCEPTANCE) > 0.05; i++) {
            acceptance = pilot.move(new Rung(pilot.power(), particles, stepSize, 1), workers);
            stepSize *= Math.exp(3 * (acceptance - SOUGHT_ACCEPTANCE));
        }
        int sweeps = (int) Math.ceil((2 + 1.5 * particles[0].length) / Math.max(LEAST_ACCEPTANCE, acceptance));
        return new Rung(pilot.power(), particles, stepSize, sweeps);
    }

    private static IllegalStateException noLikelihood() {
        return new IllegalStateException("The likelihood is 0 at nearly every draw from the prior, so tempering cannot"
                + " start. Use more particles, or a prior nearer to the data.");
    }
}
