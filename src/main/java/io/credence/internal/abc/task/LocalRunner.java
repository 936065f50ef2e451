package io.credence.internal.abc.task;

import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Simulation;
import io.credence.internal.numeric.parallel.Workers;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjIntConsumer;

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
    public <R extends Task.Result> void run(List<? extends Task<R>> tasks, ObjIntConsumer<R> finished) {
        workers.forEach(
                tasks.size(),
                this::ownSimulation,
                (simulation, i) -> finished.accept(tasks.get(i).run(simulation), i));
    }

    private Simulation ownSimulation() {
        return simulations.computeIfAbsent(
                Thread.currentThread(), thread -> new Simulation(experiment, workers::checkCancelled));
    }
}
