package io.credence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.credence.posterior.CancelledRunException;
import io.credence.posterior.Progress;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Ways to stop a run in its middle. */
public final class Interruptions {
    private static final String READY = "ready to be killed";

    private Interruptions() {}

    /** Interrupts the run once it has done this much work. */
    public static CancelledRunException cancelAt(long work, Consumer<Consumer<Progress>> run) {
        Thread caller = Thread.currentThread();
        var thrown = catchThrowableOfType(
                CancelledRunException.class,
                () -> run.accept(progress -> {
                    if (progress.done() >= work && progress.left() > 0) {
                        caller.interrupt();
                    }
                }));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(thrown).isNotNull();
        return thrown;
    }

    /** For a child JVM: past this much work it crawls, and says when its checkpoint has next been replaced. */
    public static Consumer<Progress> crawlFrom(long work, Path checkpoint) {
        long[] size = {-1};
        return progress -> {
            try {
                if (progress.done() >= work) {
                    size[0] = size[0] < 0 ? Files.size(checkpoint) : size[0];
                    if (Files.size(checkpoint) != size[0]) {
                        System.out.println(READY);
                        Thread.sleep(Long.MAX_VALUE);
                    }
                    Thread.sleep(300);
                }
            } catch (IOException | InterruptedException e) {
                throw new IllegalStateException(e);
            }
        };
    }

    /** Runs a main class that uses {@link #crawlFrom} in a JVM of its own, and kills it outright. */
    public static void kill(Class<?> main, Path checkpoint) throws IOException, InterruptedException {
        Process child = Forks.of(List.of(), main, checkpoint.toString()).start();
        try (BufferedReader output = child.inputReader()) {
            assertThat(output.lines().anyMatch(READY::equals))
                    .as("the child came to the middle of its run")
                    .isTrue();
        } finally {
            child.destroyForcibly().waitFor();
        }
    }
}
