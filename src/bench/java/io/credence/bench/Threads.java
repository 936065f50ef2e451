package io.credence.bench;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.mat;

import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.Locale;

/**
 * One chain on large simulated models, on one thread and on more: two, or as many as the argument says. Each figure is
 * the best of three short runs, planning included, taken in turns.
 */
public final class Threads {
    private static final int ROWS = 200_000;

    private Threads() {}

    public static void main(String[] args) {
        int threads = args.length > 0 ? Integer.parseInt(args[0]) : 2;
        Mcmc chain = Mcmc.nuts().chains(1).unchecked().seed(1);
        time("logistic, 20 predictors", regression(), chain.warmup(30).draws(40), threads);
        // A start switches off the search for modes, whose pilot chains would keep every thread busy anyway.
        Model grouped = grouped();
        time(
                "logistic, 500 groups",
                grouped,
                chain.init(grouped.real("tau"), 1).warmup(40).draws(10),
                threads);
    }

    private static void time(String name, Model model, Mcmc chain, int threads) {
        double[] best = {Double.MAX_VALUE, Double.MAX_VALUE};
        double[][] draws = new double[2][];
        for (int run = 0; run < 6; run++) {
            long start = System.nanoTime();
            Posterior fit = chain.threads(run % 2 == 0 ? 1 : threads).sample(model);
            best[run % 2] = Math.min(best[run % 2], (System.nanoTime() - start) / 1e9);
            draws[run % 2] = fit.get("beta[0]").draws();
        }
        System.out.printf(
                Locale.ROOT,
                "%-24s %.2f s on one thread, %.2f s on %d: %.2f times as fast, %s draws%n",
                name,
                best[0],
                best[1],
                threads,
                best[0] / best[1],
                Arrays.equals(draws[0], draws[1]) ? "the same" : "OTHER");
    }

    private static double[][] predictors(int count) {
        double[][] x = new double[ROWS][count];
        Arrays.stream(x).forEach(Rng.of(1)::fillGaussian);
        return x;
    }

    private static Model regression() {
        var m = Model.builder();
        Vec beta = m.prior("beta", normal(0, 1), 20);
        return m.likelihood(
                        "y",
                        bernoulliLogit(mat(predictors(20)).dot(beta)),
                        bernoulli(0.5).sample(ROWS, 2))
                .build();
    }

    private static Model grouped() {
        int[] group = Rng.of(3).ints(ROWS, 0, 500).toArray();
        double[] truth = normal(0, 1).sample(500, 4);
        Rng rng = Rng.of(5);
        double[] y = Arrays.stream(group)
                .mapToDouble(g -> rng.nextDouble() * (1 + Math.exp(-truth[g])) < 1 ? 1 : 0)
                .toArray();
        var m = Model.builder();
        Vec beta = m.prior("beta", normal(0, 1), 3);
        Vec effect = m.prior("effect", normal(0, m.prior("tau", halfNormal(1))), 500);
        return m.likelihood("y", bernoulliLogit(mat(predictors(3)).dot(beta).plus(effect.at(group))), y)
                .build();
    }
}
