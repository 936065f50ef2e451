package io.credence.internal.numeric.parallel;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one run: the caller's own, and others that start when first needed and end on {@link #close}.
 *
 * <p>One thread makes, drives and closes it. Not an executor, because rounds can be microseconds long: idle threads
 * spin briefly before they sleep, and the caller never waits for one to wake.
 */
public final class Workers implements AutoCloseable {
    private static final int SPINS = 2_000;

    /** About three times what starting and joining a thread costs. */
    private static final long PATIENCE_NANOS = 1_000_000;

    private final long made = System.nanoTime();
    private final int threads;
    private final List<Worker> started = new ArrayList<>();
    private volatile @Nullable Batch<?> current;
    private volatile boolean closed;
    /** True while the caller works alone, to see whether the job is worth more threads. */
    private boolean alone;

    private int polls;

    /** Works on at most this many threads, counting the caller's. */
    public Workers(int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("threads is " + threads + ", but must be at least 1.");
        }
        this.threads = threads;
    }

    /**
     * Workers for a job that may be over in less time than threads take to start. The caller begins alone, and the
     * others join a millisecond later: at its next task, or as it polls {@link #checkCancelled}.
     */
    public static Workers ifWorthwhile(int threads) {
        Workers workers = new Workers(threads);
        workers.alone = threads > 1;
        return workers;
    }

    /** The most threads that work at once. */
    public int threads() {
        return threads;
    }

    /**
     * Runs tasks 0 to {@code tasks - 1}, each on whichever thread is free, and returns when all have ended.
     *
     * <p>If a task throws, later tasks stop and earlier ones finish, so the exception rethrown (that of the lowest
     * index) is the same on any number of threads. A call from inside a task runs on that task's thread.
     *
     * @throws CancellationException if the caller is interrupted; its flag stays set
     */
    public void forEach(int tasks, IntConsumer action) {
        forEach(tasks, () -> action, IntConsumer::accept);
    }

    /** As {@link #forEach(int, IntConsumer)}, with scratch state made once per call by each thread that gets a task. */
    public <S> void forEach(int tasks, Supplier<S> scratch, ObjIntConsumer<S> action) {
        if (closed) {
            throw new IllegalStateException("These workers are closed.");
        }
        if (current != null) {
            runNested(tasks, scratch.get(), action);
            return;
        }
        Batch<S> batch = new Batch<>(tasks, Math.max(started.size() + 1, Math.min(threads, tasks)), scratch, action);
        if (alone) {
            current = batch;
            batch.work(0, () -> {
                polls = 0;
                callOthersIfDue(batch);
            });
        } else {
            start(batch);
            current = batch;
            wake(batch);
            batch.work(0, () -> {});
        }
        awaitOthers(batch);
        current = null;
        batch.rethrow();
    }

    /**
     * For long tasks to poll; costs a few loads.
     *
     * @throws CancellationException if the caller was interrupted or an earlier task has failed
     */
    public void checkCancelled() {
        Batch<?> batch = current;
        if (batch == null ? Thread.currentThread().isInterrupted() : batch.isCancelled()) {
            throw Batch.cancellation();
        }
        // Reading the clock at every poll would slow a quick sweep by a third.
        if (alone && batch != null && (Integer.bitCount(++polls) == 1 || polls % 64 == 0)) {
            callOthersIfDue(batch);
        }
        if (batch != null && batch.hasFailed() && batch.isOvertaken(currentWorker())) {
            throw new CancellationException("An earlier task has failed.");
        }
    }

    /** Ends the threads and waits for them, even when interrupted. */
    @Override
    public void close() {
        closed = true;
        started.forEach(LockSupport::unpark);
        boolean interrupted = false;
        for (Worker worker : started) {
            while (worker.isAlive()) {
                try {
                    worker.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** The clock decides only which thread runs a task, which changes no result. */
    private void callOthersIfDue(Batch<?> batch) {
        if (alone && batch.isCaller() && System.nanoTime() - made > PATIENCE_NANOS) {
            alone = false;
            start(batch);
        }
    }

    private void start(Batch<?> batch) {
        while (started.size() < others(batch)) {
            Worker worker = new Worker(started.size() + 1);
            worker.start();
            started.add(worker);
        }
    }

    private void wake(Batch<?> batch) {
        for (int i = 0; i < others(batch); i++) {
            LockSupport.unpark(started.get(i));
        }
    }

    private int others(Batch<?> batch) {
        return Math.min(threads, batch.tasks()) - 1;
    }

    private <S> void runNested(int tasks, S state, ObjIntConsumer<S> action) {
        for (int task = 0; task < tasks; task++) {
            checkCancelled();
            action.accept(state, task);
        }
    }

    private void awaitOthers(Batch<?> batch) {
        for (int waits = 0; batch.isBusy(); waits++) {
            if (Thread.interrupted()) {
                batch.cancel();
                started.forEach(Thread::interrupt); // A task may be blocked in the user's code.
            }
            pause(waits);
        }
    }

    private int currentWorker() {
        return Thread.currentThread() instanceof Worker worker && worker.belongsTo(this) ? worker.index : 0;
    }

    private static void pause(int waits) {
        if (waits < SPINS) {
            Thread.onSpinWait();
        } else {
            LockSupport.park();
        }
    }

    private final class Worker extends Thread {
        private final int index;

        Worker(int index) {
            super("credence-worker-" + index);
            this.index = index;
            setDaemon(true);
        }

        boolean belongsTo(Workers workers) {
            return workers == Workers.this;
        }

        @Override
        public void run() {
            Batch<?> finished = null;
            for (int waits = 0; !closed; waits++) {
                Batch<?> batch = current;
                Thread.interrupted(); // A flag left over from a cancelled batch would defeat parking.
                if (batch == null || batch == finished) {
                    pause(waits);
                } else {
                    batch.work(index, () -> {});
                    finished = batch;
                    waits = 0;
                }
            }
        }
    }
}
