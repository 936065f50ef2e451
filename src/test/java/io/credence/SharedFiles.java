package io.credence;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Reference data kept outside the repository, in a folder named {@code shared} beside it. */
public final class SharedFiles {
    private SharedFiles() {}

    /** The path of a reference file; skips the calling test if the file is absent. */
    public static Path path(String name) {
        Path path = Path.of("..", "shared", name);
        assumeTrue(Files.exists(path), () -> "Reference data not found: " + path);
        return path;
    }
}
