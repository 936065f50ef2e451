package io.credence.data;

import static io.credence.Refusals.assertRefused;
import static io.credence.distribution.Distributions.exponential;
import static io.credence.distribution.Distributions.gamma;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.mcmc.Mcmc;
import io.credence.model.Recipe;
import io.credence.posterior.Posterior;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableTest {
    private enum Size {
        SMALL,
        LARGE
    }

    private record Sale(long id, String shop, LocalDate day, Float price, boolean promo, Size size) {}

    private static Table column(String... cells) {
        return Table.empty().with("c", cells);
    }

    private static void assertIsTheSales(Table table) {
        assertThat(table.levels("id").labels()).containsExactly("7", "9007199254740993");
        assertThat(table.texts("shop")).containsExactly("Graz", null);
        assertThat(table.dates("day")).containsExactly(LocalDate.of(2025, 3, 30), LocalDate.of(1969, 12, 31));
        assertThat(table.numbers("price", -1)).containsExactly(2.1, -1);
        assertThat(table.flags("promo")).containsExactly(true, false);
        assertThat(table.texts("size")).containsExactly("SMALL", "LARGE");
    }

    @Test
    void recordsGiveAColumnForEachComponent() {
        assertIsTheSales(Table.of(List.of(
                new Sale(7, "Graz", LocalDate.of(2025, 3, 30), 2.1f, true, Size.SMALL),
                new Sale((1L << 53) + 1, null, LocalDate.of(1969, 12, 31), null, false, Size.LARGE))));
    }

    @Test
    void aQueryGivesTheSameTable() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
                Statement sql = connection.createStatement()) {
            sql.execute("create table sales(id bigint, shop char(8), sold timestamp, price decimal(6, 2),"
                    + " promo boolean, size clob)");
            sql.execute("insert into sales values (7, 'Graz', '2025-03-30', 2.10, true, 'SMALL'),"
                    + " (9007199254740993, null, '1969-12-31', null, false, 'LARGE')");
            assertIsTheSales(Table.of(sql.executeQuery("select *, sold as \"day\" from sales")));
            assertIsTheSales(Table.of(sql.executeQuery("select *, cast(sold as date) as \"day\" from sales")));
        }
    }

    @Test
    void aTableSharesNoArrayWithItsCaller() {
        double[] x = {1, 2};
        Table table = Table.empty().with("x", x);
        x[0] = 9;
        table.numbers("x")[1] = 9;
        assertThat(table.with("x", new int[] {3, 4}).numbers("x")).containsExactly(3, 4);
        assertThat(table.numbers("x")).containsExactly(1, 2);
    }

    @Test
    void aNumberIsOneLabelHoweverItIsWritten() {
        Table table = column("3", "3.0", "10")
                .append(Table.empty().with("C", new double[] {3}))
                .append(Table.empty().with("c", new int[] {3}));
        assertThat(table.levels("c").labels()).containsExactly("3", "10");
        assertThat(table.levels("c").codes()).containsExactly(0, 0, 1, 0, 0);
        assertThat(column("3.0", "b", "3", "10").levels("c").labels()).containsExactly("10", "3", "b");
    }

    @Test
    void labelsThatDifferByASlipMustBeDeclared() {
        assertRefused(() -> column("Linz", "Graz", "linz").levels("c"), "row 2", "\"linz\"", "\"Linz\"");
        assertRefused(() -> column("Linz", "Linz ").levels("c"), "row 1");
        assertRefused(() -> column("007", "7").levels("c"), "row 1");
        assertThat(column("aa", "AA", "Aa")
                        .ordered("c", "AA", "Aa", "aa")
                        .levels("c")
                        .codes())
                .containsExactly(2, 0, 1);
    }

    @Test
    void anOrderHoldsForPartsAndRefusesOtherLabels() {
        Table table = column("mid", "low").ordered("c", "low", "mid", "high");
        assertThat(table.rows(0, 1).append(column("high")).levels("c").codes()).containsExactly(1, 2);
        assertRefused(() -> table.append(column("top")), "\"top\"", "\"high\"");
        assertRefused(() -> table.ordered("c", "low"), "row 0", "\"mid\"");
        assertRefused(() -> table.ordered("c", "low", "mid", "low"), "once");
    }

    @Test
    void noComesBeforeYesInAnyLanguageAndCase() {
        assertThat(column("ja", "nein", "Ja").levels("c").codes()).containsExactly(1, 0, 1);
        assertThat(column("F", "N").kind("c")).isEqualTo(Table.Kind.TEXT);
    }

    @Test
    void joinedLabelsNeverRunTogether() {
        Table table = column("a:b", "a", "a").with("d", new String[] {"c", "b:c", "b:c"});
        assertThat(table.levels("c", "d").labels()).containsExactly("a:\"b:c\"", "\"a:b\":c");
        assertThat(table.levels("c", "d").codes()).containsExactly(1, 0, 0);
    }

    @Test
    void anExactNameComesFirst() {
        Table table = Table.empty().with("n", new int[] {1}).with("N", new int[] {2});
        assertThat(table.numbers("n")).containsExactly(1);
        assertThat(table.numbers("N")).containsExactly(2);
        assertRefused(() -> table.numbers("m"), "\"m\"", "[\"n\", \"N\"]");
    }

    @Test
    void standardisingTakesTheSampleSd() {
        assertThat(Table.empty().with("x", new int[] {1, 3, 5}).standardised("x"))
                .containsExactly(-1, 0, 1);
        assertRefused(
                () -> Table.empty().with("x", new double[] {0.1, 0.1, 0.1}).standardised("x"), "constant");
    }

    @Test
    void aColumnThatOnlyOneSideHasGetsGaps() {
        Table both = column("a").append(Table.empty().with("x", new int[] {4}));
        assertThat(both.texts("c")).containsExactly("a", null);
        assertThat(both.numbers("x", -1)).containsExactly(-1, 4);
    }

    @Test
    void sizesMustAgree() {
        assertRefused(() -> column("a").with("x", new int[2]), "2 rows", "has 1");
        assertRefused(() -> column("a").rows(0, 2), "<= 1");
    }

    @Test
    void anOutcomeWithAnEventIsCensoredWhereItDidNotHappen() {
        Recipe recipe =
                (m, data) -> m.likelihood("t", exponential(m.prior("rate", gamma(1, 1))), data.outcome("t", "died"));
        Table table = Table.empty()
                .with("t", new double[] {1, 2, 4, Double.NaN})
                .with("died", new String[] {"yes", "no", "yes", null});
        Posterior fit = Mcmc.auto().seed(1).sample(recipe.model(table));
        assertThat(fit.get("rate")).follows(gamma(3, 8));
        assertThat(fit.on(Table.empty().with("id", new int[] {1})).predict("t").get(0))
                .hasQuantile(0.5, 8 * (Math.cbrt(2) - 1));
    }

    @Test
    void aRecipeCannotLearnTwoAnswersUnderOneName() {
        Recipe recipe = (m, data) -> {
            data.standardised("x");
            data.rows(0, 2).standardised("x");
        };
        assertRefused(() -> recipe.model(Table.empty().with("x", new int[] {1, 3, 5})), "a name of its own");
    }

    @Test
    void aTablePrintsItsFirstRows() {
        assertThat(column("Graz", "a\nb").with("x", new double[] {1.0 / 3, Double.NaN}))
                .hasToString("2 rows, 2 columns\n   c         x\nGraz  0.333333\n a b          ");
    }
}
