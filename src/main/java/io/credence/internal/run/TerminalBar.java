package io.credence.internal.run;

import io.credence.posterior.Progress;
import java.io.Console;
import java.io.PrintStream;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** One line that redraws itself, and is wiped at the end. Not a library's bar, which every user would have to ship. */
final class TerminalBar implements Consumer<Progress> {
    private static final long REDRAW_NANOS = 200_000_000;
    private static final int CELLS = 30;
    private static final int WIDTH = 76;

    private final PrintStream out;
    private final LongSupplier clock;
    private final long started;
    private long drawn;
    private long restored;

    TerminalBar(PrintStream out, LongSupplier clock) {
        this.out = out;
        this.clock = clock;
        this.started = clock.getAsLong();
        this.drawn = started;
    }

    @SuppressWarnings("SystemConsoleNull") // It can be null on Java 17.
    static boolean hasTerminal() {
        Console console = System.console();
        try {
            // From Java 22, a redirected process may have a console too.
            return console != null
                    && (Runtime.version().feature() < 22
                            || (boolean) Console.class.getMethod("isTerminal").invoke(console));
        } catch (ReflectiveOperationException e) {
            return false;
        }
    }

    @Override
    public void accept(Progress progress) {
        long now = clock.getAsLong();
        if (progress.phase().equals(Meter.RESUMING)) {
            restored = progress.done();
        }
        if (progress.left() == 0) {
            if (drawn != started) {
                draw("");
            }
        } else if (now - drawn >= REDRAW_NANOS) {
            drawn = now;
            double share = progress.done() / ((double) progress.done() + progress.left());
            int full = (int) (CELLS * share);
            draw("[" + "#".repeat(full) + "-".repeat(CELLS - full) + "] " + (int) (100 * share) + "% "
                    + progress.phase() + timeLeft(progress, now));
        }
    }

    private String timeLeft(Progress progress, long now) {
        if (progress.done() <= restored) {
            return "";
        }
        long seconds = (long) Math.ceil((now - started) / 1e9 * progress.left() / (progress.done() - restored));
        return String.format(Locale.ROOT, ", %d:%02d:%02d left", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }

    private void draw(String line) {
        out.print("\r" + line + " ".repeat(Math.max(0, WIDTH - line.length())) + "\r");
        out.flush();
    }
}
