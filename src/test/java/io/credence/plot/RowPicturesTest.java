package io.credence.plot;

import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.orderedLogistic;
import static io.credence.expr.Functions.vec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.data.Table;
import io.credence.expr.Levels;
import io.credence.expr.Vec;
import io.credence.model.Recipe;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.posterior.Shops;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;

class RowPicturesTest {
    private static final Posterior LEVELS = Shops.fit(Shops.LEVELS);
    private static final Posterior LINE = Shops.fit(Shops.LINE);

    private static Layer layer(Figure figure, String label) {
        return figure.panels().get(0).panel().layers().stream()
                .filter(layer -> layer.label().startsWith(label))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aRibbonRunsAlongXWithItsQuantilesAndTheData() {
        Figure figure = Plots.ribbon(LINE.on(Shops.at(14, 6, 10).with("y", new double[] {1, Double.NaN, 3})), "y", "x");
        Marginal atSix = LINE.on(Shops.at(14, 6, 10)).predict("y").get(1);
        Layer band = layer(figure, "90%");
        assertThat(band.x()).containsExactly(6, 10, 14, 14, 10, 6);
        assertThat(band.y()).startsWith(atSix.quantile(0.95)).endsWith(atSix.quantile(0.05));
        assertThat(layer(figure, "observed").x()).containsExactly(14, 10);
        assertThat(layer(figure, "observed").y()).containsExactly(1, 3);
    }

    @Test
    void datesAreWrittenAsDates() {
        LocalDate[] days = IntStream.range(0, 20)
                .mapToObj(LocalDate.of(2025, 3, 1)::plusDays)
                .toArray(LocalDate[]::new);
        assertThat(Plots.ribbon(days, LINE.predict("y")).svg()).contains(">2025-03-");
    }

    @Test
    void anEffectFollowsTheLine() {
        Layer median = layer(Plots.effect(LINE, "y", "x"), "median");
        double error = 4.5 * Math.sqrt(Math.PI / 2 * Shops.varianceOfSlope() / 400);
        assertThat(median.x()).hasSizeGreaterThan(10);
        for (int i = 0; i < median.x().length; i++) {
            assertThat(median.y()[i] / Shops.score(median.x()[i])).isCloseTo(Shops.meanOfSlope(), within(error));
        }
    }

    @Test
    void groupsStandBesideTheirObservedMeans() {
        Table rows = Shops.shops("Wien", "Graz", "Wien").with("y", new double[] {5, 1, 8});
        Figure figure = Plots.groups(LEVELS.on(rows), "y", "shop");
        assertThat(figure.panels().get(0).panel().rowLabels()).containsExactly("Graz", "Wien");
        assertThat(layer(figure, "observed").x()).containsExactly(1, 6.5);
        assertThat(layer(figure, "median").x()[1])
                .isCloseTo(LEVELS.get("base[Wien]").quantile(0.5), within(4.5 * Math.sqrt(Math.PI / 2 * 0.2 / 400)));
    }

    @Test
    void replicatedDensitiesShareOneGrid() {
        Figure figure = Plots.replicated(LEVELS.replicate("y"));
        Layer observed = layer(figure, "observed");
        assertThat(layer(figure, "replicated").x()).isEqualTo(observed.x());
        assertThat(Arrays.stream(observed.y()).sum() * (observed.x()[1] - observed.x()[0]))
                .isCloseTo(1, within(1e-3));
    }

    @Test
    void theReportShowsThemUnaskedAndKeepsNamesAsText() {
        String name = "</h2><script>x</script>";
        String[] labels = Arrays.stream(Shops.TABLE.texts("shop"))
                .map(shop -> "<b>" + shop)
                .toArray(String[]::new);
        Table table = Shops.TABLE.with("<i>shop", labels).with(name, Shops.TABLE.numbers("y"));
        Posterior fit = Shops.fit(
                (m, data) -> {
                    Levels shop = data.levels("<i>shop");
                    m.likelihood(name, normal(m.prior("a", normal(0, 5), shop).at(shop), 1), data.outcome(name));
                },
                table);
        assertThat(Report.of(fit).html())
                .contains("alt=\"Replicated and observed &lt;/h2", "alt=\"The effect of &lt;i&gt;shop")
                .doesNotContain("<script", "<i>", "<b>Graz", "no picture");
        assertThat(Plots.effect(fit, name, "<i>shop").svg())
                .contains("&lt;b&gt;Graz")
                .doesNotContain("<script", "<b>");
    }

    @Test
    void manyClassesLeaveRoomForFewerGroupsAndSayWhatTheyAre() {
        Recipe rating = (m, data) -> m.likelihood(
                "stars",
                orderedLogistic(m.prior("b", normal(0, 1)), vec(-3, -2, -1, 0, 1, 2, 3)),
                data.classes("stars"));
        Table table = Table.empty()
                .with("judge", IntStream.range(0, 64).toArray())
                .with("stars", IntStream.range(0, 64).map(row -> 1 + row % 8).toArray());
        Figure figure = Plots.groups(Shops.fit(rating, table), "stars", "judge");
        assertThat(figure.title()).endsWith("the 50 largest of 64");
        assertThat(figure.panels().get(0).panel().rowLabels()).hasSize(400).startsWith("0: stars 1");
    }

    @Test
    void theReportSaysWhyAPictureIsMissing() {
        Posterior fit = Shops.fit((m, data) -> {
            Vec x = vec(data.numbers("x"));
            m.likelihood(
                    "y",
                    normal(x.minus(StatUtils.mean(data.numbers("x"))).times(m.prior("b", normal(0, 1))), 1),
                    data.outcome("y"));
        });
        assertThat(Report.of(fit).html()).contains("Replicated and observed y", "no picture of x", "data.learnt");
    }
}
