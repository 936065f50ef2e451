package io.credence.bench;

import java.lang.management.ManagementFactory;
import java.util.function.Supplier;

/**
 * What a piece of work costs: the first time in this JVM, and at best once repeated. With
 * {@code -XX:ActiveProcessorCount=1} the clock is the thread's own, which a busy machine disturbs less.
 *
 * @param bytes allocated by the calling thread in the last run
 */
record Timing(double firstSeconds, double seconds, long bytes) {
    private static final com.sun.management.ThreadMXBean THREADS =
            (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final boolean ALONE = Runtime.getRuntime().availableProcessors() == 1;

    /** Repeats the work for about this long. Making it afresh for each run is not timed. */
    static Timing of(double seconds, Supplier<Runnable> fresh) {
        double first = Double.NaN;
        double best = Double.POSITIVE_INFINITY;
        long bytes = 0;
        double end = now() + seconds;
        for (int run = 0; run < 2 || now() < end; run++) {
            Runnable work = fresh.get();
            long allocated = THREADS.getCurrentThreadAllocatedBytes();
            double start = now();
            work.run();
            double taken = now() - start;
            bytes = THREADS.getCurrentThreadAllocatedBytes() - allocated;
            first = run == 0 ? taken : first;
            best = Math.min(best, taken);
        }
        return new Timing(first, best, bytes);
    }

    static double now() {
        return 1e-9 * (ALONE ? THREADS.getCurrentThreadCpuTime() : System.nanoTime());
    }
}
