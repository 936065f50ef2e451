package io.credence.internal.chain;

import io.credence.internal.compile.Point;
import io.credence.internal.density.Joint;
import io.credence.internal.gibbs.Update;
import io.credence.internal.graph.Routine;
import io.credence.internal.parallel.Workers;
import io.credence.internal.step.Cargo;
import java.util.List;

/** One chain. It has its own point, generator and updates, so no draw depends on the threads. */
record Chain(Point point, Update[] updates, Recorder recorder, Workers workers) {
    void sweep(int count) {
        for (int i = 0; i < count; i++) {
            workers.checkCancelled();
            for (Update update : updates) {
                update.advance();
            }
        }
    }

    void draw(int count, int stride) {
        for (int i = 0; i < count; i++) {
            sweep(stride);
            boolean diverged = false;
            for (Update update : updates) {
                diverged |= update.takeDivergence();
            }
            recorder.record(diverged);
        }
        recorder.flush();
    }

    double logDensity(Joint joint) {
        Routine routine = point.evaluate(List.of(joint.logDensity()));
        routine.run();
        return routine.output(0)[0];
    }

    /** All that sweeps change once warm-up has ended. */
    void carry(Cargo cargo) {
        cargo.carry(point.rng());
        for (double[] parameter : point.parameters()) {
            cargo.carry(parameter);
        }
        for (Update update : updates) {
            update.carry(cargo);
        }
    }
}
