package io.credence.generated.soak;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Timer;
import java.util.TimerTask;

/** Times this thread's work, and interrupts it once that is too long. Wall time would depend on the machine's load. */
final class CpuLimit implements AutoCloseable {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final Thread thread = Thread.currentThread();
    private final long start = THREADS.getCurrentThreadCpuTime();
    private final Timer timer = new Timer(true);
    private boolean open = true;

    CpuLimit(double mostSeconds) {
        TimerTask check = new TimerTask() {
            @Override
            public void run() {
                interruptAfter(mostSeconds);
            }
        };
        timer.schedule(check, 500, 500);
    }

    private synchronized void interruptAfter(double mostSeconds) {
        if (open && seconds() > mostSeconds) {
            thread.interrupt();
        }
    }

    double seconds() {
        return (THREADS.getThreadCpuTime(thread.getId()) - start) / 1e9;
    }

    @Override
    public synchronized void close() {
        open = false;
        timer.cancel();
        Thread.interrupted();
    }
}
