package io.credence.posterior;

import static io.credence.distribution.Distributions.normal;

import io.credence.data.Table;
import io.credence.expr.Levels;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Recipe;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** Five rows from each of four shops, under models whose posteriors have closed forms. */
public final class Shops {
    public static final double TAU = 2;
    public static final Table TABLE = table();

    /** A level for each shop around a common mean, with known scales. */
    public static final Recipe LEVELS = (m, data) -> {
        Levels shop = data.levels("shop");
        Vec base = m.prior("base", normal(m.prior("mu", normal(0, 10)), TAU), shop);
        m.likelihood("y", normal(base.at(shop), 1), data.outcome("y"));
    };

    /** A line through the origin of the standardised x, with a known scale. */
    public static final Recipe LINE = (m, data) -> m.likelihood(
            "y", normal(m.prior("slope", normal(0, 10)).times(data.standardised("x")), 1), data.outcome("y"));

    private Shops() {}

    private static Table table() {
        List<String> names = List.of("Graz", "Linz", "Wels", "Wien");
        double[] x = normal(10, 3).sample(20, 1);
        double[] y = normal(0, 1).sample(20, 2);
        Arrays.setAll(y, i -> y[i] + 2 * (i % 4) + 0.3 * (x[i] - 10));
        return Table.empty()
                .with(
                        "shop",
                        IntStream.range(0, 20).mapToObj(i -> names.get(i % 4)).toArray(String[]::new))
                .with("x", x)
                .with("y", y);
    }

    public static Posterior fit(Recipe recipe) {
        return fit(recipe, TABLE);
    }

    public static Posterior fit(Recipe recipe, Table table) {
        return Mcmc.auto().seed(1).sample(recipe.model(table));
    }

    public static Table shops(String... names) {
        return Table.empty().with("shop", names);
    }

    public static Table at(double... x) {
        return Table.empty().with("x", x);
    }

    /** The posterior variance of mu under {@link #LEVELS}. */
    public static double varianceOfMu() {
        return 1 / (0.01 + 4 / (TAU * TAU + 0.2));
    }

    public static double meanOfMu() {
        return varianceOfMu() * 4 * StatUtils.mean(TABLE.numbers("y")) / (TAU * TAU + 0.2);
    }

    /** The posterior variance of the slope under {@link #LINE}. */
    public static double varianceOfSlope() {
        return 1 / (0.01 + 19);
    }

    public static double meanOfSlope() {
        double[] x = TABLE.numbers("x");
        double[] y = TABLE.numbers("y");
        return varianceOfSlope()
                * IntStream.range(0, 20).mapToDouble(i -> score(x[i]) * y[i]).sum();
    }

    public static double score(double x) {
        double[] fitted = TABLE.numbers("x");
        return (x - StatUtils.mean(fitted)) / Math.sqrt(StatUtils.variance(fitted));
    }

    /** The draws of a weighted sum of quantities that line up. */
    public static Marginal total(List<Marginal> parts, double... weights) {
        double[][] total = new double[parts.get(0).chains().length][parts.get(0).chains()[0].length];
        for (int k = 0; k < parts.size(); k++) {
            double[][] chains = parts.get(k).chains();
            for (int chain = 0; chain < total.length; chain++) {
                for (int draw = 0; draw < total[chain].length; draw++) {
                    total[chain][draw] += (weights.length == 0 ? 1 : weights[k]) * chains[chain][draw];
                }
            }
        }
        return Marginal.of(total);
    }
}
