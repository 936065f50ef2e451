package io.credence.internal.abc;

import io.credence.internal.parallel.Workers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Runs tasks on this machine's threads. */
public final class LocalRunner implements Runner {
    private final Experiment experiment;
    private final Workers workers;
    private final Map<Thread, Simulation> simulations = new ConcurrentHashMap<>();

    public LocalRunner(Experiment experiment, Workers workers) {
        this.experiment = experiment;
        this.workers = workers;
    }

    @Override
    public Experiment experiment() {
        return experiment;
    }

    @Override
    public <R> List<R> run(List<? extends Task<R>> tasks) {
        List<R> results = new ArrayList<>(Collections.nCopies(tasks.size(), null));
        workers.forEach(
                tasks.size(),
                this::ownSimulation,
                (simulation, i) -> results.set(i, tasks.get(i).run(simulation)));
        return results;
    }

    private Simulation ownSimulation() {
        return simulations.computeIfAbsent(
                Thread.currentThread(), thread -> new Simulation(experiment, workers::checkCancelled));
    }
}
