package io.credence.mcmc;

import static io.credence.distribution.Distributions.bernoulli;
import static io.credence.distribution.Distributions.binomial;
import static io.credence.distribution.Distributions.gamma;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.poisson;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.bench.PeerModels;
import io.credence.data.Table;
import io.credence.expr.Vec;
import io.credence.model.Model;
import io.credence.regression.Regression;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import samples.SampleModels;

/** What {@code auto()} plans for each model. Where a change is meant, copy target/plans.txt over the table. */
class PlansTest {
    private static final Path TABLE = Path.of("src/test/resources/plans.txt");

    @Test
    void everyModelHasThePlanInTheTable() throws IOException {
        Map<String, Model> models = new TreeMap<>();
        benchmarks().forEach((name, data) -> models.put("benchmark " + name, new PeerModels(name, data).build()));
        SampleModels.byName().forEach((name, model) -> models.put("sample " + name, model));
        traps().forEach((name, model) -> models.put("trap " + name, model));

        List<String> rows = models.entrySet().stream()
                .map(one -> row(one.getKey(), one.getValue()))
                .toList();

        Files.write(Path.of("target/plans.txt"), rows);
        assertThat(rows).containsExactlyElementsOf(Files.readAllLines(TABLE));
    }

    private static String row(String name, Model model) {
        return Mcmc.auto().plan(model).parts().stream()
                .map(part -> String.join(", ", part.parameters()) + ": " + part.method())
                .collect(Collectors.joining(" | ", "%-32s".formatted(name), ""));
    }

    @Test
    void aPlanSaysWhatLostAndByHowMuch() {
        List<Plan.Alternative> lost =
                Mcmc.auto().plan(TrapsTest.noisyWalk(noise(2000))).alternatives();

        assertThat(lost)
                .isSortedAccordingTo(Comparator.comparingDouble(Plan.Alternative::relativeWork))
                .allMatch(one -> one.relativeWork() >= 1)
                .anyMatch(one -> one.toString()
                        .matches("step, noise, path: not NUTS, which would take about .* times the work"));
    }

    /** Made-up data of the real sizes, since a plan rests on structure and sizes. */
    private static Map<String, Map<String, Object>> benchmarks() {
        Map<String, Map<String, Object>> data = new HashMap<>();
        data.put(
                "eight_schools",
                Map.of("J", 8.0, "y", noise(8), "sigma", gamma(9, 1).sample(8, 1)));
        data.put("kidiq", Map.of("K", 3.0, "X", design(434, 3), "y", noise(434)));
        data.put("diamonds", Map.of("K", 24.0, "X", design(5000, 24), "y", noise(5000)));
        data.put(
                "radon", Map.of("J", 386.0, "county", groups(12_573, 386), "x", tosses(12_573, 1), "y", noise(12_573)));
        data.put("wells", Map.of("K", 4.0, "X", design(3020, 4), "y", tosses(3020, 1)));
        data.put("logistic_big", Map.of("K", 20.0, "X", design(100_000, 20), "y", tosses(100_000, 1)));
        data.put("gauss_mix", Map.of("y", noise(1000)));
        data.put("garch", Map.of("T", 200.0, "y", noise(200), "sigma1", 0.5));
        double[][] answers =
                IntStream.range(0, 20).mapToObj(item -> tosses(100, item)).toArray(double[][]::new);
        data.put("irt", Map.of("I", 20.0, "J", 100.0, "y", answers));
        double[] days =
                IntStream.range(0, 150).mapToDouble(i -> 7 * (i / 30) - 14).toArray();
        data.put("rats", Map.of("J", 30.0, "rat", groups(150, 30), "x", days, "y", noise(150)));
        data.put(
                "pumps",
                Map.of(
                        "N",
                        10.0,
                        "t",
                        gamma(2, 0.1).sample(10, 1),
                        "y",
                        poisson(7).sample(10, 1)));
        data.put("coal", Map.of("N", 112.0, "y", poisson(2).sample(112, 1)));
        return data;
    }

    private static Map<String, Model> traps() {
        Map<String, Model> traps = new HashMap<>();
        traps.put("funnel", TrapsTest.funnel());
        traps.put("banana", TrapsTest.banana());
        traps.put("ill-scaled normal", TrapsTest.illScaledNormal());
        traps.put("heavy tails", TrapsTest.heavyTails());
        traps.put("ridge", TrapsTest.ridge(normal(0, 100)));
        traps.put("separation", TrapsTest.separation(normal(0, 10)));
        traps.put("two modes", TrapsTest.twoModes(true));
        traps.put("two modes in Java", TrapsTest.twoModes(false));
        traps.put("exchangeable components", TrapsTest.exchangeableComponents());
        traps.put(
                "uncentred years",
                TrapsTest.line(
                        IntStream.rangeClosed(1990, 2020).asDoubleStream().toArray(), noise(31)));
        traps.put("spike and slab", TrapsTest.spikeAndSlab(design(60, 10), noise(60)));
        traps.put("noisy walk", TrapsTest.noisyWalk(noise(2000)));
        traps.put("thinned counts", LatentStructureTest.thinnedCounts());
        traps.put("counts without a ridge", LatentStructureTest.countsWithoutARidge());
        traps.put("counts beyond any tile", hugeCounts());
        traps.put("series with two modes", LatentStructureTest.seriesWithTwoModes());
        traps.put(
                "ordinal groups",
                Regression.ordinal("y ~ x + (1 | g)")
                        .model(Table.empty()
                                .with("y", binomial(4, 0.5).sample(1000, 1))
                                .with("x", noise(1000))
                                .with("g", groups(1000, 50))));
        traps.put("overdispersed counts", LatentStructureTest.overdispersedCounts());
        return traps;
    }

    private static Model hugeCounts() {
        var m = Model.builder();
        Vec counts = m.prior("n", poisson(m.prior("rate", gamma(2, 1e-5))), 2);
        return m.likelihood("y", normal(counts, m.prior("sd", gamma(20, 0.1))), new double[] {2e5, 2.01e5})
                .build();
    }

    private static double[] noise(int count) {
        return normal(0, 1).sample(count, 0);
    }

    private static double[] tosses(int count, long seed) {
        return bernoulli(0.5).sample(count, seed);
    }

    private static double[] groups(int rows, int count) {
        return IntStream.range(0, rows).mapToDouble(i -> 1 + i % count).toArray();
    }

    private static double[][] design(int rows, int columns) {
        double[] all = normal(0, 1).sample(rows * columns, 1);
        return IntStream.range(0, rows)
                .mapToObj(i -> Arrays.copyOfRange(all, i * columns, (i + 1) * columns))
                .toArray(double[][]::new);
    }
}
