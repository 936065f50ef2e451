package io.credence.internal.mcmc.chain;

import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.mcmc.move.Update;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.sampler.StateCodec;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** One chain. It has its own point, generator and updates, so no draw depends on the threads. */
final class Chain {
    private final Point point;
    private final Update[] updates;
    private final Update[] completions;
    private final Jumps[] jumps;
    private final Recorder recorder;
    private final Workers workers;

    /** A chain that jumped in warm-up would learn the distance between modes for their width. */
    private boolean frozen;

    Chain(
            Point point,
            List<Update> updates,
            List<Update> completions,
            List<Jumps> jumps,
            Recorder recorder,
            Workers workers) {
        this.point = point;
        this.updates = updates.toArray(Update[]::new);
        this.completions = completions.toArray(Update[]::new);
        this.jumps = jumps.toArray(Jumps[]::new);
        this.recorder = recorder;
        this.workers = workers;
    }

    Point point() {
        return point;
    }

    Recorder recorder() {
        return recorder;
    }

    void sweep(int count) {
        for (int i = 0; i < count; i++) {
            workers.checkCancelled();
            for (Update update : updates) {
                update.advance();
            }
            if (frozen && jump()) {
                restart();
            }
        }
    }

    boolean hasJumps() {
        return jumps.length > 0;
    }

    private boolean jump() {
        boolean moved = false;
        for (Jumps between : jumps) {
            moved |= between.advance();
        }
        return moved;
    }

    /** Draws what was summed or integrated out. */
    void complete() {
        for (Update completion : completions) {
            completion.advance();
        }
    }

    void draw(int count, int stride) {
        for (int i = 0; i < count; i++) {
            sweep(stride);
            complete();
            boolean diverged = false;
            for (Update update : updates) {
                diverged |= update.takeDivergence();
            }
            recorder.record(diverged);
        }
        recorder.flush();
    }

    /** Takes up the point's values, after something else has changed them. */
    void restart() {
        for (Update update : updates) {
            update.restart();
        }
    }

    void freeze() {
        frozen = true;
        all().forEach(Update::freeze);
    }

    private Stream<Update> all() {
        return Stream.concat(Arrays.stream(updates), Arrays.stream(completions));
    }

    double logDensity(Joint joint) {
        return logDensity(joint, point);
    }

    static double logDensity(Joint joint, Point point) {
        Routine routine = point.evaluate(List.of(joint.logDensity()));
        routine.run();
        return routine.output(0)[0];
    }

    /** All that warm-up changed as well. Completions take no part in that. */
    void persistWithTuning(StateCodec codec) {
        Arrays.stream(updates).forEach(update -> update.persistTuning(codec));
        persist(codec);
    }

    /** All that sweeps change once warm-up has ended. */
    void persist(StateCodec codec) {
        codec.persist(point.rng());
        for (double[] parameter : point.parameters()) {
            codec.persist(parameter);
        }
        all().forEach(update -> update.persist(codec));
    }
}
