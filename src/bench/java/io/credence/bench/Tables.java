package io.credence.bench;

import static io.credence.distribution.Distributions.normal;

import io.credence.data.Table;
import io.credence.io.PosteriorFile;
import io.credence.mcmc.Mcmc;
import io.credence.model.Recipe;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import io.credence.regression.Regression;
import java.io.BufferedWriter;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** What it costs to read a large file, and to predict one row as a service would. */
public final class Tables {
    private static final int FILE_ROWS = 2_000_000;
    private static final int FITTED_ROWS = 2_000;
    private static final int SHOPS = 100;
    private static final int THREADS = 16;
    private static final int CALLS = 500;
    private static final String[] REGIONS = {"north", "east", "south", "west"};
    private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();

    private static final Recipe MIXED = Regression.poisson("units ~ price + region + (1 + price | shop)");

    private Tables() {}

    public static void main(String[] args) throws IOException, InterruptedException, ExecutionException {
        Path file = Files.createTempFile("sales", ".csv");
        try {
            write(file);
            Table fitted = timeReading(file).rows(0, FITTED_ROWS);
            PosteriorFile.save(
                    Mcmc.auto().chains(4).draws(1_000).unchecked().seed(1).sample(MIXED.model(fitted)), file);
            Posterior served = PosteriorFile.load(file, MIXED);
            timeServing("a known shop", served, call -> "shop " + call % SHOPS);
            timeServing("a new shop", served, call -> "new " + call);
        } finally {
            Files.delete(file);
        }
    }

    private static void write(Path file) throws IOException {
        Rng rng = Rng.of(1);
        double[] levels = normal(0, 0.5).sample(SHOPS, 1);
        try (BufferedWriter out = Files.newBufferedWriter(file)) {
            out.write("date,shop,region,price,temperature,units\n");
            for (int row = 0; row < FILE_ROWS; row++) {
                int shop = rng.nextInt(SHOPS);
                double price = (200 + rng.nextInt(300)) / 100.0;
                out.write(LocalDate.of(2020, 1, 1).plusDays(row / 1_000) + ",shop " + shop + ","
                        + REGIONS[rng.nextInt(4)] + ","
                        + price + "," + Math.round(12_000 + 8_000 * rng.nextGaussian()) / 1e3 + ","
                        + rng.nextPoisson(Math.exp(3 + levels[shop] - 0.3 * price)) + "\n");
            }
        }
    }

    private static Table timeReading(Path file) throws IOException {
        long before = heapInUse();
        double start = Timing.now();
        Table table = Table.read(file);
        double first = Timing.now() - start;
        long held = heapInUse() - before;
        double best = first;
        for (int run = 0; run < 3; run++) {
            start = Timing.now();
            Table.read(file);
            best = Math.min(best, Timing.now() - start);
        }
        System.out.printf(
                Locale.ROOT,
                "%,d rows, %d MB: %.2f s at first, %.2f s warm; %.1f MB held for %.1f MB of columns%n",
                table.size(),
                Files.size(file) / 1_000_000,
                first,
                best,
                held / 1e6,
                FILE_ROWS * 3.0 * (Double.BYTES + Integer.BYTES) / 1e6);
        return table;
    }

    private static void timeServing(String name, Posterior served, IntFunction<String> shop)
            throws InterruptedException, ExecutionException {
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        try {
            for (int round = 0; round < 4; round++) {
                int first = round * THREADS;
                List<Callable<Long>> callers = IntStream.range(first, first + THREADS)
                        .<Callable<Long>>mapToObj(caller -> () -> nanosOfCalls(served, caller, shop))
                        .toList();
                double nanos = 0;
                for (Future<Long> caller : pool.invokeAll(callers)) {
                    nanos += caller.get();
                }
                System.out.printf(
                        Locale.ROOT,
                        "%-12s %.3f ms of CPU a call; %.1f MB in use after %,d calls%n",
                        name,
                        nanos / 1e6 / THREADS / CALLS,
                        heapInUse() / 1e6,
                        (first + THREADS) * CALLS);
            }
        } finally {
            pool.shutdown();
        }
    }

    /** Each call makes its table, predicts, and takes an interval. */
    private static long nanosOfCalls(Posterior served, int caller, IntFunction<String> shop) {
        long start = CLOCK.getCurrentThreadCpuTime();
        for (int call = caller * CALLS; call < (caller + 1) * CALLS; call++) {
            Table row = Table.empty()
                    .with("shop", new String[] {shop.apply(call)})
                    .with("region", new String[] {REGIONS[call % 4]})
                    .with("price", new double[] {2 + call * 1e-5});
            served.on(row).predict("units").get(0).interval(0.9);
        }
        return CLOCK.getCurrentThreadCpuTime() - start;
    }

    private static long heapInUse() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
