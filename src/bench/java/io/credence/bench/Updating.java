package io.credence.bench;

import io.credence.data.Table;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.model.Recipe;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import io.credence.regression.Regression;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A fresh fit beside one that starts from a fit to fewer rows, in CPU seconds on one thread, on simulated data. */
public final class Updating {
    private static final int SEEDS = 5;
    private static final Mcmc ENGINE = Mcmc.auto().threads(1);

    private Updating() {}

    /** @param args part of the name of the cases to run; by default, all */
    public static void main(String[] args) {
        String only = args.length == 0 ? "" : args[0];
        String predictors = " ~ x0 + x1 + x2 + x3 + x4";
        String seasons = " ~ trend(day) + season(day, 7) + season(day, 365.25)";
        if ("regression".contains(only)) {
            compare("normal regression", Regression.normal("y" + predictors), rows(101_000), 100_000);
            compare("logistic regression", Regression.bernoulli("won" + predictors), rows(20_200), 20_000);
        }
        if ("series".contains(only)) {
            compare("series", Regression.normal("y" + seasons), days(1097), 1096);
        }
    }

    private static void compare(String name, Recipe recipe, Table data, int before) {
        Posterior earlier = ENGINE.seed(0).sample(recipe.model(data.rows(0, before)));
        Model model = recipe.model(data);
        double[] fresh = new double[SEEDS];
        double[] updated = new double[SEEDS];
        for (int k = 0; k < SEEDS; k++) {
            fresh[k] = seconds(ENGINE.seed(k + 1), model);
            updated[k] = seconds(ENGINE.seed(k + 1).startingFrom(earlier), model);
        }
        System.out.printf(
                Locale.ROOT,
                "%s, from %,d rows to %,d: fresh %.3f s, updated %.3f s, %.1f times as quick%n",
                name,
                before,
                data.size(),
                Stopwatch.median(fresh),
                Stopwatch.median(updated),
                Stopwatch.median(fresh) / Stopwatch.median(updated));
    }

    private static double seconds(Mcmc engine, Model model) {
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        engine.sample(model);
        return (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1e9;
    }

    private static Table rows(int count) {
        Rng rng = Rng.of(1);
        Table table = Table.empty();
        double[] eta = new double[count];
        for (int j = 0; j < 5; j++) {
            double[] x = DoubleStream.generate(rng::nextGaussian).limit(count).toArray();
            Arrays.setAll(eta, i -> eta[i] + 0.3 * x[i]);
            table = table.with("x" + j, x);
        }
        return table.with(
                        "y",
                        Arrays.stream(eta)
                                .map(mean -> mean + rng.nextGaussian())
                                .toArray())
                .with(
                        "won",
                        Arrays.stream(eta)
                                .map(logit -> rng.nextDouble() * (1 + Math.exp(-logit)) < 1 ? 1 : 0)
                                .toArray());
    }

    private static Table days(int count) {
        Rng rng = Rng.of(1);
        double[] y = new double[count];
        double level = 5;
        for (int day = 0; day < count; day++) {
            level += 0.001 + 0.02 * rng.nextGaussian();
            y[day] = level
                    + (day % 7 > 4 ? 0.3 : 0)
                    + 0.2 * Math.sin(2 * Math.PI * day / 365.25)
                    + 0.1 * rng.nextGaussian();
        }
        return Table.empty().with("day", IntStream.range(0, count).toArray()).with("y", y);
    }
}
