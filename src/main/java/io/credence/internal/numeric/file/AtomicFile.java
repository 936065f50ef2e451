package io.credence.internal.numeric.file;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Writes a file so that a reader sees the old one or the whole new one, even after a crash. As with a plain write,
 * links are followed and a file keeps its permissions.
 */
public final class AtomicFile {
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    @FunctionalInterface
    interface Mover {
        void move(Path from, Path to) throws IOException;
    }

    /** Linux's own limit. */
    private static final int MOST_LINKS = 40;

    /** Windows refuses to replace a file while a reader or a virus scanner has it open. The pauses add up to 5 s. */
    private static final int MOST_MOVES = 10;

    private static final long FIRST_PAUSE_MILLIS = 10;

    private AtomicFile() {}

    public static void write(Path file, Content content) throws IOException {
        write(file, content, AtomicFile::replace);
    }

    static void write(Path file, Content content, Mover mover) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file)) {
            // A pipe or a device is there to be written to, and must not be replaced.
            try (OutputStream stream = Files.newOutputStream(file)) {
                fill(stream, content);
            }
            return;
        }
        Path target = followLinks(file);
        if (Files.isDirectory(target) || !Files.isDirectory(folder(target))) {
            throw new IOException(file + " cannot be written. Name a file in a folder that exists.");
        }
        Path partial = target.resolveSibling(prefix(target) + UUID.randomUUID() + ".partial");
        try {
            Ownership ownership = Ownership.of(target);
            ownership.createPrivately(partial);
            writeDurably(partial, content);
            ownership.giveTo(partial);
            movePatiently(partial, target, mover);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    /** Deletes what killed writers of this file left behind. Nobody else may be writing it. */
    public static void removeLeftovers(Path file) throws IOException {
        Path target = followLinks(file);
        try (DirectoryStream<Path> leftovers = Files.newDirectoryStream(folder(target), prefix(target) + "*.partial")) {
            for (Path leftover : leftovers) {
                Files.deleteIfExists(leftover);
            }
        }
    }

    /** Not {@code toRealPath}, since the file at the end may not exist yet. */
    private static Path followLinks(Path file) throws IOException {
        Path target = file;
        for (int links = 0; Files.isSymbolicLink(target); links++) {
            if (links == MOST_LINKS) {
                throw new IOException(file + " cannot be written: its links lead in a circle.");
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }

    private static void writeDurably(Path file, Content content) throws IOException {
        // Not a channel, which an interrupt would close just as a cancelled run saves its work.
        try (OutputStream stream = file.getFileSystem() == FileSystems.getDefault()
                ? new FileOutputStream(file.toFile())
                : Files.newOutputStream(file)) {
            fill(stream, content);
            if (stream instanceof FileOutputStream onDisk) {
                onDisk.getFD().sync();
            }
        }
    }

    private static void fill(OutputStream stream, Content content) throws IOException {
        OutputStream out = new BufferedOutputStream(stream, 1 << 16);
        content.writeTo(out);
        out.flush();
    }

    private static void movePatiently(Path from, Path to, Mover mover) throws IOException {
        for (int failures = 0; ; failures++) {
            try {
                mover.move(from, to);
                return;
            } catch (FileSystemException e) {
                if (failures + 1 == MOST_MOVES) {
                    throw e;
                }
                pause(FIRST_PAUSE_MILLIS << failures);
            }
        }
    }

    private static void replace(Path from, Path to) throws IOException {
        try {
            Files.move(from, to, ATOMIC_MOVE, REPLACE_EXISTING);
        } catch (AtomicMoveNotSupportedException e) {
            Files.move(from, to, REPLACE_EXISTING);
        }
    }

    /** Waits even on the interrupted thread of a cancelled run, whose flag is kept. */
    private static void pause(long millis) {
        boolean interrupted = false;
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        for (long left = end - System.nanoTime(); left > 0; left = end - System.nanoTime()) {
            interrupted |= Thread.interrupted();
            LockSupport.parkNanos(left);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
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
