package io.credence.bench;

import static io.credence.distribution.Distributions.*;

import io.credence.expr.Real;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.util.Locale;

/**
 * Checked fits a second of a beta–binomial to new data, from the builder to the posterior mean, as a service does them.
 */
public final class Refits {
    private static final Rng RNG = Rng.of(1);

    private Refits() {}

    public static void main(String[] args) {
        ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        double[] seconds = Stopwatch.secondsOf(
                () -> fit(Mcmc.auto()), () -> fit(Mcmc.auto().threads(1)));
        long loaded = classes.getTotalLoadedClassCount();
        for (int i = 0; i < 1000; i++) {
            fit(Mcmc.auto());
        }
        long more = classes.getTotalLoadedClassCount() - loaded;
        System.out.printf(
                Locale.ROOT,
                "%,.0f fits a second; %,.0f on one thread; %d classes loaded by 1,000 more%n",
                1 / seconds[0],
                1 / seconds[1],
                more);
    }

    private static void fit(Mcmc engine) {
        int trials = 1 + RNG.nextInt(200);
        var m = Model.builder();
        Real chance = m.prior("chance", beta(1 + RNG.nextInt(3), 2));
        engine.sample(m.likelihood("successes", binomial(trials, chance), RNG.nextInt(trials + 1))
                        .build())
                .get(chance)
                .mean();
    }
}
