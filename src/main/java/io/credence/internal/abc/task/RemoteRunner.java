package io.credence.internal.abc.task;

import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Simulation;
import io.credence.internal.parallel.Workers;
import io.credence.internal.run.Cluster;
import io.credence.internal.run.Layout;
import io.credence.model.Model;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;

/**
 * Runs tasks on a cluster.
 *
 * @param raw whether the experiment compares whole data sets, as a table's does
 */
public record RemoteRunner(Experiment experiment, boolean raw, Cluster cluster) implements Runner {
    private record Job(Task<?> task, boolean raw) {}

    private static final Layout<Job> JOB = new Layout<>(Job.class);
    private static final Layout<Task.Result> RESULT = new Layout<>(Task.Result.class);

    @Override
    public <R extends Task.Result> void run(List<? extends Task<R>> tasks, ObjIntConsumer<R> finished) {
        cluster.run(
                tasks.stream().map(task -> JOB.encode(new Job(task, raw))).toList(),
                (answer, i) -> finished.accept(tasks.get(i).recognise(RESULT.decode(answer)), i));
    }

    /** The other end: answers jobs on the calling thread, until that is interrupted. */
    public static UnaryOperator<byte[]> server(Model model) {
        Map<Boolean, Simulation> simulations = new HashMap<>();
        return bytes -> {
            Job job = JOB.decode(bytes);
            return RESULT.encode(job.task.run(simulations.computeIfAbsent(job.raw, raw -> simulation(model, raw))));
        };
    }

    private static Simulation simulation(Model model, boolean raw) {
        Comparison comparison = Comparison.of(model);
        return new Simulation(
                new Experiment(model, raw ? comparison.raw() : comparison), new Workers(1)::checkCancelled);
    }
}
