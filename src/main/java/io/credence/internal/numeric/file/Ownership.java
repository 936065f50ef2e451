package io.credence.internal.numeric.file;

import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A file's owner, group and permissions, to be handed on to the file that replaces it.
 *
 * @param old null if there is no such file yet, or its file system is not POSIX
 */
record Ownership(@Nullable PosixFileAttributes old) {
    private interface Change {
        void make() throws IOException;
    }

    static Ownership of(Path file) throws IOException {
        try {
            return new Ownership(Files.readAttributes(file, PosixFileAttributes.class));
        } catch (NoSuchFileException | UnsupportedOperationException e) {
            return new Ownership(null);
        }
    }

    /** So that nobody opens the successor who could not have opened the old file. */
    void createPrivately(Path successor) throws IOException {
        if (old != null) {
            Files.createFile(
                    successor, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        }
    }

    /** As far as this user may. Where the group cannot be kept, its rights pass to no other. */
    void giveTo(Path successor) throws IOException {
        if (old == null) {
            return;
        }
        PosixFileAttributeView view = Files.getFileAttributeView(successor, PosixFileAttributeView.class);
        Set<PosixFilePermission> permissions = new HashSet<>(old.permissions());
        if (!attempt(() -> view.setGroup(old.group()))) {
            permissions.removeAll(Set.of(GROUP_READ, GROUP_WRITE, GROUP_EXECUTE));
        }
        attempt(() -> view.setPermissions(permissions));
        attempt(() -> view.setOwner(old.owner()));
    }

    private static boolean attempt(Change change) throws IOException {
        try {
            change.make();
            return true;
        } catch (FileSystemException e) {
            return false;
        }
    }
}
