package io.credence.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.credence.posterior.Progress;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class TerminalBarTest {
    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
    private final AtomicLong millis = new AtomicLong();
    private final TerminalBar bar = new TerminalBar(new PrintStream(screen), () -> millis.get() * 1_000_000);

    private String shown(long time, Progress progress) {
        screen.reset();
        millis.set(time);
        bar.accept(progress);
        return screen.toString();
    }

    @Test
    void timeLeftComesFromThisRunsOwnPace() {
        shown(1, new Progress(Meter.RESUMING, 400, 600));
        assertThat(shown(20_000, new Progress("sampling", 500, 500)).strip())
                .isEqualTo("[###############---------------] 50% sampling, 0:01:40 left");
        assertThat(shown(20_001, new Progress("sampling", 501, 499))).isEmpty();
        assertThat(shown(20_002, new Progress("ended", 501, 0))).isNotEmpty().isBlank();
    }

    @Test
    void aShortRunShowsNothing() {
        assertThat(shown(5, new Progress("sampling", 1, 1)) + shown(9, new Progress("ended", 2, 0)))
                .isEmpty();
    }
}
