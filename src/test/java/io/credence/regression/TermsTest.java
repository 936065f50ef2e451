package io.credence.regression;

import static io.credence.distribution.Distributions.halfNormal;
import static io.credence.distribution.Distributions.normal;
import static io.credence.regression.Samples.column;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.data.Table;
import io.credence.mcmc.Mcmc;
import io.credence.model.Recipe;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import io.credence.testing.Calibration;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class TermsTest {
    private final Rng rng = Rng.of(5);

    private static Posterior fit(Recipe recipe, Table data) {
        return Mcmc.auto().seed(1).sample(recipe.model(data));
    }

    /** Given a draw, the sum of two rows of a new group is normal, with a variance that has the correlation in it. */
    @Test
    void aNewGroupHasTheSpreadOfItsCorrelatedEffects() {
        Table data = Samples.predictors(240, 30);
        double[] x = data.numbers("x");
        double[] base = column(30, group -> rng.nextGaussian());
        double[] slope = column(30, group -> -0.8 * base[group] + 0.4 * rng.nextGaussian());
        data = data.with(
                "y", column(240, row -> base[row / 8] + (1 + slope[row / 8]) * x[row] + 0.3 * rng.nextGaussian()));
        Posterior fit = fit(Regression.normal("y ~ x + (1 + x | g)"), data);
        assertThat(fit.get("cor_g[Intercept,x]").quantile(0.99)).isNegative();

        List<Marginal> rows = fit.on(
                        Table.empty().with("g", new String[] {"new", "new"}).with("x", new double[] {0.5, 2}))
                .predict("y");
        double[] first = rows.get(0).draws();
        double[] second = rows.get(1).draws();
        List<double[]> draws =
                List.of("b[Intercept]", "b[x]", "sd_g[Intercept]", "sd_g[x]", "cor_g[Intercept,x]", "sigma").stream()
                        .map(name -> fit.get(name).draws())
                        .toList();
        double[] standardised = column(first.length, i -> {
            double level = 2 * draws.get(2)[i];
            double tilt = 2.5 * draws.get(3)[i];
            double variance =
                    level * level + tilt * tilt + 2 * draws.get(4)[i] * level * tilt + 2 * Math.pow(draws.get(5)[i], 2);
            return (first[i] + second[i] - 2 * draws.get(0)[i] - 2.5 * draws.get(1)[i]) / Math.sqrt(variance);
        });
        assertThat(Marginal.of(new double[][] {standardised})).follows(normal(0, 1));
    }

    @Test
    void nestedAndIndependentGroupsHaveTheirNames() {
        Table data = Samples.predictors(24, 4).with("y", column(24, row -> rng.nextGaussian()));
        assertThat(Regression.normal("y ~ (x || g/a)").model(data).quantities().keySet())
                .containsExactly(
                        "b",
                        "sd_g[Intercept]",
                        "r_g",
                        "sd_g[x]",
                        "r_g_x",
                        "sd_g:a[Intercept]",
                        "r_g:a",
                        "sd_g:a[x]",
                        "r_g:a_x",
                        "sigma");
        assertThat(Regression.normal("y ~ (1 | g/a)").model(data).vec("r_g:a").length())
                .isEqualTo(12);
    }

    private Table waves(IntToDoubleFunction height) {
        return Table.empty()
                .with("x", column(300, row -> row / 30.0))
                .with("a", Samples.labels("a", 300, row -> row % 2))
                .with(
                        "y",
                        column(
                                300,
                                row -> height.applyAsDouble(row) * Math.sin(row / 15.0) + 0.1 * rng.nextGaussian()));
    }

    private static void assertFollowsSine(List<Marginal> rows, double[] x, double height) {
        for (int row = 0; row < x.length; row++) {
            assertThat(rows.get(row).mean()).isCloseTo(height * Math.sin(2 * x[row]), within(0.15));
            assertThat(rows.get(row).sd()).isBetween(0.08, 0.14);
        }
    }

    @Test
    void aSplineFollowsACurveOnRowsOfAnyRangeAndIsStraightBeyondIt() {
        Predictor level = Predictor.of("1");
        Recipe byHand = (m, data) -> m.likelihood(
                "y",
                normal(
                        m.track("curve", Terms.s(m, data, "x", 1)).plus(level.declare(m, data)),
                        m.prior("sigma", halfNormal(1))),
                data.outcome("y"));
        double[] x = {1.1, 2.3, 2.4, 4};
        Table table = waves(row -> 1);
        assertFollowsSine(
                fit(Regression.normal("y ~ s(x)"), table)
                        .on(Table.empty().with("x", x))
                        .predict("y"),
                x,
                1);
        Posterior fit = fit(byHand, table);
        assertFollowsSine(fit.on(Table.empty().with("x", x)).predict("y"), x, 1);

        Posterior beyond = fit.on(Table.empty().with("x", new double[] {10, 20, 30}));
        assertThat(beyond.get("curve[1]").mean())
                .isCloseTo(
                        (beyond.get("curve[0]").mean() + beyond.get("curve[2]").mean()) / 2, within(1e-6));
    }

    @Test
    void eachLabelCanHaveItsOwnCurve() {
        Posterior fit = fit(Regression.normal("y ~ a + s(x, by = a)"), waves(row -> row % 2 == 0 ? 1 : -1));
        double[] x = {2.3, 7};
        assertFollowsSine(
                fit.on(Table.empty().with("x", x).with("a", new String[] {"a0", "a0"}))
                        .predict("y"),
                x,
                1);
        assertFollowsSine(
                fit.on(Table.empty().with("x", x).with("a", new String[] {"a1", "a1"}))
                        .predict("y"),
                x,
                -1);
    }

    @Test
    void censoredTimesCountAsBounds() {
        double[] x = column(600, row -> rng.nextGaussian());
        double[] times = column(600, row -> Math.exp(1 + 0.5 * x[row] + rng.nextGaussian()));
        Table data = Table.empty()
                .with("x", x)
                .with("time", column(600, row -> Math.min(2, times[row])))
                .with("died", column(600, row -> times[row] < 2 ? 1 : 0));
        Posterior fit = fit(Regression.logNormal("time | event(died) ~ x"), data);
        for (String name : List.of("b[Intercept]", "sigma")) {
            assertThat(fit.get(name).mean())
                    .isCloseTo(1, within(4.5 * fit.get(name).sd()));
        }
        assertThat(fit.on(Table.empty().with("x", new double[] {0}))
                        .predict("time")
                        .get(0)
                        .quantile(0.5))
                .isGreaterThan(2);
    }

    @Test
    void anOutcomeMayBeTransformedAndHaveGaps() {
        Table data = Samples.predictors(40, 1)
                .with("y", column(40, row -> row == 3 ? Double.NaN : Math.exp(rng.nextGaussian())));
        Table row = Table.empty().with("x", new double[] {1});
        assertThat(fit(Regression.normal("log(y) ~ x"), data)
                        .on(row)
                        .predict("log(y)")
                        .get(0))
                .agreesWith(fit(Regression.logNormal("y ~ x"), data)
                        .on(row)
                        .predict("y")
                        .get(0)
                        .map(Math::log));
    }

    @Tag("thorough")
    @Test
    void groupsAndSplinesAreCalibrated() {
        Table data = Samples.predictors(30, 6).with("y", column(30, row -> row));
        Regression fixed = Regression.normal("y ~ s(z, k = 5) + x + (1 + x | g)")
                .prior("b", normal(0, 1))
                .prior("slope_s(z)", normal(0, 1));
        for (String scale : List.of("sigma", "sd_g", "sd_s(z)")) {
            fixed = fixed.prior(scale, halfNormal(1));
        }
        Calibration.of(fixed.model(data), Mcmc.auto().effectiveDraws(200))
                .simulations(100)
                .seed(1)
                .check();
    }
}
