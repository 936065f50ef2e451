package io.credence.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The benchmarks behind the page on performance, each in a JVM of its own. It takes about half an hour. */
public final class All {
    private All() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        run(McmcSpeed.class);
        run(AbcSpeed.class);
        run(Refits.class);
        run(Scale.class, "-Xmx1g");
        run(Gradients.class, "--add-modules=jdk.incubator.vector");
        run(Features.class);
    }

    private static void run(Class<?> benchmark, String... options) throws IOException, InterruptedException {
        System.out.printf("%n## %s%n%n", benchmark.getSimpleName());
        var java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString());
        java.command().addAll(List.of(options));
        java.command().addAll(List.of("-cp", System.getProperty("java.class.path"), benchmark.getName()));
        if (java.inheritIO().start().waitFor() != 0) {
            throw new IllegalStateException(benchmark.getSimpleName() + " failed");
        }
    }
}
