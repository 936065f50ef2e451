package io.credence.bench;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.mcmc.Step;
import io.credence.model.Model;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The time of one gradient and of one Gibbs sweep, and the memory that each keeps, as models grow tenfold. Beside each
 * figure is its ratio to the row above. Run it with {@code -Xmx1g}. An argument is a regular expression that picks
 * rows.
 */
public final class Scale {
    private static final double SECONDS = 0.5;
    private static final int ROUNDS = 24;

    /** Memory includes the model and its data. */
    private record Cost(double setUpSeconds, double microseconds, double megabytes) {}

    private record Series(String name, int smallest, int largest, boolean swept, IntFunction<Model> model) {}

    private static final List<Series> ALL = List.of(
            new Series("Normal, by rows", 10_000, 10_000_000, true, Scale::normalModel),
            new Series("Logistic regression on 5 columns, by rows", 1_000, 1_000_000, true, n -> regression(n, 5)),
            new Series(
                    "Logistic regression on 1,000 rows, by parameters", 10, 10_000, false, n -> regression(1_000, n)),
            new Series("Normal hierarchy, by groups of 5", 100, 100_000, true, n -> hierarchy(n, false)),
            new Series("Logistic hierarchy, by groups of 5", 100, 100_000, true, n -> hierarchy(n, true)),
            new Series("Local level, by parameters", 100, 100_000, true, Scale::localLevel));

    private Scale() {}

    public static void main(String[] args) {
        System.out.println("| Model | Size | Gradient, microseconds | MB | Sweep, microseconds | MB | Setting up"
                + " Gibbs, s |\n|---|--:|--:|--:|--:|--:|--:|");
        Pattern chosen = Pattern.compile(args.length == 0 ? "" : args[0]);
        ALL.stream().filter(series -> chosen.matcher(series.name).find()).forEach(Scale::report);
    }

    private static void report(Series series) {
        Cost none = new Cost(Double.NaN, Double.NaN, Double.NaN);
        Cost[] before = {none, none};
        // The first size comes twice, and goes unreported while classes load and the JIT starts.
        for (int step = -1, size = series.smallest; size <= series.largest; size *= ++step == 0 ? 1 : 10) {
            int n = size;
            Cost gradient = gradient(() -> series.model.apply(n));
            Cost sweep = series.swept ? sweep(() -> series.model.apply(n), gradient.microseconds) : none;
            if (step >= 0) {
                System.out.printf(
                        Locale.ROOT,
                        "| %s | %,d | %s | %s | %s |%n",
                        series.name,
                        n,
                        cells(gradient, before[0]),
                        cells(sweep, before[1]),
                        cell(sweep.setUpSeconds, Double.NaN));
                before = new Cost[] {gradient, sweep};
            }
        }
    }

    private static String cells(Cost cost, Cost before) {
        return cell(cost.microseconds, before.microseconds) + " | " + cell(cost.megabytes, before.megabytes);
    }

    private static String cell(double value, double before) {
        String figure = Double.isNaN(value) ? "" : String.format(Locale.ROOT, "%,.2f", value);
        return before > 0 ? figure + String.format(Locale.ROOT, " (%.1f×)", value / before) : figure;
    }

    private static Cost gradient(Supplier<Model> source) {
        double empty = megabytesInUse();
        Model model = source.get();
        Slope slope = new Slope(model);
        double once = Timing.of(SECONDS, () -> slope).seconds();
        // Enough to hide the clock's own time. A thread's clock may not move at all in one short run.
        int repeats = (int) Math.ceil(1e-3 / Math.max(once, 1e-7));
        double seconds = Timing.of(
                        SECONDS, () -> () -> IntStream.range(0, repeats).forEach(i -> slope.run()))
                .seconds();
        double megabytes = megabytesInUse() - empty;
        Reference.reachabilityFence(model);
        Reference.reachabilityFence(slope);
        return new Cost(Double.NaN, 1e6 * seconds / repeats, megabytes);
    }

    /**
     * A step that moves nothing reads the clock between rounds of sweeps. Memory is read in the first sweep, and the
     * sweeps that are timed are warm-up, so that stored draws count in neither.
     */
    private static Cost sweep(Supplier<Model> source, double microsecondsInGradient) {
        int sweepsInRound = (int) Math.ceil(2_000 / microsecondsInGradient);
        double empty = megabytesInUse();
        Model model = source.get();
        double[] marks = new double[ROUNDS + 1];
        double[] megabytes = {0};
        int[] count = {0};
        Step clock = Step.of((state, rng) -> {
            int done = count[0]++;
            if (done % sweepsInRound == 0 && done / sweepsInRound <= ROUNDS) {
                marks[done / sweepsInRound] = Timing.now();
            }
            if (done == 0) {
                megabytes[0] = megabytesInUse() - empty;
            }
        });
        double start = Timing.now();
        Mcmc.gibbs()
                .step(clock)
                .seed(1)
                .chains(1)
                .warmup(ROUNDS * sweepsInRound)
                .draws(10)
                .keep(model.real("mu"))
                .unchecked()
                .sample(model);
        double round = IntStream.range(ROUNDS / 2, ROUNDS)
                .mapToDouble(k -> marks[k + 1] - marks[k])
                .min()
                .orElseThrow();
        return new Cost(marks[0] - start, 1e6 * round / sweepsInRound, megabytes[0]);
    }

    private static double megabytesInUse() {
        IntStream.range(0, 4).forEach(i -> System.gc()); // The serial collector compacts fully only every fourth time.
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                        .filter(pool -> pool.getType() == MemoryType.HEAP)
                        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                        .sum()
                / 1e6;
    }

    private static Model normalModel(int rows) {
        var m = Model.builder();
        return m.likelihood(
                        "y",
                        normal(m.prior("mu", normal(0, 10)), m.prior("sigma", halfCauchy(1))),
                        normal(3, 2).sample(rows, 1))
                .build();
    }

    private static Model regression(int rows, int columns) {
        double[] values = normal(0, 1 / Math.sqrt(columns)).sample(rows * columns, 1);
        double[][] x = new double[rows][];
        Arrays.setAll(x, row -> Arrays.copyOfRange(values, row * columns, (row + 1) * columns));
        var m = Model.builder();
        Vec eta = mat(x).dot(m.prior("beta", normal(0, 1), columns)).plus(m.prior("mu", normal(0, 1)));
        return m.likelihood("y", bernoulliLogit(eta), bernoulli(0.4).sample(rows, 2))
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

    private static Model localLevel(int steps) {
        double[] y = normal(0, 1).sample(steps, 1);
        Arrays.setAll(y, t -> y[t] + 3 * Math.sin(t / 10.0));
        var m = Model.builder();
        Vec level = m.prior(
                "level",
                randomWalk(normal(0, 5), normal(m.prior("mu", normal(0, 1)), m.prior("tau", halfCauchy(1))), steps));
        return m.likelihood("y", normal(level, m.prior("sigma", halfCauchy(1))), y)
                .build();
    }
}
