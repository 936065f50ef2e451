package io.credence.bench;

import static io.credence.distribution.Distributions.bernoulliLogit;
import static io.credence.distribution.Distributions.halfStudentT;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.poissonLog;

import io.credence.data.Table;
import io.credence.expr.Levels;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.model.Recipe;
import io.credence.posterior.MarginalSummary;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import io.credence.regression.Regression;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/** A formula beside the same model by hand: the least effective draws for each second from a table to a checked fit. */
public final class Formulas {
    private static final int ROWS = 5_000;
    private static final int GROUPS = 100;
    private static final int SEEDS = 21;
    private static final int WARMUP = 10;

    private Formulas() {}

    public static void main(String[] args) {
        Table table = table();
        compare(
                "linear",
                table,
                Regression.normal("y ~ x + z"),
                (m, data) -> m.likelihood(
                        "y", normal(line(m, data), m.prior("sigma", halfStudentT(3, 1))), data.outcome("y")));
        compare(
                "logistic",
                table,
                Regression.bernoulli("yes ~ x + z"),
                (m, data) -> m.likelihood("yes", bernoulliLogit(line(m, data)), data.outcome("yes")));
        compare(
                "mixed normal",
                table,
                Regression.normal("y ~ x + z + (1 | g)"),
                (m, data) -> m.likelihood(
                        "y",
                        normal(line(m, data).plus(groups(m, data)), m.prior("sigma", halfStudentT(3, 1))),
                        data.outcome("y")));
        compare(
                "mixed counts",
                table,
                Regression.poisson("count ~ x + z + (1 | g)"),
                (m, data) ->
                        m.likelihood("count", poissonLog(line(m, data).plus(groups(m, data))), data.outcome("count")));
    }

    private static Vec line(Model.Builder m, Table data) {
        Vec b = m.prior("b", normal(0, 2.5), 3);
        return b.at(1)
                .times(data.numbers("x"))
                .plus(b.at(2).times(data.numbers("z")))
                .plus(b.at(0));
    }

    private static Vec groups(Model.Builder m, Table data) {
        Levels g = data.levels("g");
        return m.prior("r", normal(0, m.prior("tau", halfStudentT(3, 1))), g).at(g);
    }

    private static Table table() {
        Rng rng = Rng.of(1);
        double[] x = normal(0, 1).sample(ROWS, 2);
        double[] z = normal(0, 1).sample(ROWS, 3);
        double[] effects = normal(0, 0.5).sample(GROUPS, 4);
        int[] g = IntStream.range(0, ROWS).map(row -> rng.nextInt(GROUPS)).toArray();
        double[] eta = IntStream.range(0, ROWS)
                .mapToDouble(row -> 0.5 + 0.4 * x[row] - 0.2 * z[row] + effects[g[row]])
                .toArray();
        return Table.empty()
                .with("x", x)
                .with("z", z)
                .with("g", g)
                .with(
                        "y",
                        Arrays.stream(eta)
                                .map(mean -> mean + rng.nextGaussian())
                                .toArray())
                .with(
                        "yes",
                        Arrays.stream(eta)
                                .map(odds -> rng.nextDouble() * (1 + Math.exp(-odds)) < 1 ? 1 : 0)
                                .toArray())
                .with(
                        "count",
                        Arrays.stream(eta)
                                .map(log -> rng.nextPoisson(Math.exp(log)))
                                .toArray());
    }

    /** The two take turns, and the first seeds only warm the JVM up. */
    private static void compare(String name, Table table, Recipe formula, Recipe byHand) {
        double[][] rates = new double[2][SEEDS];
        for (int seed = -WARMUP; seed < SEEDS; seed++) {
            rates[0][Math.max(0, seed)] = effectiveDrawsPerSecond(formula, table, seed);
            rates[1][Math.max(0, seed)] = effectiveDrawsPerSecond(byHand, table, seed);
        }
        double ofFormula = Stopwatch.median(rates[0]);
        double ofHand = Stopwatch.median(rates[1]);
        System.out.printf(
                Locale.ROOT,
                "%-14s formula %,9.0f  by hand %,9.0f  ratio %.2f%n",
                name,
                ofFormula,
                ofHand,
                ofFormula / ofHand);
    }

    private static double effectiveDrawsPerSecond(Recipe recipe, Table table, long seed) {
        double start = Timing.now();
        Posterior fit = Mcmc.auto().seed(seed).sample(recipe.model(table));
        double seconds = Timing.now() - start;
        return fit.summary().stream().mapToDouble(MarginalSummary::ess).min().orElseThrow() / seconds;
    }
}
