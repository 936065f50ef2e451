package io.credence.posterior;

import static io.credence.Refusals.assertRefused;
import static io.credence.distribution.Distributions.multivariateNormal;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.randomWalk;
import static io.credence.expr.Functions.cholesky;
import static io.credence.expr.Functions.mat;
import static io.credence.expr.Functions.mean;
import static io.credence.expr.Functions.real;
import static io.credence.expr.Functions.scan;
import static io.credence.expr.Functions.solve;
import static io.credence.expr.Functions.square;
import static io.credence.expr.Functions.vec;
import static io.credence.posterior.Shops.TABLE;
import static io.credence.posterior.Shops.at;
import static io.credence.posterior.Shops.fit;
import static io.credence.posterior.Shops.shops;
import static io.credence.posterior.Shops.total;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.data.Table;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Levels;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.language.distribution.Extensible;
import io.credence.model.Recipe;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.ranking.NaturalRanking;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Recipes whose rows read other rows: each is predicted rightly, or refused. */
class TiedRowsTest {
    private static Recipe regressedOn(UnaryOperator<double[]> byHand) {
        return (m, data) -> m.likelihood(
                "y", normal(m.prior("b", normal(0, 5)).times(byHand.apply(data.numbers("x"))), 1), data.outcome("y"));
    }

    private static double[] less(double[] x, double statistic) {
        return Arrays.stream(x).map(value -> value - statistic).toArray();
    }

    private static double[] lagged(double[] x) {
        return IntStream.range(0, x.length)
                .mapToDouble(i -> i == 0 ? 0 : x[i - 1])
                .toArray();
    }

    static Stream<UnaryOperator<double[]>> statistics() {
        return Stream.of(
                x -> less(x, StatUtils.mean(x)),
                x -> less(x, StatUtils.max(x)),
                x -> less(x, x.length),
                StatUtils::normalize,
                x -> new NaturalRanking().rank(x));
    }

    @ParameterizedTest
    @MethodSource("statistics")
    void aStatisticByHandIsRefusedEvenAfterTheFittedRows(UnaryOperator<double[]> statistic) {
        Posterior fit = fit(regressedOn(statistic));
        assertRefused(() -> fit.on(at(1, 50)), "data.learnt");
        assertRefused(() -> fit.on(TABLE.append(at(1, 50))), "data.learnt");
    }

    @Test
    void aMinimumThatMostRowsShareIsFound() {
        double[] x = IntStream.range(0, 200)
                .mapToDouble(i -> i % 20 == 0 ? 2025 : 2024)
                .toArray();
        Posterior fit = fit(
                regressedOn(years -> less(years, StatUtils.min(years))),
                at(x).with("y", normal(0, 1).sample(200, 1)));
        assertRefused(() -> fit.on(at(2026)), "data.learnt");
    }

    @Test
    void aMinimumIsFoundWhereMostOutcomesAreGaps() {
        double[] x = IntStream.range(0, 200).mapToDouble(i -> i % 2).toArray();
        double[] y = IntStream.range(0, 200)
                .mapToDouble(i -> i < 20 ? x[i] : Double.NaN)
                .toArray();
        Posterior fit = fit(regressedOn(all -> less(all, StatUtils.min(all))), at(x).with("y", y));
        assertRefused(() -> fit.on(at(2)), "data.learnt");
    }

    @Test
    void aLagTakesTheFittedRowsFirst() {
        Posterior fit = fit(regressedOn(TiedRowsTest::lagged));
        assertRefused(() -> fit.on(at(1, 2)), "give the fitted rows first");
        Marginal next = fit.on(TABLE.append(at(1, 2))).predict("y").get(20);
        assertThat(total(List.of(next, fit.get("b")), 1, -TABLE.numbers("x")[19]))
                .follows(normal(0, 1));
    }

    @Test
    void aLagGoesOnFromFittedRowsWithGaps() {
        double[] y = TABLE.numbers("y");
        y[3] = Double.NaN;
        Table gappy = TABLE.with("y", y);
        Posterior fit = fit(regressedOn(TiedRowsTest::lagged), gappy);
        Posterior later = fit.on(gappy.append(at(1, 2)));
        assertThat(later.get("y[3]").draws()).isEqualTo(fit.get("y[3]").draws());
        assertThat(total(List.of(later.get("y[20]"), fit.get("b")), 1, -TABLE.numbers("x")[19]))
                .follows(normal(0, 1));
    }

    @Test
    void aLagThatTouchesOneRowInThousandsIsFound() {
        double[] x = new double[3_000];
        x[1_234] = 1;
        Posterior fit = fit(
                regressedOn(TiedRowsTest::lagged), at(x).with("y", normal(0, 1).sample(x.length, 1)));
        assertRefused(() -> fit.on(at(1, 0)), "give the fitted rows first");
    }

    @Test
    void aScanGoesOnFromTheFittedStates() {
        Posterior fit = fit((m, data) -> {
            Vec shocks = m.prior("shock", normal(0, 2), data.size());
            Vec level = m.track("level", scan(real(0), shocks, (last, shock) -> last.times(0.5)
                    .plus(shock)));
            m.likelihood("y", normal(level, 1), data.outcome("y"));
        });
        assertRefused(() -> fit.on(at(1, 2)), "give the fitted rows first");
        Marginal second = fit.on(TABLE.append(at(1, 2))).predict("y").get(21);
        assertThat(total(List.of(second, fit.get("level[19]")), 1, -0.25)).follows(normal(0, Math.sqrt(1 + 4 + 1)));
    }

    @Test
    void aRandomWalkGoesOnFromItsLastValue() {
        Posterior fit = fit((m, data) -> m.likelihood(
                "y",
                normal(m.prior("level", randomWalk(normal(0, 5), normal(0, 2), data.size())), 1),
                data.outcome("y")));
        assertRefused(() -> fit.on(TABLE.rows(0, 19)), "give the fitted rows first");
        Marginal third = fit.on(TABLE.append(at(1, 2, 3))).predict("y").get(22);
        assertThat(total(List.of(third, fit.get("level[19]")), 1, -1)).follows(normal(0, Math.sqrt(3 * 4 + 1)));
    }

    @Test
    void groupsThatAreReadTogetherTakeNoNewOne() {
        Posterior fit = fit((m, data) -> {
            Levels shop = data.levels("shop");
            Vec raw = m.prior("raw", normal(0, 3), shop);
            Vec centred = m.track("centred", raw.minus(mean(raw)));
            m.likelihood("y", normal(centred.at(shop), 1), data.outcome("y"));
        });
        assertThat(total(List.of(fit.on(shops("Wien")).predict("y").get(0), fit.get("centred[Wien]")), 1, -1))
                .follows(normal(0, 1));
        assertRefused(() -> fit.on(shops("Steyr")), "\"Steyr\"", "reads the groups together");
    }

    @Test
    void aRecipeThatLooksItsGroupsUpTakesANewOne() {
        Map<String, Double> areas = Map.of("Graz", 1.0, "Linz", 2.0, "Wels", 3.0, "Wien", 4.0, "Steyr", 30.0);
        Posterior fit = fit((m, data) -> {
            Levels shop = data.levels("shop");
            Vec area = vec(shop.labels().stream().mapToDouble(areas::get).toArray());
            m.likelihood("y", normal(m.prior("a", normal(area, 2), shop).at(shop), 1), data.outcome("y"));
        });
        assertThat(fit.on(shops("Steyr")).get("a[Steyr]")).follows(normal(30, 2));
    }

    @Test
    void aPopulationComputedByHandTakesNoNewGroup() {
        Posterior fit = fit((m, data) -> {
            Levels shop = data.levels("shop");
            Vec a = m.prior("a", normal(StatUtils.mean(data.numbers("x")), 2), shop);
            m.likelihood("y", normal(a.at(shop), 1), data.outcome("y"));
        });
        assertRefused(() -> fit.on(shops("Steyr").with("x", new double[] {1})), "prior of a", "data.learnt");
    }

    @Test
    void nothingIsDrawnFromAFactor() {
        Posterior fit = fit((m, data) -> {
            Levels shop = data.levels("shop");
            Vec a = m.prior("a", normal(0, 9), shop);
            m.factor("shrink", square(a).neg()).likelihood("y", normal(a.at(shop), 1), data.outcome("y"));
        });
        assertRefused(() -> fit.on(shops("Steyr")), "the factor shrink");
    }

    @Test
    void aRecipeThatReadsAnotherTableIsRefused() {
        Posterior fit = fit((m, data) -> m.likelihood("y", normal(m.prior("mu", normal(0, 9)), 1), TABLE.numbers("y")));
        assertRefused(() -> fit.on(at(1)), "read no cell");
    }

    /** A Brownian motion from 0 at time 0, whose labels are its times. */
    private record Motion(Levels labels) implements Extensible {
        private static Mat covariance(List<String> rows, List<String> columns) {
            return mat(rows.stream()
                    .map(s -> columns.stream()
                            .mapToDouble(t -> Math.min(Double.parseDouble(s), Double.parseDouble(t)))
                            .toArray())
                    .toArray(double[][]::new));
        }

        @Override
        public int length() {
            return labels.size();
        }

        @Override
        public Support support() {
            return Support.real();
        }

        @Override
        public Real logDensity(Vec x) {
            return multivariateNormal(vec(new double[length()]), covariance(labels.labels(), labels.labels()))
                    .logDensity(x);
        }

        @Override
        public Expr drawGiven(List<String> known, Expr values, List<String> wanted, Noise noise) {
            Mat weights =
                    solve(covariance(known, known), covariance(known, wanted)).transpose();
            Mat left = covariance(wanted, wanted).minus(weights.dot(covariance(known, wanted)));
            return weights.dot((Vec) values).plus(cholesky(left).dot((Vec) noise.normal()));
        }
    }

    @Test
    void aStructuredFamilyIsExtendedFromLabelsThatTheRowsDoNotMention() {
        Recipe recipe = (m, data) -> {
            Levels time = Levels.of(data.texts("t"));
            m.likelihood("y", normal(m.prior("w", new Motion(time)).at(time), 1), data.outcome("y"));
        };
        Posterior fit = fit(recipe, TABLE.rows(0, 3).with("t", new int[] {1, 2, 6}));
        Posterior other = fit.on(Table.empty().with("t", new int[] {9, 4}));
        assertThat(total(List.of(other.get("w[4]"), fit.get("w[2]"), fit.get("w[6]")), 1, -0.5, -0.5))
                .follows(normal(0, 1));
        assertThat(total(List.of(other.get("w[9]"), fit.get("w[6]")), 1, -1)).follows(normal(0, Math.sqrt(3)));
    }
}
