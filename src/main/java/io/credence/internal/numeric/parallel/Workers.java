package io.credence.internal.numeric.parallel;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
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

    /** The present thread's, if it belongs to workers that are {@link #helping}. */
    private static final ThreadLocal<Desk> DESK = new ThreadLocal<>();

    private final long made = System.nanoTime();
    private final int threads;
    private final List<Worker> started = new CopyOnWriteArrayList<>();
    private final Desk callers = new Desk(Thread.currentThread());
    private boolean helping;

    /** The caller's desk in an enclosing run. */
    private @Nullable Desk outer;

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

    /** Lets threads that have no task join in the {@link SharedWork} of those that have, and of the caller. */
    public Workers helping() {
        helping = true;
        outer = DESK.get();
        DESK.set(callers);
        return this;
    }

    /** The present thread's desk, if some thread is free to help it. */
    static @Nullable Desk deskWithHelp() {
        Desk desk = DESK.get();
        return desk != null && desk.mayGetHelp() ? desk : null;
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
            start(others(batch));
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
        if (helping && outer == null) {
            DESK.remove();
        } else if (helping) {
            DESK.set(outer);
        }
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
    private void callOthersIfDue(@Nullable Batch<?> batch) {
        if (alone && (batch == null || batch.isCaller()) && System.nanoTime() - made > PATIENCE_NANOS) {
            alone = false;
            start(batch == null ? 0 : others(batch));
        }
    }

    private synchronized void start(int others) {
        while (started.size() < others) {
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
            if (help()) {
                waits = 0;
            } else {
                pause(waits);
            }
        }
    }

    private boolean help() {
        boolean helped = callers.help();
        for (int i = 0; helping && i < started.size(); i++) {
            helped |= started.get(i).desk.help();
        }
        return helped;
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

    /** Where one thread lays out work for the others to take parts of. */
    final class Desk {
        private final Thread thread;
        private volatile @Nullable SharedWork offered;

        private Desk(Thread thread) {
            this.thread = thread;
        }

        private boolean mayGetHelp() {
            callOthersIfDue(current);
            return !alone && busy() < threads;
        }

        private int busy() {
            Batch<?> batch = current;
            return batch == null ? 1 : Math.max(1, batch.busy());
        }

        /** Starts or wakes at most so many helpers. */
        void offer(SharedWork work, int helpers) {
            offered = work;
            int others = Math.min(threads, busy() + helpers) - 1;
            if (started.size() < others) {
                start(others);
            }
            int woken = callers.wake();
            for (int i = 0; i < started.size() && woken < helpers; i++) {
                woken += started.get(i).desk.wake();
            }
        }

        void withdraw() {
            offered = null;
        }

        /** One that is just falling asleep is missed, and helps from the next offer on. */
        private int wake() {
            if (thread.getState() != Thread.State.WAITING) {
                return 0;
            }
            LockSupport.unpark(thread);
            return 1;
        }

        private boolean help() {
            SharedWork work = offered;
            return work != null && work.help();
        }
    }

    private final class Worker extends Thread {
        private final Desk desk = new Desk(this);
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
            if (helping) {
                DESK.set(desk);
            }
            Batch<?> finished = null;
            for (int waits = 0; !closed; waits++) {
                Batch<?> batch = current;
                Thread.interrupted(); // A flag left over from a cancelled batch would defeat parking.
                if (batch != null && batch != finished && batch.hasPlaceFor(index)) {
                    batch.work(index, () -> {});
                    finished = batch;
                    waits = 0;
                } else if (help()) {
                    waits = 0;
                } else {
                    pause(waits);
                }
            }
        }
    }
}
