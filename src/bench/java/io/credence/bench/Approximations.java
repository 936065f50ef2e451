package io.credence.bench;

import io.credence.approximate.Approximate;
import io.credence.data.Table;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.model.Recipe;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import io.credence.regression.Regression;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Approximate fits beside exact ones, as a Markdown table. Arguments: field models, specialists' cases, or a number of
 * simulated logistic rows in groups of 100, which get no exact fit. The errors include the exact fit's own, which are
 * up to about 0.02 sd for each quantity.
 */
public final class Approximations {
    private static final int REFERENCE_DRAWS = 2500;

    private Approximations() {}

    public static void main(String[] args) throws IOException {
        System.out.println("| Model | Seconds | Outcome | Worst mean, sds | Worst sd |\n|---|--:|---|--:|--:|");
        for (String name : args.length > 0 ? List.of(args) : FieldModels.ALL.keySet()) {
            boolean simulated = Character.isDigit(name.charAt(0));
            Model model = simulated ? logistic(Integer.parseInt(name)) : named(name);
            long start = System.nanoTime();
            Optional<Posterior> fit = approximate(model);
            double seconds = (System.nanoTime() - start) / 1e9;
            String outcome = fit.map(
                            one -> one.plan().orElseThrow().contains("exact sweeps") ? "approximated" : "exact")
                    .orElse("refused");
            String errors = simulated || !outcome.equals("approximated")
                    ? "|"
                    : errors(
                            fit.orElseThrow(),
                            Mcmc.auto().seed(2).effectiveDraws(REFERENCE_DRAWS).sample(model));
            System.out.printf(Locale.ROOT, "| %s | %.1f | %s | %s |%n", name, seconds, outcome, errors);
        }
    }

    private static Optional<Posterior> approximate(Model model) {
        try {
            return Optional.of(Approximate.auto().seed(1).threads(1).sample(model));
        } catch (ConvergenceException e) {
            return Optional.empty();
        }
    }

    private static Model named(String name) throws IOException {
        Recipe recipe = Specialists.CASES.get(name);
        return recipe == null
                ? FieldModels.build(name, PeerKit.data(name))
                : recipe.model(Table.read(Path.of(
                        PeerKit.json("peers/specialist", name).get("csv").asText())));
    }

    private static Model logistic(int rows) {
        Rng rng = Rng.of(1);
        double[] effects = new double[rows / 100];
        double[] x = new double[rows];
        double[] w = new double[rows];
        Stream.of(effects, x, w).forEach(rng::fillGaussian);
        int[] g = IntStream.range(0, rows).map(i -> rng.nextInt(effects.length)).toArray();
        int[] y = IntStream.range(0, rows)
                .map(i -> rng.nextDouble() * (1 + Math.exp(1 - 0.5 * x[i] + 0.3 * w[i] - 0.7 * effects[g[i]])) < 1
                        ? 1
                        : 0)
                .toArray();
        return Regression.bernoulli("y ~ x + w + (1 | g)")
                .model(Table.empty().with("y", y).with("x", x).with("w", w).with("g", g));
    }

    private static String errors(Posterior fit, Posterior exact) {
        return String.format(
                Locale.ROOT,
                "%.3f | %.1f%%",
                worst(fit, exact, (ours, right) -> (ours.mean() - right.mean()) / right.sd()),
                100 * worst(fit, exact, (ours, right) -> ours.sd() / right.sd() - 1));
    }

    /** A vector of more than ten values counts once, in root mean square. */
    private static double worst(Posterior fit, Posterior exact, BiFunction<Marginal, Marginal, Double> error) {
        Map<String, List<Double>> squares = new LinkedHashMap<>();
        for (String name : fit.names()) {
            Marginal right = exact.get(name).unchecked();
            if (right.sd() > 0) {
                squares.computeIfAbsent(name.replaceAll("\\[.*", ""), key -> new ArrayList<>())
                        .add(Math.pow(error.apply(fit.get(name).unchecked(), right), 2));
            }
        }
        return squares.values().stream()
                .map(each -> each.stream().mapToDouble(square -> square).summaryStatistics())
                .mapToDouble(each -> Math.sqrt(each.getCount() > 10 ? each.getAverage() : each.getMax()))
                .max()
                .orElseThrow();
    }
}
