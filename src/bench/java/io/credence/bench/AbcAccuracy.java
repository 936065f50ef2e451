package io.credence.bench;

import io.credence.abc.Abc;
import io.credence.model.Model;
import io.credence.model.Summaries;
import io.credence.posterior.Posterior;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Runs {@code Abc.auto()} on the tasks of sbibm (Lueckmann et al. 2021), writes 10,000 draws for each observation under
 * target/sbibm, and scores them by a classifier two-sample test: 0.5 is exact, and 1 is worst. Arguments name the tasks
 * and budgets to run; by default, all.
 */
public final class AbcAccuracy {
    private static final List<String> TASKS = List.of(
            "two_moons",
            "gaussian_mixture",
            "gaussian_linear",
            "gaussian_linear_uniform",
            "lotka_volterra",
            "sir",
            "slcp");
    private static final List<String> BUDGETS = List.of("1000", "10000", "100000");
    private static final int OBSERVATIONS = 3;

    private AbcAccuracy() {}

    public static void main(String[] args) throws IOException {
        System.out.println("| Task | Simulations | C2ST | By observation | Seconds |\n|---|--:|--:|---|--:|");
        for (String task : chosen(TASKS, args)) {
            for (String budget : chosen(BUDGETS, args)) {
                double[] scores = new double[OBSERVATIONS];
                double seconds = 0;
                for (int i = 0; i < OBSERVATIONS; i++) {
                    String folder = "sbibm/" + task + "/" + (i + 1);
                    Path draws = Path.of("target", folder + "-" + budget + ".csv");
                    Model model = model(task, folder).build();
                    long start = System.nanoTime();
                    Posterior posterior = Abc.auto()
                            .simulations(Long.parseLong(budget))
                            .draws(10_000)
                            .seed(i + 1)
                            .sample(model);
                    seconds += (System.nanoTime() - start) / 1e9 / OBSERVATIONS;
                    write(posterior, draws);
                    String reference = PeerKit.SHARED
                            .resolve(folder)
                            .resolve("reference.csv.bz2")
                            .toString();
                    scores[i] = Double.parseDouble(PeerKit.lastLine("sbibm/c2st", reference, draws.toString()));
                }
                System.out.printf(
                        Locale.ROOT,
                        "| %s | %s | %.3f | %s | %.1f |%n",
                        task,
                        budget,
                        Summaries.mean().of(scores)[0],
                        Arrays.toString(scores),
                        seconds);
            }
        }
    }

    static Model.Builder model(String task, String folder) throws IOException {
        String row = Files.readAllLines(PeerKit.SHARED.resolve(folder).resolve("observation.csv"))
                .get(1);
        return SbibmTasks.of(
                task,
                Arrays.stream(row.split(",")).mapToDouble(Double::parseDouble).toArray());
    }

    static void write(Posterior posterior, Path file) throws IOException {
        List<double[]> columns = posterior.names().stream()
                .map(name -> posterior.get(name).draws())
                .toList();
        List<String> lines = new ArrayList<>(List.of(String.join(",", posterior.names())));
        IntStream.range(0, columns.get(0).length)
                .forEach(i -> lines.add(columns.stream()
                        .map(column -> Double.toString(column[i]))
                        .collect(Collectors.joining(","))));
        Files.createDirectories(file.getParent());
        Files.write(file, lines);
    }

    private static List<String> chosen(List<String> all, String[] args) {
        List<String> named = all.stream().filter(List.of(args)::contains).toList();
        return named.isEmpty() ? all : named;
    }
}
