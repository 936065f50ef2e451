package io.credence.io;

import io.credence.internal.numeric.file.AtomicFile;
import io.credence.internal.numeric.memory.Heap;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.model.Model;
import io.credence.model.Recipe;
import io.credence.posterior.Posterior;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;

/**
 * Saves a posterior and loads it again, bit for bit, so that a service can query and predict from an earlier fit. The
 * format is versioned and checksummed, and holds only names and numbers: loading runs no code from the file.
 */
public final class PosteriorFile {
    private static final byte[] MAGIC = "CREDENCE".getBytes(StandardCharsets.US_ASCII);
    private static final int VERSION = 2;
    private static final int FRAME_BYTES = MAGIC.length + 4 * Integer.BYTES;
    /** A name in memory takes up to this many times its bytes in the file. */
    private static final int SWELLING = 25;

    private PosteriorFile() {}

    /**
     * Writes the draws, their names and the seed, replacing the file in one step. The particles of an ABC result
     * are saved too, the evidence of a tempered one, and what a recipe learnt.
     */
    public static void save(Posterior posterior, Path file) throws IOException {
        ByteArrayOutputStream contents = new ByteArrayOutputStream();
        Contents table = Contents.of(posterior);
        table.write(new DataOutputStream(contents));
        AtomicFile.write(file, stream -> {
            CheckedOutputStream checked = new CheckedOutputStream(stream, new CRC32());
            DataOutputStream out = new DataOutputStream(checked);
            out.write(MAGIC);
            out.writeInt(VERSION);
            out.writeInt(contents.size());
            contents.writeTo(out);
            out.writeInt((int) checked.getChecksum().getValue());
            TraceCodec.write(posterior, out);
            table.appendix().writeNumbers(posterior, out);
            out.writeInt((int) checked.getChecksum().getValue());
        });
    }

    /**
     * Reads a posterior of this model, whose handles then work on it. The model's data need not be the ones fitted,
     * unless you go on to {@link Posterior#loo}.
     *
     * @throws IOException if the file is damaged, of another kind or a later version, or too large for the heap
     * @throws IllegalArgumentException if the model's parameters differ from the saved ones in name, shape or labels
     */
    public static Posterior load(Path file, Model model) throws IOException {
        return read(file, (contents, in) -> {
            SavedMatching matching = new SavedMatching(contents, model, file);
            List<List<Trace>> traces = TraceCodec.read(in, contents);
            Function<Posterior, Posterior> finish = contents.appendix().readNumbers(contents, model, in);
            return () -> finish.apply(matching.posteriorOf(traces));
        });
    }

    /**
     * Reads a recipe's fit with what the recipe learnt, so no table is needed. The result has the saved draws by name,
     * and no rows: give it some with {@link Posterior#on}.
     *
     * @throws IOException if the file is damaged, of another kind or a later version, or too large for the heap
     * @throws IllegalArgumentException if no recipe made the file, or one with other terms did
     */
    public static Posterior load(Path file, Recipe recipe) throws IOException {
        return read(file, (contents, in) -> {
            RecipeSection section = contents.sections()
                    .recipe()
                    .orElseThrow(() -> new IllegalArgumentException(file + " was not made by a recipe, so it holds"
                            + " nothing that one learnt. Load it with its model, or fit"
                            + " recipe.model(table) and save that."));
            List<List<Trace>> traces = TraceCodec.read(in, contents);
            in.skipNBytes((long) (contents.appendix().numbers(contents.parameterElements()) * Double.BYTES));
            return () -> ServedPosterior.of(contents, traces, section, recipe, file);
        });
    }

    /** Reads the numbers that follow the contents. They are made into a posterior only once their checksum holds. */
    @FunctionalInterface
    private interface Body {
        Supplier<Posterior> read(Contents contents, DataInputStream in) throws IOException;
    }

    private static Posterior read(Path file, Body body) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new IOException(file + " is not a regular file. Name one that PosteriorFile.save wrote.");
        }
        // The size comes from the open channel, since a save may replace the file at any time.
        try (SeekableByteChannel channel = Files.newByteChannel(file)) {
            CheckedInputStream checked = new CheckedInputStream(
                    new BufferedInputStream(Channels.newInputStream(channel), 1 << 16), new CRC32());
            Supplier<Posterior> posterior =
                    body.read(readContents(checked, channel.size(), file), new DataInputStream(checked));
            requireChecksum(checked, file);
            return posterior.get();
        } catch (EOFException e) {
            throw damaged(file, "it ends too early");
        }
    }

    /**
     * The same, as the kind of result that was saved: {@code AbcPosterior.class} or {@code TemperedPosterior.class}.
     *
     * @throws IllegalArgumentException also if the file holds another kind
     */
    public static <T extends Posterior> T load(Path file, Model model, Class<T> kind) throws IOException {
        Posterior loaded = load(file, model);
        if (!kind.isInstance(loaded)) {
            throw new IllegalArgumentException(file + " holds a result of the type "
                    + loaded.getClass().getSimpleName() + ", not " + kind.getSimpleName() + ". Load it as that.");
        }
        return kind.cast(loaded);
    }

    private static Contents readContents(CheckedInputStream checked, long size, Path file) throws IOException {
        DataInputStream in = new DataInputStream(checked);
        if (!Arrays.equals(in.readNBytes(MAGIC.length), MAGIC)) {
            throw new IOException(file + " is not a saved posterior. For Stan CSV, use StanCsv.read.");
        }
        int version = in.readInt();
        if (version < 1 || version > VERSION) {
            throw new IOException(file + " has format version " + version + ", but this library reads versions 1 to "
                    + VERSION + ". Load it with the release that saved it, or a later one.");
        }
        int length = in.readInt();
        if (length < 0 || length > size - FRAME_BYTES) {
            throw damaged(file, "it ends too early");
        }
        Heap.requireFile(file, (double) length * SWELLING / Double.BYTES, 0);
        byte[] bytes = in.readNBytes(length);
        requireChecksum(checked, file);
        Contents contents;
        try {
            contents = Contents.read(new DataInputStream(new ByteArrayInputStream(bytes)), version);
        } catch (IOException | IllegalArgumentException e) {
            throw damaged(file, "its table of contents cannot be read");
        }
        double chains = (double) contents.elements() * contents.chains();
        double numbers = chains * contents.length() + contents.appendix().numbers(contents.parameterElements());
        if (!contents.isPossible() || numbers * Double.BYTES != (double) (size - FRAME_BYTES - length)) {
            throw damaged(file, "its size, " + size + " bytes, is not what its table of contents says");
        }
        Heap.requireFile(file, numbers, chains + contents.appendix().arrays());
        return contents;
    }

    private static void requireChecksum(CheckedInputStream in, Path file) throws IOException {
        int computed = (int) in.getChecksum().getValue();
        if (new DataInputStream(in).readInt() != computed) {
            throw damaged(file, "its checksum does not match");
        }
    }

    private static IOException damaged(Path file, String how) {
        return new IOException(file + " is damaged: " + how + ". Copy or save it again.");
    }
}
