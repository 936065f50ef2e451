package io.credence.bench;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.mcmc.Step;
import io.credence.model.Model;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/** The time of one Gibbs sweep as models grow, apart from the time to fold their data. Run it with {@code -Xmx512m}. */
public final class Scale {
    private Scale() {}

    public static void main(String[] args) {
        System.out.println("| Model | Size | Setting up, s | One sweep, microseconds |\n|---|--:|--:|--:|");
        for (int rows : new int[] {100, 10_000_000}) {
            report("Normal, unknown mean and sd", rows, normalModel(rows), 2_000_000);
        }
        for (int groups : new int[] {10_000, 100_000}) {
            report("Normal hierarchy, 5 rows a group", groups, hierarchy(groups, false), 30_000_000 / groups);
        }
        for (int groups : new int[] {10_000, 100_000}) {
            report("Logistic hierarchy, 5 rows a group", groups, hierarchy(groups, true), 1_000_000 / groups);
        }
    }

    private static Model normalModel(int rows) {
        var m = Model.builder();
        return m.likelihood(
                        "y",
                        normal(m.prior("mu", normal(0, 10)), m.prior("sigma", halfCauchy(1))),
                        normal(3, 2).sample(rows, 1))
                .build();
    }

    private static Model hierarchy(int groups, boolean logistic) {
        int[] group = IntStream.range(0, 5 * groups).map(row -> row % groups).toArray();
        double[] effects = normal(0, 1).sample(groups, 1);
        double[] y = normal(0, 1).sample(group.length, 2);
        Arrays.setAll(y, row -> logistic ? (y[row] + effects[group[row]] > 0 ? 1 : 0) : y[row] + effects[group[row]]);
        var m = Model.builder();
        Vec byRow = m.prior("theta", normal(m.prior("mu", normal(0, 10)), m.prior("tau", halfCauchy(1))), groups)
                .at(group);
        return m.likelihood("y", logistic ? bernoulliLogit(byRow) : normal(byRow, m.prior("sigma", halfCauchy(1))), y)
                .build();
    }

    /** A step that moves nothing reads the clock once in each sweep, so that setting up is kept apart. */
    private static void report(String name, int size, Model model, int sweeps) {
        double setUp = Double.POSITIVE_INFINITY;
        double sweep = Double.POSITIVE_INFINITY;
        for (int repeat = 0; repeat < 3; repeat++) {
            long[] marks = new long[3];
            int[] count = {0};
            Step clock = Step.of((state, rng) -> {
                int done = count[0]++;
                if (done % sweeps == 0) {
                    marks[done / sweeps] = System.nanoTime();
                }
            });
            long start = System.nanoTime();
            Mcmc.gibbs()
                    .step(clock)
                    .seed(1)
                    .chains(1)
                    .warmup(sweeps)
                    .draws(sweeps + 1)
                    .keep(model.real("mu"))
                    .unchecked()
                    .sample(model);
            setUp = Math.min(setUp, (marks[0] - start) / 1e9);
            sweep = Math.min(sweep, (marks[2] - marks[1]) / 1e3 / sweeps);
        }
        System.out.printf(Locale.ROOT, "| %s | %,d | %.3f | %,.2f |%n", name, size, setUp, sweep);
    }
}
