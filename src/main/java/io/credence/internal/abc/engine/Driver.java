package io.credence.internal.abc.engine;

import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.Comparison.Form;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.task.Rejection;
import io.credence.internal.abc.task.Runner;
import io.credence.internal.abc.task.Task;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.run.Checkpoint;
import io.credence.internal.run.Layout;
import io.credence.internal.run.Meter;
import io.credence.internal.run.Oversight;
import io.credence.posterior.Progress;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes a run from stage to stage, reporting its progress and saving it. What is saved stays small: the last stage, and
 * the results of the tasks that have finished since, which a resumed run is handed instead of running them again.
 */
public final class Driver implements Runner {
    /** {@code inferred} tells whether the stage compares what the likelihoods show, or only what the user wrote. */
    private record Saved(AbcStage stage, List<Finished> finished, List<Witness> witnesses, boolean inferred) {}

    /** Tasks are numbered from the start of their stage. */
    private record Finished(int number, Task.Result result) {}

    /** One simulation, with what it gave. */
    private record Witness(Rejection rejection, Particle particle) {}

    private static final Layout<Saved> SAVED = Layout.growing(
            Saved.class,
            Map.of(
                    "Sieve",
                    "Rejection",
                    "sieve",
                    "rejection",
                    "Catch",
                    "Accepted",
                    "caught",
                    "accepted",
                    "Walked",
                    "Steps"));
    private static final int WITNESSES = 8;

    private final Function<Experiment, Runner> runners;
    private final Meter meter;
    private final @Nullable Checkpoint<Saved> checkpoint;
    private final long seed;
    private final Map<Integer, Finished> finished = new ConcurrentHashMap<>();
    private final Deque<Witness> witnesses = new ArrayDeque<>();
    private Runner runner;
    private AbcStage stage;
    private int issued;

    /** Starts from the checkpoint if there is one, and else from the stage that {@code start} makes for a seed. */
    public Driver(
            Experiment experiment,
            Function<Experiment, Runner> runners,
            Oversight oversight,
            long seed,
            Supplier<Checkpoint.Identity> identity,
            LongFunction<AbcStage> start) {
        Path file = oversight.checkpoint();
        this.runners = runners;
        this.runner = runners.apply(experiment);
        this.meter = oversight.meter();
        this.checkpoint = file == null ? null : Checkpoint.open(file, SAVED, identity.get());
        this.seed = checkpoint == null ? seed : checkpoint.seed();
        this.stage = start.apply(this.seed);
    }

    public long seed() {
        return seed;
    }

    /** The last stage reached, even if the run was cancelled. */
    public AbcStage stage() {
        return stage;
    }

    public Outcome finish(Workers workers) {
        try (meter;
                checkpoint) {
            if (checkpoint != null) {
                checkpoint.takeSaved().ifPresentOrElse(saved -> resume(saved, checkpoint), this::changed);
            }
            while (!stage.isDone()) {
                if (checkpoint != null && stage.isSavedAtOnce()) {
                    checkpoint.flush();
                }
                Progress progress = stage.progress();
                meter.expect(progress.phase(), progress.done() + finishedWork(), progress.done() + progress.left());

                stage = stage.next(this, workers);
                finished.clear();
                issued = 0;
                changed();
            }
            return stage.outcome();
        }
    }

    private void resume(Saved found, Checkpoint<Saved> from) {
        Saved saved = from.isFromEarlierRelease() ? upgraded(found) : found;
        if (isInferred() && !saved.inferred) {
            runner = runners.apply(experiment().in(Form.WRITTEN));
        }
        List<Rejection.Accepted> repeats = runner.run(saved.witnesses.stream()
                .map(one -> one.rejection.only(one.particle.index()))
                .toList());
        for (int i = 0; i < repeats.size(); i++) {
            if (repeats.get(i).particles().stream().noneMatch(saved.witnesses.get(i).particle::isSameAs)) {
                throw from.notRepeatable();
            }
        }
        stage = saved.stage;
        saved.finished.forEach(task -> finished.put(task.number, task));
        witnesses.addAll(saved.witnesses);
        Progress progress = stage.progress();
        meter.expect(Meter.RESUMING, progress.done() + finishedWork(), progress.done() + progress.left());
    }

    /** Another release's simulations need not repeat to the last bit, so its witnesses prove nothing. */
    private Saved upgraded(Saved old) {
        if (old.inferred) { // Only release 0.1.0 has stages to upgrade, and it inferred nothing.
            return new Saved(old.stage, old.finished, List.of(), true);
        }
        boolean comparable = !experiment().comparison().isReduced();
        AbcStage upgraded = Upgrade.of(old.stage, stage, comparable);
        boolean isUnchanged = upgraded == old.stage;
        boolean keepsTasks = isUnchanged || (comparable && upgraded instanceof Refinement);
        return new Saved(upgraded, keepsTasks ? old.finished : List.of(), List.of(), isInferred() && !isUnchanged);
    }

    private boolean isInferred() {
        return experiment().comparison().form() == Form.INFERRED;
    }

    private long finishedWork() {
        return finished.values().stream()
                .mapToLong(task -> task.result.simulations())
                .sum();
    }

    @Override
    public Experiment experiment() {
        return runner.experiment();
    }

    @Override
    public <R extends Task.Result> void run(List<? extends Task<R>> tasks, ObjIntConsumer<R> receiver) {
        int first = issued;
        issued += tasks.size();
        List<Integer> open = new ArrayList<>();
        List<Task<R>> toRun = new ArrayList<>();
        for (int i = 0; i < tasks.size(); i++) {
            Finished known = finished.get(first + i);
            if (known == null) {
                open.add(i);
                toRun.add(tasks.get(i));
            } else {
                receiver.accept(tasks.get(i).recognise(known.result), i);
            }
        }
        runner.run(toRun, (result, k) -> {
            receiver.accept(result, open.get(k));
            if (checkpoint != null) {
                note(toRun.get(k), new Finished(first + open.get(k), result));
            }
            meter.add(result.simulations());
        });
    }

    private synchronized void note(Task<?> task, Finished done) {
        finished.put(done.number, done);
        if (task instanceof Rejection rejection
                && done.result instanceof Rejection.Accepted accepted
                && !accepted.particles().isEmpty()) {
            Particle particle = accepted.particles().get(0);
            witnesses.addLast(new Witness(rejection.only(particle.index()), particle));
            if (witnesses.size() > WITNESSES) {
                witnesses.removeFirst();
            }
        }
        changed();
    }

    private void changed() {
        if (checkpoint != null) {
            checkpoint.changed(
                    () -> new Saved(stage, List.copyOf(finished.values()), List.copyOf(witnesses), isInferred()));
        }
    }
}
