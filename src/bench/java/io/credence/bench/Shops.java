package io.credence.bench;

import static io.credence.distribution.Distributions.*;

import io.credence.data.Table;
import io.credence.mcmc.Mcmc;
import io.credence.model.Recipe;
import io.credence.posterior.GroupFits;
import io.credence.random.Rng;
import io.credence.regression.Regression;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;

/** CPU time for the checked fit and summary of each of many simulated shops, with 52 rows each, on one thread. */
public final class Shops {
    private static final int WEEKS = 52;

    private Shops() {}

    public static void main(String[] args) {
        int shops = args.length > 0 ? Integer.parseInt(args[0]) : 1_000;
        time(
                "gamma-Poisson",
                shops,
                (m, data) -> m.likelihood("units", poisson(m.prior("rate", gamma(2, 0.1))), data.outcome("units")));
        time("normal regression", shops, Regression.normal("units ~ price"));
        time("Poisson regression", shops, Regression.poisson("units ~ price"));
    }

    private static void time(String name, int shops, Recipe recipe) {
        GroupFits fits = GroupFits.of(recipe, Mcmc.auto(), "shop").threads(1);
        fits.summaries(sales(shops / 2));
        Table sales = sales(shops);
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        Table answers = fits.summaries(sales);
        double millis = (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1e6;
        long failed =
                Arrays.stream(answers.texts("failure")).filter(Objects::nonNull).count();
        System.out.printf(
                Locale.ROOT, "%-20s %6.2f ms a shop; %d of %,d failed%n", name, millis / shops, failed, shops);
    }

    private static Table sales(int shops) {
        Rng rng = Rng.of(shops);
        double[] level = rng.doubles(shops, 1, 5).toArray();
        double[] price = rng.doubles((long) shops * WEEKS, 2, 4).toArray();
        return Table.empty()
                .with(
                        "shop",
                        IntStream.range(0, price.length).map(i -> i % shops).toArray())
                .with("price", price)
                .with(
                        "units",
                        IntStream.range(0, price.length)
                                .mapToDouble(i -> rng.nextPoisson(Math.exp(level[i % shops] - 0.4 * price[i])))
                                .toArray());
    }
}
