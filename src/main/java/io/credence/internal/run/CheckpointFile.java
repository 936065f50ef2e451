package io.credence.internal.run;

import io.credence.internal.numeric.file.AtomicFile;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/** The bytes of a checkpoint, as the manual's page on long runs describes them. */
record CheckpointFile(Header header, ByteBuffer state) {
    /** Whose state follows, and how it is laid out. */
    record Header(String settings, String model, long seed, String layout) {}

    private static final byte[] MAGIC = "CREDCKPT".getBytes(StandardCharsets.US_ASCII);
    private static final int VERSION = 1;
    private static final Layout<Header> HEADER = new Layout<>(Header.class);

    /** A file is read in one piece. */
    private static final int LARGEST = Integer.MAX_VALUE - 16;

    static <T> void write(Path file, Header header, Layout<T> layout, T state) throws IOException {
        AtomicFile.write(file, stream -> {
            CheckedOutputStream checked = new CheckedOutputStream(stream, new CRC32());
            DataOutputStream out = new DataOutputStream(checked);
            out.write(MAGIC);
            out.writeInt(VERSION);
            HEADER.write(header, out);
            layout.write(state, out);
            out.writeInt((int) checked.getChecksum().getValue());
            if (out.size() > LARGEST) {
                throw new IOException("A checkpoint holds at most 2 GB. Store fewer draws or quantities.");
            }
        });
    }

    static CheckpointFile read(Path file) throws IOException {
        if (!Files.isRegularFile(file) || Files.size(file) > LARGEST || !hasMagic(file)) {
            throw refusal(file, "is not a checkpoint");
        }
        byte[] bytes = Files.readAllBytes(file);
        int end = bytes.length - Integer.BYTES;
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CRC32 checksum = new CRC32();
        checksum.update(bytes, 0, end);
        if (end < MAGIC.length + Integer.BYTES || in.getInt(end) != (int) checksum.getValue()) {
            throw refusal(file, "is damaged: its checksum does not match");
        }
        int version = in.limit(end).position(MAGIC.length).getInt();
        if (version != VERSION) {
            throw refusal(file, "has format version " + version + ", but this library reads version " + VERSION);
        }
        return new CheckpointFile(parse(file, () -> HEADER.read(in)), in);
    }

    static <T> T parse(Path file, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (IllegalArgumentException e) {
            throw damaged(file);
        }
    }

    static IllegalArgumentException damaged(Path file) {
        return refusal(file, "is damaged: its contents cannot be read");
    }

    static IllegalArgumentException refusal(Path file, String why) {
        return new IllegalArgumentException(
                file + " " + why + ". It was left as it is. To start afresh, delete it or name another file.");
    }

    private static boolean hasMagic(Path file) throws IOException {
        try (var in = Files.newInputStream(file)) {
            return Arrays.equals(in.readNBytes(MAGIC.length), MAGIC);
        }
    }
}
