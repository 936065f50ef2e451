package io.credence.internal.numeric.parallel;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A fixed number of parts that one thread does again and again, such as the stretches of a long sum. Where its
 * {@link Workers} have threads to spare, those take some of the parts. Once each has helped, a run allocates nothing.
 */
public final class SharedWork {
    private static final int SPINS = 10_000;

    /** A helper that is this late has lost its core, and may need the owner's. */
    private static final long NAP_NANOS = 20_000;

    private final int parts;
    private final IntConsumer own;
    private final Supplier<IntConsumer> forHelper;
    private final Deque<IntConsumer> unused = new ArrayDeque<>();
    private final AtomicInteger next;
    private final AtomicInteger unfinished = new AtomicInteger();
    private @Nullable Throwable failure;
    private int firstFailed = Integer.MAX_VALUE;

    /** {@code own} does a part on the owner's thread, and {@code forHelper} makes the like for one more thread. */
    public SharedWork(int parts, IntConsumer own, Supplier<IntConsumer> forHelper) {
        this.parts = parts;
        this.own = own;
        this.forHelper = forHelper;
        this.next = new AtomicInteger(parts);
    }

    /**
     * Does every part, in any order, and throws what the first to fail threw. If no thread is spare it does nothing,
     * and returns false.
     */
    public boolean runWithHelp() {
        Workers.Desk desk = Workers.deskWithHelp();
        if (desk == null) {
            return false;
        }
        unfinished.set(parts);
        next.set(0);
        desk.offer(this, parts - 1);
        work(own, claim());
        desk.withdraw();
        // Only parts under way are waited for, never a thread that has yet to wake.
        for (int waits = 0; unfinished.get() > 0; waits++) {
            if (waits < SPINS) {
                Thread.onSpinWait();
            } else {
                LockSupport.parkNanos(NAP_NANOS);
            }
        }
        rethrow();
        return true;
    }

    /** Does parts until none is left. False if there was none. */
    boolean help() {
        int part = claim();
        if (part < 0) {
            return false;
        }
        IntConsumer action;
        try {
            action = borrow();
        } catch (Throwable thrown) {
            fail(part, thrown);
            unfinished.decrementAndGet();
            return true;
        }
        work(action, part);
        synchronized (unused) {
            unused.push(action);
        }
        return true;
    }

    private IntConsumer borrow() {
        synchronized (unused) {
            return unused.isEmpty() ? forHelper.get() : unused.pop();
        }
    }

    private int claim() {
        int part = next.get() < parts ? next.getAndIncrement() : parts;
        return part < parts ? part : -1;
    }

    private void work(IntConsumer action, int first) {
        for (int part = first; part >= 0; part = claim()) {
            try {
                action.accept(part);
            } catch (Throwable thrown) {
                fail(part, thrown);
            }
            unfinished.decrementAndGet();
        }
    }

    private synchronized void fail(int part, Throwable thrown) {
        if (part < firstFailed) {
            firstFailed = part;
            failure = thrown;
        }
    }

    private synchronized void rethrow() {
        Throwable thrown = failure;
        if (thrown != null) {
            failure = null;
            firstFailed = Integer.MAX_VALUE;
            Batch.<RuntimeException>throwUnchanged(thrown);
        }
    }
}
