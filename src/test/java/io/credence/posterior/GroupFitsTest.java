package io.credence.posterior;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.cumulativeSum;
import static io.credence.expr.Functions.square;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.credence.data.Table;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Recipe;
import io.credence.regression.Regression;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GroupFitsTest {
    private record Sale(String shop, int day, double units) {}

    private record Day(String shop, int day) {}

    private static final List<Sale> SALES = List.of(
            new Sale("Linz", 2, 9),
            new Sale("Graz", 10, 3),
            new Sale("Wels", 1, -1),
            new Sale("Graz", 9, 5),
            new Sale("Linz", 1, 14),
            new Sale("Graz", 1, 4),
            new Sale(null, 1, 4));

    private static final Recipe COUNTS =
            (m, data) -> m.likelihood("units", poisson(m.prior("rate", gamma(2, 1))), data.outcome("units"));
    private static final GroupFits FITS =
            GroupFits.of(COUNTS, Mcmc.auto(), "shop").seed(1);

    @Test
    void eachGroupHasItsOwnPosteriorOrItsReason() {
        Table answers = FITS.summaries(Table.of(SALES));
        assertThat(answers.texts("shop")).containsExactly("Graz", "Linz", "Wels", null);
        assertThat(answers.texts("name")).containsExactly("rate", "rate", null, null);
        assertMean(answers, 0, 14 / 4.0);
        assertMean(answers, 1, 25 / 3.0);
        assertThat(answers.texts("failure")).startsWith(null, null);
        assertThat(answers.texts("failure")[2]).contains("units", "-1");
        assertThat(answers.texts("failure")[3]).contains("has a gap");
    }

    private static void assertMean(Table answers, int row, double exact) {
        assertThat(answers.numbers("mean", 0)[row]).isCloseTo(exact, within(4 * answers.numbers("mcse", 0)[row]));
    }

    @Test
    void drawsDependOnTheSeedAndKeyButNotOnOrderThreadsOrOtherGroups() {
        Recipe trend = (m, data) -> m.likelihood(
                "units", poissonLog(m.prior("slope", normal(0, 1)).times(data.numbers("day"))), data.outcome("units"));
        GroupFits fits = GroupFits.of(trend, Mcmc.auto(), "shop");
        double graz = fits.threads(3).summaries(Table.of(SALES)).numbers("mean", 0)[0];
        Table alone = Table.of(List.of(SALES.get(5), SALES.get(1), SALES.get(3)));
        assertThat(fits.threads(1).summaries(alone).numbers("mean")).containsExactly(graz);
        assertThat(fits.seed(2).summaries(alone).numbers("mean")).doesNotContain(graz);
        assertThat(fits.summaries(alone.with("shop", new int[3])).numbers("mean"))
                .doesNotContain(graz);
    }

    @Test
    void predictionsStandBesideTheirRows() {
        List<Day> days = List.of(new Day("Linz", 12), new Day("Steyr", 11), new Day("Graz", 11), new Day("Linz", 11));
        Table answers = FITS.predictions(Table.of(SALES), Table.of(days), "units");
        assertThat(answers.numbers("day")).containsExactly(12, 11, 11, 11);
        assertMean(answers, 0, 25 / 3.0);
        assertMean(answers, 2, 14 / 4.0);
        assertThat(answers.texts("failure")[1]).contains("Steyr", "no rows");
        Table linz = FITS.predictions(Table.of(SALES), Table.of(List.of(days.get(3), days.get(0))), "units");
        assertThat(linz.numbers("mean")).containsExactly(answers.numbers("mean", 0)[3], answers.numbers("mean", 0)[0]);
    }

    @Test
    void aSeriesGetsItsRowsInOrder() {
        List<double[]> seen = new ArrayList<>();
        Recipe watching = (m, data) -> {
            seen.add(data.numbers("day"));
            COUNTS.declare(m, data);
        };
        Table graz = Table.empty()
                .with("units", new int[] {3, 5, 4})
                .with("day", new String[] {"10", "9", "1"})
                .with("shop", new int[3]);
        GroupFits.of(watching, Mcmc.auto(), "shop").orderedBy("day").threads(1).summaries(graz);
        assertThat(seen).containsExactly(new double[] {1, 9, 10});
    }

    /** Simulated, with gaps in the outcome. */
    private static Table oneShop() {
        double[] units = normal(0, 1).sample(16, 1);
        units[0] = Double.NaN;
        units[5] = Double.NaN;
        return Table.empty()
                .with("shop", new int[16])
                .with("day", IntStream.range(0, 16).toArray())
                .with("till", IntStream.range(0, 16).map(i -> i % 3).toArray())
                .with("units", units);
    }

    @Test
    void aModelThatReadsTheOrderOfRowsMustBeGivenOne() {
        Recipe walk = (m, data) -> m.likelihood(
                "units", normal(cumulativeSum(m.prior("step", normal(0, 1), data.size())), 1), data.outcome("units"));
        GroupFits fits = GroupFits.of(walk, Mcmc.auto(), "shop");
        assertThat(fits.summaries(oneShop()).texts("failure"))
                .singleElement()
                .asString()
                .contains("orderedBy");
        assertThat(fits.orderedBy("day").summaries(oneShop()).texts("failure")).containsOnlyNulls();
    }

    @Test
    void soMustOneThatReadsItOnlyInAFactor() {
        Recipe smooth = (m, data) -> {
            Vec level = m.prior("level", normal(0, 1), data.size());
            Vec steps = level.slice(1, data.size()).minus(level.slice(0, data.size() - 1));
            m.factor("smoothness", square(steps).neg()).likelihood("units", normal(level, 1), data.outcome("units"));
        };
        GroupFits fits = GroupFits.of(smooth, Mcmc.auto(), "shop");
        assertThat(fits.summaries(oneShop()).texts("failure"))
                .singleElement()
                .asString()
                .contains("orderedBy");
        assertThat(fits.orderedBy("day").summaries(oneShop()).texts("failure")).containsOnlyNulls();
    }

    @Test
    void noOtherModelNeedsAnOrder() {
        Recipe ownNoise = (m, data) ->
                m.likelihood("units", normal(m.prior("noise", normal(0, 1), data.size()), 1), data.outcome("units"));
        Recipe byFactor = (m, data) -> m.factor(
                "fit",
                square(m.prior("day", normal(0, 1)).minus(data.numbers("day"))).neg());
        Mcmc brief = Mcmc.auto().chains(1).warmup(10).draws(10).unchecked();
        for (Recipe recipe : List.of(
                ownNoise,
                byFactor,
                Regression.normal("units ~ s(day) + (1 | till)"),
                Regression.normal("units ~ level(day)"),
                Regression.normal("units ~ gp(day)"))) {
            assertThat(GroupFits.of(recipe, brief, "shop").summaries(oneShop()).texts("failure"))
                    .containsOnlyNulls();
        }
    }

    @Test
    void severalColumnsMakeAKeyAndAnyQuantityIsReported() {
        Table answers = GroupFits.of(COUNTS, Mcmc.auto(), "shop", "day")
                .reporting(fit ->
                        List.of(fit.get(fit.model().real("rate").times(7)).named("weekly")))
                .summaries(Table.of(SALES));
        assertThat(answers.numbers("day")).containsExactly(1, 9, 10, 1, 2, 1, 1);
        assertThat(answers.texts("name")).startsWith("weekly");
        assertMean(answers, 1, 7 * 7 / 2.0);
    }

    @Test
    void mistakesInTheCallAndInterruptsAreThrown() {
        Table sales = Table.of(SALES);
        assertThatThrownBy(() -> GroupFits.of(COUNTS, Mcmc.auto(), "store").summaries(sales))
                .hasMessageContaining("no column \"store\"");
        assertThatThrownBy(() -> FITS.orderedBy("week").summaries(sales)).hasMessageContaining("no column \"week\"");
        assertThatThrownBy(() -> FITS.predictions(sales, sales.with("Mean", new int[7]), "units"))
                .hasMessageContaining("Rename");
        assertThat(FITS.summaries(sales.rows(0, 0)).names())
                .startsWith("shop", "name", "mean")
                .endsWith("failure");
        Recipe interrupting = (m, data) -> {
            Thread.currentThread().interrupt();
            COUNTS.declare(m, data);
        };
        assertThatThrownBy(() -> GroupFits.of(interrupting, Mcmc.auto(), "shop")
                        .threads(1)
                        .summaries(sales))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }
}
