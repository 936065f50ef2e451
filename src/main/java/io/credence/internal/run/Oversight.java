package io.credence.internal.run;

import io.credence.posterior.Progress;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a run that change none of its draws.
 *
 * @param listener makes each run's listener
 */
public record Oversight(
        @Nullable Path checkpoint,
        @Nullable Supplier<Consumer<Progress>> listener,
        @Nullable Cluster cluster) {
    public static final Oversight NONE = new Oversight(null, null, null);

    public Oversight savingTo(Path file) {
        return new Oversight(Objects.requireNonNull(file, "file"), listener, cluster);
    }

    public Oversight reportingTo(Consumer<Progress> consumer) {
        Objects.requireNonNull(consumer, "listener");
        return new Oversight(checkpoint, () -> consumer, cluster);
    }

    public Oversight showingBar() {
        return TerminalBar.hasTerminal()
                ? new Oversight(checkpoint, () -> new TerminalBar(System.err, System::nanoTime), cluster)
                : this;
    }

    public Oversight on(Cluster machines) {
        return new Oversight(checkpoint, listener, machines);
    }

    public Meter meter() {
        return new Meter(listener == null ? null : listener.get());
    }
}
