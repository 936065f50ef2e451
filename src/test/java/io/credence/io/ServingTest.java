package io.credence.io;

import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.randomWalk;
import static io.credence.expr.Functions.vec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.credence.data.Table;
import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.expr.Levels;
import io.credence.expr.Vec;
import io.credence.internal.result.posterior.Fit;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.model.Recipe;
import io.credence.plot.Plots;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.posterior.Shops;
import io.credence.regression.Regression;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServingTest {
    private static final Recipe MIXED = mixed(x -> x, 1);
    private static final Posterior FIT = Shops.fit(MIXED);
    private static final Table PLAN = Shops.shops("Wien", "Steyr", "Steyr").with("x", new double[] {7, 12, 30});

    @TempDir
    private Path folder;

    private static Recipe mixed(UnaryOperator<Expr> term, double sd) {
        return (m, data) -> {
            Levels shop = data.levels("shop");
            Vec base = m.prior("base", normal(m.prior("mu", normal(0, 10)), Shops.TAU), shop);
            Expr line = term.apply(vec(data.standardised("x"))).times(m.prior("slope", normal(0, 1)));
            m.likelihood("y", normal(line.plus(base.at(shop)), sd), data.outcome("y"));
        };
    }

    private Path saved(Posterior fit) throws IOException {
        Path file = Files.createTempFile(folder, "fit", ".credence");
        PosteriorFile.save(fit, file);
        return file;
    }

    private static List<double[]> predictions(Posterior fit, Table rows) {
        return fit.on(rows).predict("y").stream().map(Marginal::draws).toList();
    }

    private static void assertPredictsAlike(Posterior loaded, Posterior fit, Table rows) {
        assertThat(predictions(loaded, rows).toArray())
                .isEqualTo(predictions(fit, rows).toArray());
    }

    @Test
    void theRecipeAloneBringsBackEveryDrawAndPrediction() throws IOException {
        Posterior loaded = PosteriorFile.load(saved(FIT), mixed(x -> x, 1));
        assertThat(loaded.names()).isEqualTo(FIT.names());
        assertThat(loaded.get(loaded.model().vec("base").at("Linz")).draws())
                .isEqualTo(FIT.get("base[Linz]").draws());
        assertPredictsAlike(loaded, FIT, PLAN);
    }

    @Test
    void aFormulaMayListItsTermsInAnotherOrder() throws IOException {
        Table table = Shops.TABLE.with("z", normal(0, 1).sample(20, 77));
        Posterior fit = Shops.fit(Regression.normal("y ~ x + shop + z"), table);
        assertPredictsAlike(PosteriorFile.load(saved(fit), Regression.normal("y ~ z + x + shop")), fit, table);
    }

    @Test
    void aSeriesOfMonthsIsOneOfTheirFirstDays() throws IOException {
        Recipe walk = Regression.normal("y ~ level(month)");
        YearMonth start = YearMonth.of(2023, 6);
        Table months = Shops.TABLE.with(
                "month",
                IntStream.range(0, 20)
                        .mapToObj(i -> start.plusMonths(i).toString())
                        .toArray(String[]::new));
        Posterior loaded = PosteriorFile.load(saved(Shops.fit(walk, months)), walk);
        Table later = Table.empty().with("month", new LocalDate[] {LocalDate.of(2025, 3, 1)});
        assertThat(loaded.on(later).names()).contains("level(month)[2023-06-01]", "level(month)[2025-03-01]");
        assertThat(Plots.ribbon(loaded.on(months.append(later)), "y", "month").svg())
                .contains("2024");
    }

    @Test
    void aLoadedFitIsSavedAgainUnchanged() throws IOException {
        Path file = saved(FIT);
        assertThat(saved(PosteriorFile.load(file, MIXED))).hasSameBinaryContentAs(file);
    }

    @Test
    void aLoadedFitHasNoRowsOfItsOwn() throws IOException {
        Posterior loaded = PosteriorFile.load(saved(FIT), MIXED);
        List<ThrowingCallable> questions = List.of(
                () -> loaded.predict("y"), () -> loaded.replicate("y"), () -> loaded.logLikelihood("y"), loaded::loo);
        questions.forEach(question ->
                assertThatIllegalArgumentException().isThrownBy(question).withMessageContaining("fit.on(table)"));
    }

    @Test
    void aRecipeWithOtherTermsIsRefused() throws IOException {
        Path file = saved(FIT);
        Recipe more = (m, data) -> {
            MIXED.declare(m, data);
            m.prior("extra", normal(0, 1));
        };
        Recipe otherColumn = (m, data) -> MIXED.declare(m, data.with("x", data.numbers("y")));
        for (Recipe other :
                List.of(mixed(Functions::square, 1), mixed(x -> x, 1.1), Shops.LEVELS, Shops.LINE, more, otherColumn)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> PosteriorFile.load(file, other))
                    .withMessageContaining("other terms");
        }
    }

    @Test
    void aFileThatNoRecipeMadeIsRefused() throws IOException {
        var m = Model.builder();
        m.prior("mu", normal(0, 1));
        Path file = saved(Mcmc.auto().seed(1).sample(m.build()));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PosteriorFile.load(file, MIXED))
                .withMessageContaining("not made by a recipe");
    }

    @Test
    void aModelThatLearntFromOtherRowsIsRefused() throws IOException {
        Path file = saved(FIT);
        assertThat(PosteriorFile.load(file, MIXED.model(Shops.TABLE)).loo().elpd())
                .isEqualTo(FIT.loo().elpd());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PosteriorFile.load(file, MIXED.model(Shops.TABLE.rows(0, 12))))
                .withMessageContaining("the mean and sd of \"x\"");
    }

    @Test
    void valuesOfTheFittedRowsStayUnderTheirNames() throws IOException {
        Recipe recipe = (m, data) -> {
            Vec own = m.prior("own", normal(m.prior("mu", normal(0, 10)), 2), data.size());
            m.track("twice", own.times(2));
            m.likelihood("y", normal(own.plus(data.numbers("x")), 1), data.outcome("y"));
        };
        double[] y = Shops.TABLE.numbers("y");
        y[3] = Double.NaN;
        Posterior fit = Shops.fit(recipe, Shops.TABLE.with("y", y));
        Posterior loaded = PosteriorFile.load(saved(fit), recipe);
        assertThat(loaded.get("twice[17]").draws())
                .isEqualTo(fit.get("twice[17]").draws());
        assertPredictsAlike(loaded, fit, PLAN);
    }

    @Test
    void aSeriesGoesOnAfterLoadingAndStillWantsItsFittedRows() throws IOException {
        Recipe walk = (m, data) -> m.likelihood(
                "y",
                normal(m.prior("level", randomWalk(normal(0, 5), normal(0, 1), data.size())), 1),
                data.outcome("y"));
        Posterior fit = Shops.fit(walk);
        Posterior loaded = PosteriorFile.load(saved(fit), walk);
        assertPredictsAlike(loaded, fit, Shops.TABLE.append(PLAN));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> loaded.on(PLAN))
                .withMessageContaining("fitted rows first");
    }

    @Test
    void aRecipeThatNeedsItsTableIsStillSaved() throws IOException {
        Recipe recipe = (m, data) ->
                m.likelihood("y", normal(m.prior("mu", normal(data.numbers("x")[12], 10)), 1), data.outcome("y"));
        Posterior fit = Shops.fit(recipe);
        Path file = saved(fit);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PosteriorFile.load(file, recipe))
                .withMessageContaining("recipe.model(table)");
        assertThat(PosteriorFile.load(file, recipe.model(Shops.TABLE)).get("mu").draws())
                .isEqualTo(fit.get("mu").draws());
    }

    @Test
    void aDamagedSectionIsReadOrRefused() throws IOException {
        byte[] whole = RecipeSection.of(Fit.of(FIT)).orElseThrow().bytes();
        List<Throwable> crashes = new ArrayList<>();
        for (int at = 0; at < whole.length; at++) {
            byte[] bytes = whole.clone();
            bytes[at] ^= (byte) (1 << at % 8);
            Throwable thrown = catchThrowable(
                    () -> RecipeSection.read(bytes).requireRecipe(folder).modelOf(MIXED));
            if (thrown != null && !(thrown instanceof IOException || thrown instanceof IllegalArgumentException)) {
                crashes.add(thrown);
            }
        }
        assertThat(crashes).isEmpty();
    }

    @Test
    void aRegressionIsServedFromManyThreadsAndKnowsItsTerms() throws IOException {
        Posterior fit = Shops.fit(Regression.normal("y ~ s(x, k = 5) + (1 | shop)"));
        Path file = saved(fit);
        assertThat(PosteriorFile.load(file, Regression.normal("y ~ (1|shop) + s(x,k=5)"))
                        .names())
                .isEqualTo(fit.names());
        Posterior loaded = PosteriorFile.load(file, Regression.normal("y ~ s(x, k = 5) + (1 | shop)"));
        IntStream.range(0, 16).parallel().forEach(call -> assertPredictsAlike(loaded, fit, PLAN));
        for (String other : List.of(
                "y ~ x + (1 | shop)",
                "y ~ s(x, k = 6) + (1 | shop)",
                "y ~ s(x, k = 5)",
                "y ~ s(x, k = 5) + (1 | shop) + offset(x)")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> PosteriorFile.load(file, Regression.normal(other)))
                    .withMessageContaining("other terms");
        }
    }
}
