package io.credence.bench;

import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One default run in a fresh JVM. Arguments: a model's name, and the file in which {@link McmcSpeed} left its data. */
public final class ColdRun {
    private ColdRun() {}

    public static void main(String[] args) throws IOException, ClassNotFoundException {
        try (var data =
                new ObjectInputStream(new java.io.BufferedInputStream(Files.newInputStream(Path.of(args[1]))))) {
            Model model = new PeerModels(args[0], (Map<?, ?>) data.readObject()).build();
            Mcmc.auto().seed(Long.parseLong(args[2])).sample(model);
        }
    }

    /** The median seconds of three such runs, from the command to its exit. */
    static double seconds(String name, Map<String, Object> data) throws IOException, InterruptedException {
        Path file = Files.createTempFile(name, ".data");
        try {
            try (var out = new java.io.ObjectOutputStream(Files.newOutputStream(file))) {
                out.writeObject(data);
            }
            double[] seconds = new double[3];
            for (int run = 0; run < seconds.length; run++) {
                long start = System.nanoTime();
                FreshJvm.run(List.of(), ColdRun.class, name, file.toString(), "" + (run + 1));
                seconds[run] = (System.nanoTime() - start) / 1e9;
            }
            return Stopwatch.median(seconds);
        } finally {
            Files.delete(file);
        }
    }
}
