package io.credence.posterior;

import static io.credence.Refusals.assertRefused;
import static io.credence.distribution.Distributions.multivariateNormalCholesky;
import static io.credence.distribution.Distributions.normal;
import static io.credence.expr.Functions.concat;
import static io.credence.expr.Functions.mat;
import static io.credence.expr.Functions.real;
import static io.credence.expr.Functions.sum;
import static io.credence.expr.Functions.vec;
import static io.credence.posterior.Shops.LEVELS;
import static io.credence.posterior.Shops.LINE;
import static io.credence.posterior.Shops.TABLE;
import static io.credence.posterior.Shops.TAU;
import static io.credence.posterior.Shops.at;
import static io.credence.posterior.Shops.fit;
import static io.credence.posterior.Shops.meanOfMu;
import static io.credence.posterior.Shops.meanOfSlope;
import static io.credence.posterior.Shops.score;
import static io.credence.posterior.Shops.shops;
import static io.credence.posterior.Shops.total;
import static io.credence.posterior.Shops.varianceOfMu;
import static io.credence.posterior.Shops.varianceOfSlope;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.data.Table;
import io.credence.distribution.Distribution;
import io.credence.expr.Levels;
import io.credence.expr.Mat;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.model.Recipe;
import io.credence.montecarlo.MonteCarlo;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;

class OtherRowsTest {
    private static final Posterior BY_SHOP = fit(LEVELS);

    @Test
    void aNewGroupHasTheSpreadOfItsPopulation() {
        assertThat(BY_SHOP.on(shops("Steyr")).predict("y").get(0))
                .follows(normal(meanOfMu(), Math.sqrt(varianceOfMu() + TAU * TAU + 1)));
    }

    @Test
    void aKnownGroupKeepsItsDraws() {
        Posterior other = BY_SHOP.on(shops("Aachen", "Linz"));
        assertThat(other.get("base[Linz]").draws())
                .isEqualTo(BY_SHOP.get("base[Linz]").draws());
        assertThat(other.names()).contains("base[Aachen]");
    }

    @Test
    void aRowIsPredictedAlikeAloneAmongOthersAndInAnotherOrder() {
        Posterior fit = fit(LINE);
        double z = score(17);
        Distribution exact = normal(meanOfSlope() * z, Math.sqrt(varianceOfSlope() * z * z + 1));
        double[] many = normal(0, 5).sample(1_500, 3);
        many[700] = 17;
        assertThat(fit.on(at(17)).predict("y").get(0)).follows(exact);
        assertThat(fit.on(at(17, 2, 3)).predict("y").get(0)).follows(exact);
        assertThat(fit.on(at(3, 2, 17)).predict("y").get(2)).follows(exact);
        assertThat(fit.on(at(many)).predict("y").get(700)).follows(exact);
    }

    @Test
    void rowsOfOneNewGroupShareItsEffectAndNotTheirNoise() {
        assertThat(total(BY_SHOP.on(shops("Steyr", "Steyr", "Steyr")).predict("y")))
                .hasSd(Math.sqrt(9 * (varianceOfMu() + TAU * TAU) + 3));
        assertThat(total(BY_SHOP.on(shops("Steyr", "Enns", "Krems")).predict("y")))
                .hasSd(Math.sqrt(9 * varianceOfMu() + 3 * TAU * TAU + 3));
    }

    @Test
    void predictionsFromSeparateCallsAddUp() {
        List<Marginal> apart = Stream.of("Steyr", "Enns", "Krems")
                .map(shop -> BY_SHOP.on(shops(shop)).predict("y").get(0))
                .toList();
        assertThat(total(apart)).hasSd(Math.sqrt(9 * varianceOfMu() + 3 * TAU * TAU + 3));
    }

    @Test
    void outcomesChangeNoDraw() {
        Table rows = shops("Steyr", "Linz");
        assertThat(BY_SHOP.on(rows.with("y", new double[] {50, Double.NaN}))
                        .predict("y")
                        .get(0)
                        .draws())
                .isEqualTo(BY_SHOP.on(rows).predict("y").get(0).draws());
    }

    @Test
    void aNewRowOfCorrelatedEffectsHasTheirCovariance() {
        Mat factor = mat(new double[][] {{2, 0}, {0.6, 0.8}});
        Posterior fit = fit((m, data) -> {
            Levels shop = data.levels("shop");
            Mat u = m.prior("u", multivariateNormalCholesky(vec(0.0, 0.0), factor), shop)
                    .selectRows(shop);
            m.likelihood("y", normal(u.column(0).plus(u.column(1).times(data.numbers("x"))), 1), data.outcome("y"));
        });
        Posterior other = fit.on(shops("Steyr", "Linz").with("x", new double[] {3, 0}));
        assertThat(other.predict("y").get(0)).follows(normal(0, Math.sqrt(4 + 2 * 3 * 1.2 + 9 + 1)));
        assertThat(other.get("u[Linz,1]").draws())
                .isEqualTo(fit.get("u[Linz,1]").draws());
        assertThat(fit.model().toString()).contains("u[shop,0] + u[shop,1] * x");
    }

    @Test
    void aNewGroupInsideAKnownOneKeepsTheOuterEffect() {
        int[] till = IntStream.range(0, 20).map(i -> i / 10).toArray();
        Posterior fit = fit(
                (m, data) -> {
                    Levels shop = data.levels("shop");
                    Levels inner = data.levels("shop", "till");
                    Vec mean = m.prior("a", normal(0, 3), shop)
                            .at(shop)
                            .plus(m.prior("c", normal(0, 2), inner).at(inner));
                    m.likelihood("y", normal(mean, 1), data.outcome("y"));
                },
                TABLE.with("till", till));
        Posterior other = fit.on(shops("Wien", "Wien").with("till", new String[] {"7", "1.0"}));
        List<Marginal> y = other.predict("y");
        assertThat(total(List.of(y.get(0), fit.get("a[Wien]")), 1, -1)).follows(normal(0, Math.sqrt(5)));
        assertThat(total(List.of(y.get(1), fit.get("a[Wien]"), fit.get("c[Wien:1]")), 1, -1, -1))
                .follows(normal(0, 1));
    }

    @Test
    void aNewGroupIsDrawnAroundItsOwnPredictor() {
        Recipe recipe = (m, data) -> {
            Levels shop = data.levels("shop");
            double[] area = new double[shop.size()];
            IntStream.range(0, data.size()).forEach(row -> area[shop.codes()[row]] = data.numbers("area")[row]);
            m.likelihood("y", normal(m.prior("a", normal(vec(area), 2), shop).at(shop), 1), data.outcome("y"));
        };
        Posterior fit = fit(
                recipe,
                TABLE.with("area", IntStream.range(0, 20).map(i -> i % 4).toArray()));
        assertThat(fit.on(shops("Steyr").with("area", new int[] {30})).get("a[Steyr]"))
                .follows(normal(30, 2));
    }

    @Test
    void valuesOfEachRowAreDrawnAfreshEvenForAsManyRows() {
        Posterior fit = fit((m, data) ->
                m.likelihood("y", normal(m.prior("own", normal(0, 2), data.size()), 1), data.outcome("y")));
        assertThat(fit.on(TABLE).predict("y").get(3)).follows(normal(0, Math.sqrt(5)));
        assertThat(fit.on(TABLE.rows(0, 1)).predict("y").get(0)).follows(normal(0, Math.sqrt(5)));
    }

    @Test
    void aVectorThatHappensToBeAsLongAsTheTableIsKept() {
        Posterior fit = fit(
                (m, data) -> m.likelihood(
                        "y",
                        normal(m.prior("b", normal(0, 2), 3).at(1).times(data.numbers("x")), 1),
                        data.outcome("y")),
                TABLE.rows(0, 3));
        assertThat(fit.on(TABLE.rows(5, 8)).get("b[1]").draws())
                .isEqualTo(fit.get("b[1]").draws());
    }

    @Test
    void imputedValuesBelongToTheirTable() {
        double[] x = TABLE.numbers("x");
        x[0] = Double.NaN;
        Posterior fit = fit(
                (m, data) -> {
                    Vec whole = m.impute("x", normal(10, 3), data.outcome("x"));
                    m.likelihood("y", normal(whole.plus(m.prior("a", normal(0, 10))), 1), data.outcome("y"));
                },
                TABLE.with("x", x));
        List<Marginal> y = fit.on(at(Double.NaN, 4)).predict("y");
        assertThat(total(y, 1, -1)).follows(normal(6, Math.sqrt(11)));
    }

    @Test
    void whatWasLearntIsNotLearntAgain() {
        int[] calls = {0};
        Posterior fit = fit((m, data) -> {
            double top = data.learnt("top", table -> {
                calls[0]++;
                return new double[] {StatUtils.max(table.numbers("x"))};
            })[0];
            m.track("top", real(top));
            m.likelihood(
                    "y", normal(m.prior("b", normal(0, 9)).div(top).times(data.numbers("x")), 1), data.outcome("y"));
        });
        assertThat(fit.on(at(1)).get("top").quantile(0.5)).isEqualTo(StatUtils.max(TABLE.numbers("x")));
        assertThat(calls).containsExactly(1);
    }

    @Test
    void trackedQuantitiesAreThoseOfTheNewRows() {
        Posterior fit = fit((m, data) -> {
            Vec mean = m.prior("b", normal(0, 9)).times(vec(data.numbers("x")));
            m.track("total", sum(mean));
            m.likelihood("y", normal(mean, 1), data.outcome("y"));
        });
        assertThat(fit.on(at(1, 1)).get("total").draws())
                .isEqualTo(fit.get("b").map(b -> 2 * b).draws());
    }

    @Test
    void anUnseenCategoryListsTheKnownOnes() {
        Posterior ordered = fit(LEVELS, TABLE.ordered("shop", "Wien", "Wels", "Linz", "Graz"));
        assertRefused(() -> ordered.on(shops("Steyr")), "\"Steyr\"", "[\"Wien\", \"Wels\", \"Linz\", \"Graz\"]");

        Posterior byPosition = fit((m, data) -> {
            Levels shop = data.levels("shop");
            Vec effects = concat(real(0), m.prior("b", normal(0, 9), shop.size() - 1));
            m.likelihood("y", normal(effects.at(shop.codes()), 1), data.outcome("y"));
        });
        assertRefused(() -> byPosition.on(shops("Steyr")), "\"Steyr\"", "\"Graz\"", "a position is no label");
        assertThat(total(List.of(byPosition.on(shops("Wien")).predict("y").get(0), byPosition.get("b[2]")), 1, -1))
                .follows(normal(0, 1));
    }

    @Test
    void aSlipOfTypingIsNoNewGroup() {
        assertRefused(() -> BY_SHOP.on(shops("Graz", "linz")), "row 1", "\"linz\"", "\"Linz\"");
    }

    @Test
    void aParameterThatWasNotKeptIsAnError() {
        Model model = LEVELS.model(TABLE);
        Posterior kept = Mcmc.auto().keep(model.real("mu")).seed(1).sample(model);
        assertRefused(() -> kept.on(shops("Linz")), "no draws of base", "keep");
    }

    @Test
    void aMissingPredictorIsNamed() {
        assertRefused(() -> BY_SHOP.on(at(1)), "no column \"shop\"", "\"x\"");
    }

    @Test
    void onlyARecipeCanBeRunOnOtherRows() {
        Model.Builder m = Model.builder();
        m.prior("mu", normal(0, 1));
        assertRefused(() -> MonteCarlo.draws(10).sample(m.build()).on(TABLE), "not made by a recipe");
    }

    @Test
    void aModelPrintsItsColumnsByName() {
        assertThat(LEVELS.model(TABLE).toString()).contains("y[20] ~ normal(base[shop], 1)");
        assertThat(LINE.model(TABLE).toString()).contains("normal(slope * standardised(x), 1)");
    }
}
