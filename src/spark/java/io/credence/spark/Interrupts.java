package io.credence.spark;

import io.credence.posterior.CancelledRunException;

/** Any call into Spark can throw InterruptedException, which Scala does not declare. */
final class Interrupts {
    interface Blocking<T> {
        T get() throws InterruptedException;
    }

    interface Action {
        void run() throws InterruptedException;
    }

    private Interrupts() {}

    /** Takes an interrupt for the cancelling of the run. */
    static <T> T cancellable(Blocking<T> call) {
        try {
            return call.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledRunException(null);
        }
    }

    /** Tidies up even on an interrupted thread, whose flag is kept. */
    static void tidy(Action action) {
        boolean interrupted = Thread.interrupted();
        try {
            action.run();
        } catch (InterruptedException e) {
            interrupted = true;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
