package io.credence.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Runs a benchmark's main class in a JVM of its own, on this one's terminal. */
final class FreshJvm {
    private FreshJvm() {}

    static void run(List<String> options, Class<?> main, String... arguments) throws IOException, InterruptedException {
        var java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString());
        java.command().addAll(options);
        java.command().addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        java.command().addAll(List.of(arguments));
        if (java.inheritIO().start().waitFor() != 0) {
            throw new IllegalStateException(main.getSimpleName() + " " + List.of(arguments) + " failed.");
        }
    }
}
