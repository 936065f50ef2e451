package io.credence;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a test's main class in a JVM of its own. */
public final class Forks {
    private Forks() {}

    /** The command, with errors sent to its output. */
    public static ProcessBuilder of(List<String> options, Class<?> main, String... arguments) {
        var java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString());
        java.command().addAll(options);
        java.command().addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        java.command().addAll(List.of(arguments));
        return java.redirectErrorStream(true);
    }

    /** Fails with the command's output, which it keeps in this folder, unless it ends without an error. */
    public static void assertEndsWell(ProcessBuilder command, Path folder) throws IOException, InterruptedException {
        Path log = folder.resolve("log");
        Process process = command.redirectOutput(log.toFile()).start();
        try {
            assertTrue(process.waitFor(10, TimeUnit.MINUTES), "It hangs.");
            assertEquals(0, process.exitValue(), Files.readString(log));
        } finally {
            process.destroyForcibly();
        }
    }
}
