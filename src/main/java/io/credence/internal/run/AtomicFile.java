package io.credence.internal.run;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Writes a file so that a reader sees the old one or the whole new one, even after a crash. */
public final class AtomicFile {
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private AtomicFile() {}

    public static void write(Path file, Content content) throws IOException {
        if (Files.isDirectory(file) || !Files.isDirectory(folder(file))) {
            throw new IOException(file + " cannot be written. Name a file in a folder that exists.");
        }
        // Not createTempFile, whose result only its owner may read.
        Path partial = file.resolveSibling(prefix(file) + UUID.randomUUID() + ".partial");
        try {
            // Not a channel, which an interrupt would close just as a cancelled run saves its work.
            try (FileOutputStream stream = new FileOutputStream(partial.toFile())) {
                OutputStream out = new BufferedOutputStream(stream, 1 << 16);
                content.writeTo(out);
                out.flush();
                stream.getFD().sync();
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    /** Deletes what killed writers of this file left behind. Nobody else may be writing it. */
    static void removeLeftovers(Path file) throws IOException {
        try (DirectoryStream<Path> leftovers = Files.newDirectoryStream(folder(file), prefix(file) + "*.partial")) {
            for (Path leftover : leftovers) {
                Files.deleteIfExists(leftover);
            }
        }
    }

    private static Path folder(Path file) {
        return file.toAbsolutePath().resolveSibling("");
    }

    /** Stands for the file's name, which may be too long to add to. */
    private static String prefix(Path file) {
        byte[] name = String.valueOf(file.getFileName()).getBytes(StandardCharsets.UTF_8);
        return "." + UUID.nameUUIDFromBytes(name) + ".";
    }
}
