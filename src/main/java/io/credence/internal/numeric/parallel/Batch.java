package io.credence.internal.numeric.parallel;

import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The tasks of one {@link Workers#forEach} call: which comes next, who is still busy, and how it ended. */
final class Batch<S> {
    private final int tasks;
    private final Supplier<S> scratch;
    private final ObjIntConsumer<S> action;
    private final Thread caller = Thread.currentThread();
    private final AtomicLong next = new AtomicLong();
    private final AtomicInteger busy = new AtomicInteger();
    private final AtomicIntegerArray running;
    private volatile int firstFailed = Integer.MAX_VALUE;
    private volatile boolean cancelled;
    private @Nullable Throwable failure;

    Batch(int tasks, int workers, Supplier<S> scratch, ObjIntConsumer<S> action) {
        this.tasks = tasks;
        this.scratch = scratch;
        this.action = action;
        this.running = new AtomicIntegerArray(workers);
    }

    /** Runs tasks until none is left. A worker that arrives late finds none, so nobody needs to wait for it. */
    void work(int worker, Runnable beforeEach) {
        busy.incrementAndGet();
        int task = claim();
        try {
            if (task >= 0) {
                S state = scratch.get();
                for (; task >= 0; task = claim()) {
                    running.setPlain(worker, task);
                    beforeEach.run();
                    action.accept(state, task);
                }
            }
        } catch (Throwable thrown) {
            fail(task, thrown);
        } finally {
            if (busy.decrementAndGet() == 0 && worker != 0) {
                LockSupport.unpark(caller);
            }
        }
    }

    private int claim() {
        if (hasFailed() || isCancelled()) {
            return -1;
        }
        long task = next.getAndIncrement();
        return task < tasks ? (int) task : -1;
    }

    private synchronized void fail(int task, Throwable thrown) {
        if (task < firstFailed) {
            failure = thrown;
            firstFailed = task;
        }
    }

    int tasks() {
        return tasks;
    }

    boolean isCaller() {
        return Thread.currentThread().equals(caller);
    }

    boolean isBusy() {
        return busy.get() > 0;
    }

    int busy() {
        return busy.get();
    }

    /** False for a thread that was started only to help. */
    boolean hasPlaceFor(int worker) {
        return worker < running.length();
    }

    boolean hasFailed() {
        return firstFailed != Integer.MAX_VALUE;
    }

    /** Whether a task before this worker's has failed, so that its result can no longer matter. */
    boolean isOvertaken(int worker) {
        return running.getPlain(worker) > firstFailed;
    }

    boolean isCancelled() {
        if (!cancelled && caller.isInterrupted()) {
            cancel();
        }
        return cancelled;
    }

    void cancel() {
        cancelled = true;
    }

    /** Throws what the batch ended with, if anything. Call it on the caller's thread, once nobody is busy. */
    synchronized void rethrow() {
        if (isCancelled()) {
            caller.interrupt();
            throw cancellation();
        }
        if (failure != null) {
            Batch.<RuntimeException>throwUnchanged(failure);
        }
    }

    static CancellationException cancellation() {
        return new CancellationException("The run was cancelled, because its thread was interrupted.");
    }

    @SuppressWarnings("unchecked") // Lambdas from other JVM languages can throw checked exceptions.
    static <T extends Throwable> void throwUnchanged(Throwable thrown) throws T {
        throw (T) thrown;
    }
}
