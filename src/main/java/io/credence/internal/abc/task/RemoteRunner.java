package io.credence.internal.abc.task;

import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Simulation;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.run.Cluster;
import io.credence.internal.run.Layout;
import io.credence.model.Model;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;

/** Runs tasks on a cluster. */
public record RemoteRunner(Experiment experiment, Cluster cluster) implements Runner {
    /** A task, with the name of the comparison's form. */
    private record Job(Task<?> task, String form) {}

    private static final Layout<Job> JOB = new Layout<>(Job.class);
    private static final Layout<Task.Result> RESULT = new Layout<>(Task.Result.class);

    @Override
    public <R extends Task.Result> void run(List<? extends Task<R>> tasks, ObjIntConsumer<R> finished) {
        cluster.run(
                tasks.stream()
                        .map(task -> JOB.encode(
                                new Job(task, experiment.comparison().form().name())))
                        .toList(),
                (answer, i) -> finished.accept(tasks.get(i).recognise(RESULT.decode(answer)), i));
    }

    /** The other end: answers jobs on the calling thread, until that is interrupted. */
    public static UnaryOperator<byte[]> server(Model model) {
        Map<String, Simulation> simulations = new HashMap<>();
        return bytes -> {
            Job job = JOB.decode(bytes);
            return RESULT.encode(job.task.run(simulations.computeIfAbsent(job.form, form -> simulation(model, form))));
        };
    }

    private static Simulation simulation(Model model, String form) {
        return new Simulation(Experiment.of(model).in(Comparison.Form.valueOf(form)), new Workers(1)::checkCancelled);
    }
}
