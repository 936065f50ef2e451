package io.credence.posterior;

import static io.credence.Refusals.assertRefused;
import static io.credence.distribution.Distributions.bernoulli;
import static io.credence.distribution.Distributions.logNormal;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.orderedLogistic;
import static io.credence.distribution.Distributions.poisson;
import static io.credence.distribution.Distributions.poissonLog;
import static io.credence.distribution.Distributions.uniform;
import static io.credence.expr.Functions.log;
import static io.credence.expr.Functions.vec;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.credence.data.Table;
import io.credence.expr.Expr;
import io.credence.expr.Levels;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Recipe;
import io.credence.regression.Regression;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnswersTest {
    private static final Posterior LEVELS = Shops.fit(Shops.LEVELS);
    private static final Posterior LINE = Shops.fit(Shops.LINE);
    private static final Recipe HITS = Regression.binomial("hits | trials(shots) ~ 1");
    private static final Table SHOTS =
            Table.empty().with("hits", new int[] {8, 3, 6}).with("shots", new int[] {10, 9, 12});

    /** Counts with a slope in log x, and a level for each shop. */
    private static final Posterior COUNTS = Shops.fit(
            (m, data) -> {
                Levels shop = data.categories("shop");
                Expr eta = m.prior("a", normal(0, 3), shop)
                        .at(shop)
                        .plus(log(vec(data.numbers("x"))).times(m.prior("b", normal(0, 1))))
                        .plus(m.prior("c", normal(0, 1)).times(data.numbers("sale")));
                m.likelihood("y", poissonLog(eta), data.outcome("y"));
            },
            Shops.TABLE
                    .with("y", poisson(6).sample(20, 1))
                    .with("sale", bernoulli(0.5).sample(20, 2)));

    private static double[] chance(Posterior fit) {
        return fit.get("b[Intercept]").map(b -> 1 / (1 + Math.exp(-b))).draws();
    }

    private static double[] combined(Marginal a, Marginal b, DoubleBinaryOperator function) {
        double[] first = a.draws();
        double[] second = b.draws();
        return IntStream.range(0, first.length)
                .mapToDouble(i -> function.applyAsDouble(first[i], second[i]))
                .toArray();
    }

    @Test
    void whatIsExpectedOfANewGroupHasItsSpreadAndNoNoise() {
        assertThat(LEVELS.on(Shops.shops("Steyr")).expected("y").get(0))
                .follows(normal(Shops.meanOfMu(), Math.sqrt(Shops.varianceOfMu() + Shops.TAU * Shops.TAU)));
        assertThat(LEVELS.expected("y").get(1).draws())
                .isEqualTo(LEVELS.get("base[Linz]").draws());
    }

    @Test
    void anImputedColumnHasAnEffect() {
        Recipe imputing = (m, data) -> {
            Expr x = m.impute("dose", normal(0, 3), data.outcome("x"));
            m.likelihood("y", normal(x.times(m.prior("b", normal(0, 1))), 1), data.outcome("y"));
        };
        Posterior fit = Shops.fit(imputing, Shops.at(1, Double.NaN, 3, -2).with("y", new double[] {1, 2, 2, -1}));
        double[] slope = fit.get("b").draws();
        assertThat(fit.effect("y", "x").get(0).draws()).containsExactly(slope, within(1e-8));
        assertThat(fit.contrast("y", "x", 1, 2).get(0).draws()).containsExactly(slope, within(1e-12));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> fit.effect("y", "y"))
                .withMessageContaining("no predictor");
    }

    @Test
    void classesHaveTheirProbabilities() {
        Recipe ordinal = (m, data) -> m.likelihood(
                "rating",
                orderedLogistic(m.prior("b", normal(0, 1)).times(data.numbers("x")), vec(-1, 1)),
                data.classes("rating"));
        Table rated = Shops.at(-1, 0, 1, 2).with("rating", new String[] {"bad", "fair", "fair", "good"});
        Posterior fit = Shops.fit(ordinal, rated);
        List<Marginal> chances = fit.on(Shops.at(0.5, 3)).expected("rating");
        DoubleUnaryOperator above = eta -> 1 / (1 + Math.exp(-eta));
        assertThat(chances)
                .extracting(Marginal::name)
                .hasSize(6)
                .startsWith("rating[0,bad]")
                .endsWith("rating[1,good]");
        assertThat(chances.get(4).draws())
                .containsExactly(
                        fit.get("b")
                                .map(b -> above.applyAsDouble(3 * b + 1) - above.applyAsDouble(3 * b - 1))
                                .draws(),
                        within(1e-12));
        List<Marginal> effects = fit.effect("rating", "x");
        assertThat(effects).extracting(Marginal::name).containsExactly("x [bad]", "x [fair]", "x [good]");
        assertThat(Shops.total(effects).draws()).containsExactly(new double[fit.divergent().length], within(1e-6));
    }

    @Test
    void theEffectInALineIsItsSlopeInTheColumnsUnits() {
        double perUnit = Shops.score(1) - Shops.score(0);
        double[] slope = LINE.get("slope").map(b -> b * perUnit).draws();
        assertThat(LINE.effect("y", "X").get(0).draws()).containsExactly(slope, within(1e-8));
        assertThat(LINE.on(Shops.at(0)).effect("y", "x").get(0).draws()).containsExactly(slope, within(1e-6));
        assertThat(LINE.contrast("y", "x", 2.5, 3.5).get(0).draws()).containsExactly(slope, within(1e-12));
    }

    @Test
    void theEffectThroughALinkIsAveragedOverTheRows() {
        double[] weights =
                Arrays.stream(Shops.TABLE.numbers("x")).map(x -> 1 / (20 * x)).toArray();
        assertThat(COUNTS.effect("y", "x").get(0).draws())
                .containsExactly(
                        combined(Shops.total(COUNTS.expected("y"), weights), COUNTS.get("b"), (sum, b) -> sum * b),
                        within(1e-4));
    }

    @Test
    void aCategoryIsContrastedWithItsBaseline() {
        Posterior row =
                COUNTS.on(Shops.shops("Wien").with("x", new double[] {1}).with("sale", new int[] {0}));
        List<Marginal> effects = row.effect("y", "shop");
        assertThat(effects)
                .extracting(Marginal::name)
                .containsExactly("shop: Linz - Graz", "shop: Wels - Graz", "shop: Wien - Graz");
        assertThat(effects.get(1).draws())
                .containsExactly(
                        combined(row.get("a[Wels]"), row.get("a[Graz]"), (a, b) -> Math.exp(a) - Math.exp(b)),
                        within(1e-9));
        assertThat(row.effect("y", "sale").get(0).draws())
                .containsExactly(
                        combined(row.get("a[Wien]"), row.get("c"), (a, c) -> Math.exp(a) * Math.expm1(c)),
                        within(1e-9));
    }

    @Test
    void aNewGroupIsTheSameOnBothSidesOfAnEffect() {
        Posterior fit = Shops.fit((m, data) -> {
            Levels shop = data.levels("shop");
            Vec slope = m.prior("slope", normal(0, 1), shop);
            m.likelihood("y", normal(slope.at(shop).times(data.numbers("x")), 1), data.outcome("y"));
        });
        Posterior row = fit.on(Shops.shops("Steyr").with("x", new double[] {4}));
        assertThat(row.effect("y", "x").get(0).draws())
                .containsExactly(row.get("slope[Steyr]").draws(), within(1e-8));
    }

    @Test
    void onlyAPredictorHasAnEffect() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> LINE.effect("y", "shop"))
                .withMessageContaining("It reads [\"x\"]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> COUNTS.contrast("y", "shop", "Graz", "Rom"))
                .withMessageContaining("has not seen");
    }

    @Test
    void newRowsAreScoredByTheirPredictiveDensity() {
        double sd = Math.sqrt(Shops.varianceOfMu() + Shops.TAU * Shops.TAU + 1);
        double[] y = {Shops.meanOfMu(), Shops.meanOfMu() + 3 * sd};
        Posterior fit = Mcmc.auto().draws(4_000).seed(1).sample(Shops.LEVELS.model(Shops.TABLE));
        Posterior rows = fit.on(Shops.shops("Steyr", "Enns").with("y", y));
        double[] scores = rows.loo().pointwise();
        for (int i = 0; i < y.length; i++) {
            Marginal likelihood = rows.logLikelihood("y").get(i).map(Math::exp).unchecked();
            assertThat(scores[i])
                    .isCloseTo(
                            normal(Shops.meanOfMu(), sd).logDensity(y[i]),
                            within(4.5 * likelihood.mcse() / likelihood.mean()));
        }
    }

    @Test
    void fittedRowsAreStillLeftOutInTurn() {
        double[] own = LEVELS.loo().unchecked().pointwise();
        Table later = Shops.shops("Linz").with("y", new double[] {2});
        assertThat(LEVELS.on(Shops.TABLE).loo().unchecked().pointwise()).containsExactly(own, within(1e-9));
        double[] both = LEVELS.on(Shops.TABLE.append(later)).loo().unchecked().pointwise();
        assertThat(Arrays.copyOf(both, 20)).containsExactly(own, within(1e-9));
        assertThat(both[20]).isCloseTo(LEVELS.on(later).loo().elpd(), within(1e-9));
    }

    @Test
    void aNewRowThatFewDrawsForeseeIsUnreliable() {
        Loo loo = LEVELS.on(Shops.shops("Linz", "Linz").with("y", new double[] {2, 60}))
                .loo();
        assertThat(loo.unreliable()).containsExactly("y[1]");
    }

    @Test
    void summariesGoOutAsATableAndAsSafeCsv(@TempDir Path folder) throws IOException {
        Marginal mu = LEVELS.get("mu");
        Marginal.table(List.of(mu.named("=1+1"), mu.map(x -> -x).named("less"))).write(folder.resolve("out.csv"));
        assertThat(Files.readString(folder.resolve("out.csv"))).contains("'=1+1");
        Table read = Table.read(folder.resolve("out.csv"));
        assertThat(read.texts("name")).containsExactly("=1+1", "less");
        assertThat(read.numbers("mean")).containsExactly(mu.mean(), -mu.mean());
    }

    @Test
    void aFittedRowsOwnValueIsIntegratedOutUnderOnToo() {
        Posterior fit = Shops.fit((m, data) -> m.likelihood(
                "y",
                normal(m.prior("own", normal(m.prior("mu", normal(0, 10)), 3), data.size()), 1),
                data.outcome("y")));
        assertThat(fit.on(Shops.TABLE).loo().pointwise())
                .containsExactly(fit.loo().pointwise(), within(1e-6));
    }

    @Test
    void fewerTrialsThanThereWereSuccessesCanBeContrasted() {
        Posterior fit = Shops.fit(HITS, SHOTS);
        assertThat(fit.contrast("hits", "shots", 1, 2).get(0).draws()).containsExactly(chance(fit), within(1e-12));
    }

    @Test
    void gapsInTheOutcomeLeaveTheEffectOfALineItsSlope() {
        double[] y = Shops.TABLE.numbers("y");
        y[3] = Double.NaN;
        Posterior fit = Shops.fit(Regression.normal("y ~ x + shop"), Shops.TABLE.with("y", y));
        assertThat(fit.effect("y", "x").get(0).draws())
                .containsExactly(fit.get("b[x]").draws(), within(1e-8));
        assertThat(fit.contrast("y", "shop", "Graz", "Wels").get(0).draws())
                .containsExactly(fit.get("b[shopWels]").draws(), within(1e-12));
    }

    @Test
    void aPredictorThatMustBeWholeHasTheEffectOfOneMore() {
        Posterior fit = Shops.fit(HITS, SHOTS);
        assertThat(fit.effect("hits", "shots").get(0).draws()).containsExactly(chance(fit), within(1e-12));
    }

    @Test
    void outcomesThatNoLongerGoWithTheirRowsBarOnlyTheScores() {
        Posterior fit = Shops.fit(HITS, SHOTS);
        Posterior single = fit.on(SHOTS.with("shots", new int[] {1, 1, 1}));
        assertThat(single.expected("hits").get(2).draws()).containsExactly(chance(fit), within(1e-12));
        assertRefused(single::loo, "hits[0] is 8");
        assertRefused(() -> single.logLikelihood("hits"), "hits[0] is 8");
        assertRefused(() -> single.replicate("hits"), "hits[0] is 8");
    }

    @Test
    void aFaultyCellOfAnImputedColumnIsNotTakenForAGap() {
        Posterior fit = Shops.fit((m, data) -> {
            Vec x = m.impute("x", logNormal(2, 1), data.outcome("x"));
            m.likelihood("y", normal(x.times(m.prior("b", normal(0, 1))), 1), data.outcome("y"));
        });
        assertRefused(() -> fit.on(Shops.at(5, -1)), "x[1] is -1");
    }

    @Test
    void twoTimesBeyondTheFitLieOnOnePath() {
        Recipe walk = Regression.normal("y ~ level(t)").prior("sd_level(t)", uniform(0.9999, 1.0001));
        Posterior fit =
                Shops.fit(walk, Shops.TABLE.with("t", IntStream.range(0, 20).toArray()));
        assertThat(fit.contrast("y", "t", 40, 44).get(0)).follows(normal(0, 2));
        assertThat(fit.contrast("y", "t", -30, -21).get(0)).follows(normal(0, 3));
        assertThat(fit.on(Table.empty().with("t", new int[] {50}))
                        .effect("y", "t")
                        .get(0))
                .follows(normal(0, 1));
    }
}
