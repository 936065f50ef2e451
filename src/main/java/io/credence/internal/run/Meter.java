package io.credence.internal.run;

import io.credence.posterior.Progress;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Counts one run's work from any thread, and tells its listener, one report at a time. */
public final class Meter implements AutoCloseable {
    /** The phase whose work comes from a checkpoint, and so says nothing of the pace. */
    public static final String RESUMING = "resuming";

    private final @Nullable Consumer<Progress> listener;
    private String phase = "starting";
    private long done;
    private long total;

    Meter(@Nullable Consumer<Progress> listener) {
        this.listener = listener;
    }

    public boolean isWatched() {
        return listener != null;
    }

    public synchronized void expect(String newPhase, long doneSoFar, long expectedTotal) {
        phase = newPhase;
        done = doneSoFar;
        total = expectedTotal;
        add(0);
    }

    public synchronized long done() {
        return done;
    }

    public synchronized void add(long work) {
        done += work;
        if (listener != null) {
            listener.accept(new Progress(phase, done, Math.max(1, total - done)));
        }
    }

    /** A listener for one of several runs that this meter counts together, from where it now stands. */
    public Consumer<Progress> part(UnaryOperator<String> phases) {
        long before = done();
        return report ->
                expect(phases.apply(report.phase()), before + report.done(), before + report.done() + report.left());
    }

    @Override
    public synchronized void close() {
        if (listener != null) {
            listener.accept(new Progress("ended", done, 0));
        }
    }
}
