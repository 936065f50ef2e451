package io.credence.bench;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.expr.Expr;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The CPU seconds of a default run that keeps only the scales, at sizes that double, to show any cliff in the planner.
 */
public final class Doubling {
    private record Case(Model model, List<Expr> scales) {}

    private Doubling() {}

    /** The arguments are the largest size, and then any of the models' names. */
    public static void main(String[] args) {
        int largest = args.length > 0 ? Integer.parseInt(args[0]) : 100_000;
        Map<String, IntFunction<Case>> models = new LinkedHashMap<>();
        models.put("trend", Doubling::trend);
        models.put("logistic", Doubling::logisticHierarchy);
        IntStream.of(1, 2, 5, 10, 20, 40)
                .forEach(count -> models.put("scales" + count, rows -> groupScales(rows, count)));
        models.forEach((name, ofSize) -> {
            if (args.length < 2 || List.of(args).contains(name)) {
                seconds(ofSize.apply(100));
                row(name, ofSize, largest);
            }
        });
    }

    private static void row(String name, IntFunction<Case> ofSize, int largest) {
        System.out.printf("%-9s", name);
        double before = Double.POSITIVE_INFINITY;
        double worst = 0;
        for (int size = 10; size < 2 * largest; size *= 2) {
            double taken = seconds(ofSize.apply(Math.min(size, largest)));
            System.out.printf(" %7.2f", taken);
            worst = Math.max(worst, taken / before);
            before = taken;
        }
        System.out.printf("   worst doubling %.1f×%n", worst);
    }

    private static double seconds(Case sized) {
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        long start = clock.getCurrentThreadCpuTime();
        Mcmc.auto().seed(1).threads(1).keep(sized.scales.toArray(Expr[]::new)).sample(sized.model);
        return (clock.getCurrentThreadCpuTime() - start) / 1e9;
    }

    private static Case trend(int length) {
        Random random = new Random(length);
        double[] y = new double[length];
        double level = 0;
        double slope = 0;
        for (int t = 0; t < length; t++) {
            y[t] = level + random.nextGaussian();
            level += slope + 0.3 * random.nextGaussian();
            slope += 0.02 * random.nextGaussian();
        }
        var m = Model.builder();
        Vec sd = m.prior("sd", halfNormal(1), 3);
        Vec slopes = m.prior("slope", randomWalk(normal(0, 1), normal(0, sd.at(0)), length - 1));
        Vec levels = m.prior("level", randomWalk(normal(0, 10), normal(slopes, sd.at(1)), length));
        return new Case(m.likelihood("y", normal(levels, sd.at(2)), y).build(), List.of(sd));
    }

    /** Five rows in each group. */
    private static Case logisticHierarchy(int groups) {
        Random random = new Random(groups);
        double[] effects = normal(0, 1).sample(groups, 1);
        double[] x = normal(0, 1).sample(5 * groups, 2);
        int[] group = IntStream.range(0, x.length).map(row -> row / 5).toArray();
        int[] y = IntStream.range(0, x.length)
                .map(row -> random.nextDouble() * (1 + Math.exp(0.5 - x[row] - effects[group[row]])) < 1 ? 1 : 0)
                .toArray();
        var m = Model.builder();
        Real sd = m.prior("sd", halfNormal(1));
        Vec base = m.prior("base", normal(m.prior("mean", normal(0, 2)), sd), groups);
        Vec logits = base.at(group).plus(m.prior("slope", normal(0, 2)).times(x));
        return new Case(m.likelihood("y", bernoulliLogit(logits), y).build(), List.of(sd));
    }

    /** Each grouping has eight levels. */
    private static Case groupScales(int rows, int count) {
        Random random = new Random(rows);
        double[] y = normal(3, 1).sample(rows, 1);
        var m = Model.builder();
        Vec mean = m.prior("mean", normal(0, 10))
                .times(DoubleStream.generate(() -> 1).limit(rows).toArray());
        List<Expr> scales = new ArrayList<>();
        for (int k = 0; k < count; k++) {
            int[] group = random.ints(rows, 0, 8).toArray();
            double[] effects = normal(0, 0.1 + 0.5 * random.nextDouble()).sample(8, k + 2);
            Arrays.setAll(y, row -> y[row] + effects[group[row]]);
            Real sd = m.prior("sd" + k, halfNormal(1));
            mean = mean.plus(m.prior("u" + k, normal(0, sd), 8).at(group));
            scales.add(sd);
        }
        return new Case(
                m.likelihood("y", normal(mean, m.prior("noise", halfNormal(1))), y)
                        .build(),
                scales);
    }
}
