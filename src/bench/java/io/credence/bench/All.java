package io.credence.bench;

import java.io.IOException;
import java.util.List;

/** The benchmarks behind the page on performance, each in a JVM of its own. It takes about half an hour. */
public final class All {
    private All() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        run(McmcSpeed.class);
        run(AbcSpeed.class);
        run(Refits.class);
        run(Shops.class);
        run(Updating.class);
        run(Surface.class);
        run(Areas.class);
        run(Specialists.class);
        run(Tables.class);
        run(Formulas.class);
        run(Scale.class, "-Xmx1g");
        run(Doubling.class);
        run(Threads.class);
        run(Gradients.class, "--add-modules=jdk.incubator.vector");
        run(Features.class);
    }

    private static void run(Class<?> benchmark, String... options) throws IOException, InterruptedException {
        System.out.printf("%n## %s%n%n", benchmark.getSimpleName());
        FreshJvm.run(List.of(options), benchmark);
    }
}
