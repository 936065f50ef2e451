package io.credence.internal.run;

import io.credence.internal.numeric.file.AtomicFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps one run's state in a file. The clock decides when it is saved, and never what the run does. */
public final class Checkpoint<T> implements AutoCloseable {
    /**
     * What a file must agree with to be resumed.
     *
     * @param model its {@link Fingerprint}
     * @param seedIsGiven false if the seed is a fresh one, which gives way to the file's
     */
    public record Identity(String settings, String model, long seed, boolean seedIsGiven) {}

    private static final long LEAST_PAUSE_NANOS = 1_000_000_000;

    /** Saving takes at most one part in this many of a run's time. */
    private static final int PAUSE_PER_SAVE = 20;

    private final Path file;
    private final Layout<T> layout;
    private final CheckpointFile.Header header;
    private final boolean isFromEarlierRelease;
    private @Nullable T saved;
    private @Nullable Supplier<T> unsaved;
    private long due = System.nanoTime();

    private Checkpoint(Path file, Layout<T> layout, CheckpointFile.Header header, @Nullable T saved) {
        this.file = file;
        this.layout = layout;
        this.header = new CheckpointFile.Header(header.settings(), header.model(), header.seed(), layout.toString());
        this.isFromEarlierRelease = !header.equals(this.header);
        this.saved = saved;
    }

    /** Reads the file if there is one, and refuses it unless it is this run's. Writes nothing. */
    public static <T> Checkpoint<T> open(Path file, Layout<T> layout, Identity run) {
        if (!Files.exists(file)) {
            var header = new CheckpointFile.Header(run.settings, run.model, run.seed, layout.toString());
            return new Checkpoint<>(file, layout, header, null);
        }
        try {
            CheckpointFile found = CheckpointFile.read(file);
            Optional<String> mismatch = mismatch(found.header(), layout, run);
            if (mismatch.isPresent()) {
                throw CheckpointFile.refusal(file, mismatch.get());
            }
            T state = CheckpointFile.parse(
                    file,
                    () -> layout.read(found.state(), layout.parse(found.header().layout())));
            if (found.state().hasRemaining()) {
                throw CheckpointFile.damaged(file);
            }
            return new Checkpoint<>(file, layout, found.header(), state);
        } catch (IOException e) {
            throw new UncheckedIOException("The checkpoint " + file + " could not be read: " + e, e);
        }
    }

    private static Optional<String> mismatch(CheckpointFile.Header found, Layout<?> layout, Identity run) {
        if (!found.settings().equals(run.settings)) {
            return Optional.of("is from a run with other settings: " + found.settings() + ", not " + run.settings);
        }
        if (!found.model().equals(run.model)) {
            return Optional.of("is from another model, or other data");
        }
        if (run.seedIsGiven && found.seed() != run.seed) {
            return Optional.of("is from a run with the seed " + found.seed() + ", not " + run.seed);
        }
        return layout.canRead(found.layout())
                ? Optional.empty()
                : Optional.of("is from another release of this library");
    }

    public long seed() {
        return header.seed();
    }

    /** Whether the file was laid out otherwise, as a {@link Layout#growing} layout allows. */
    public boolean isFromEarlierRelease() {
        return isFromEarlierRelease;
    }

    /** The state that the file held, which is handed over once. */
    public Optional<T> takeSaved() {
        Optional<T> state = Optional.ofNullable(saved);
        saved = null;
        return state;
    }

    /** The error for a saved evaluation that came out otherwise when it was repeated. */
    public IllegalArgumentException notRepeatable() {
        return CheckpointFile.refusal(
                file,
                "holds results that this model does not repeat. One of its lambdas or inputs has changed, or uses"
                        + " randomness other than rng; or the library, JVM or processor is another");
    }

    /** The error for a state that could be read, but that no run can have been in. */
    public IllegalArgumentException damaged() {
        return CheckpointFile.damaged(file);
    }

    /** Notes that the state has changed, and saves it if a save is due. The first is due at once. */
    public synchronized void changed(Supplier<T> state) {
        unsaved = state;
        if (System.nanoTime() - due >= 0) {
            save();
        }
    }

    /** Saves what has changed, even if no save is due. */
    public synchronized void flush() {
        save();
    }

    /** Saves what has changed, whether the run ended, failed or was cancelled. */
    @Override
    public synchronized void close() {
        save();
    }

    private void save() {
        if (unsaved == null) {
            return;
        }
        long start = System.nanoTime();
        T state = unsaved.get();
        unsaved = null;
        try {
            CheckpointFile.write(file, header, layout, state);
            AtomicFile.removeLeftovers(file);
        } catch (IOException e) {
            throw new UncheckedIOException("The checkpoint " + file + " could not be saved: " + e, e);
        }
        long end = System.nanoTime();
        due = end + Math.max(LEAST_PAUSE_NANOS, PAUSE_PER_SAVE * (end - start));
    }
}
