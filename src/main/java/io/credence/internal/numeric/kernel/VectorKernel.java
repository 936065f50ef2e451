package io.credence.internal.numeric.kernel;

import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * A kernel with a second form on the Vector API, and the choice between the two. That form is hundreds of times slower
 * until C2 has compiled it. So only after a second or two of plain work do callers rehearse it, briefly and between
 * their own calls, and they change over once it is quick. Neither the clock nor the module changes a result:
 * both forms give the same bits.
 */
@SuppressWarnings({"ImmutableEnumChecker", "ThreadLocalUsage"}) // What the JIT has compiled is the whole JVM's state.
enum VectorKernel {
    EXP,
    LOG,
    SUM_OF_SOFTPLUS,
    DOT,
    FOUR_DOTS;

    /** Shorter arrays gain little. */
    private static final int MIN_LENGTH = 64;

    // Work is counted in elements. A thread reports only now and then, so that threads share few writes.
    private static final long WORK_IN_REPORT = 1 << 20;
    private static final long WORK_BEFORE_REHEARSING = 1L << 31;

    private static final int REHEARSAL_LENGTH = 256;
    private static final int CALLS_IN_REHEARSAL = 16;
    /**
     * It takes this many rehearsals to be sure that the yardstick is compiled. After each such run they thin out, as
     * the JVM may have no C2, or the processor no vectors of this width.
     */
    private static final int REHEARSALS_IN_RUN = 32;
    /** Compiled, no loop takes twice as long as a plain dot product. One that allocates takes over four times. */
    private static final int SLOWEST = 3;

    private static final Optional<Module> MODULE = ModuleLayer.boot().findModule("jdk.incubator.vector");
    private static final boolean PRESENT = MODULE.isPresent();
    private static final AtomicLong WORK = new AtomicLong();

    private static final class Loaded {
        static final VectorLoops LOOPS = load();
    }

    private final ThreadLocal<long[]> unreported = new ThreadLocal<>();
    private final ReentrantLock rehearsing = new ReentrantLock();
    private long yardstickNanos = Long.MAX_VALUE;
    private int rehearsals;
    private int reportsToSkip;
    /** A thread that sees this late only stays longer with the plain form. */
    private boolean chosen;

    /** True if some JVM may use a vector form on this many elements, so that every JVM must sum in its order. */
    static boolean suits(int length) {
        return length >= MIN_LENGTH;
    }

    static VectorLoops loops() {
        return Loaded.LOOPS;
    }

    /** True if the caller should use the vector form now. */
    boolean takes(int length) {
        if (!PRESENT || !suits(length)) {
            return false;
        }
        if (!chosen) {
            count(length);
        }
        return chosen;
    }

    /** How many of these elements the vector form of an elementwise stage should take now: whole vectors, or none. */
    int share(int length) {
        return takes(length) ? length - length % 4 : 0;
    }

    /** Changes over to the vector form, compiled or not. */
    void choose() {
        chosen = true;
    }

    private void count(int length) {
        long[] work = unreported.get();
        if (work == null) {
            work = new long[1];
            unreported.set(work);
        }
        work[0] += length;
        if (work[0] >= WORK_IN_REPORT) {
            report(work[0]);
            work[0] = 0;
        }
    }

    private void report(long work) {
        if (WORK.addAndGet(work) >= WORK_BEFORE_REHEARSING && rehearsing.tryLock()) {
            try {
                if (reportsToSkip-- == 0) {
                    rehearse();
                    reportsToSkip = rehearsals / REHEARSALS_IN_RUN;
                }
            } finally {
                rehearsing.unlock();
            }
        }
    }

    private void rehearse() {
        // The lengths vary, so that the JIT sees every branch.
        double[][] inputs = new double[CALLS_IN_REHEARSAL][];
        for (int call = 0; call < inputs.length; call++) {
            inputs[call] = new double[REHEARSAL_LENGTH + call];
            Arrays.fill(inputs[call], 0.5);
        }
        double[] out = new double[REHEARSAL_LENGTH];
        double[][] columns = new double[4][];
        Arrays.fill(columns, inputs[inputs.length - 1]);
        yardstickNanos = Math.min(yardstickNanos, nanos(inputs, x -> out[0] = Reductions.plainDot(x, x, x.length)));
        long nanos = nanos(inputs, x -> runVectors(x, columns, out));
        if (++rehearsals > REHEARSALS_IN_RUN && nanos < SLOWEST * yardstickNanos) {
            choose();
        }
    }

    private static long nanos(double[][] inputs, Consumer<double[]> loop) {
        long start = System.nanoTime();
        for (double[] input : inputs) {
            loop.accept(input);
        }
        return System.nanoTime() - start;
    }

    private void runVectors(double[] x, double[][] columns, double[] out) {
        switch (this) {
            case EXP -> out[0] = (double) loops().finishExp(x, 0, out, out.length);
            case LOG -> {
                loops().startLog(1, x, out, out.length);
                out[0] = (double) loops().finishLog(1, x, out, out.length);
            }
            case SUM_OF_SOFTPLUS -> out[0] = loops().sumOfSoftplus(x, x, 0, x.length);
            case DOT -> out[0] = loops().dot(x, x, x.length);
            case FOUR_DOTS -> loops().addFourDots(x, columns, 0, x.length - x.length % 4, out);
        }
    }

    /** By name, so that everything else compiles without the module. */
    private static VectorLoops load() {
        VectorKernel.class.getModule().addReads(MODULE.orElseThrow());
        try {
            return Class.forName("io.credence.internal.numeric.kernel.IncubatorLoops")
                    .asSubclass(VectorLoops.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("The library's jar lacks its vector kernels.", e);
        }
    }
}
