package io.credence.regression;

import static io.credence.distribution.Distributions.normal;
import static io.credence.regression.Samples.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.credence.data.Table;
import io.credence.model.Recipe;
import io.credence.random.Rng;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalsTest {
    private static final Table DATA = data();

    private static Table data() {
        Table table = Samples.predictors(24, 4);
        double[] x = table.numbers("x");
        double[] z = table.numbers("z");
        return table.with("y", column(24, row -> row % 5))
                .with("sum", column(24, row -> 2000 + x[row] - 3 * z[row]))
                .with("same", column(24, row -> 7))
                .with("one", Samples.labels("only", 24, row -> 0));
    }

    /** The @ marks the place. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            y ~ x + @prize;                 prize
            y ~ x + z + @sum;               sum is redundant: in these 24 rows it is a combination of Intercept, x, z
            y ~ x + @same;                  a multiple of Intercept
            y ~ x + @one;                   only the label
            y ~ z + @log(x);                log(x) is NaN in row
            y ~ log(@a);                    a0
            y ~ x + @poly(z, 2);            There is no function poly
            y ~ gp(z, kernel = @cubic);     is no kernel
            y ~ gp(z, iso = @2);            TRUE or FALSE
            y ~ gp(@same);                  two different values
            y ~ x + @2;                     only numbers that are terms
            y ~ x^@0.5;                     I(x^2)
            y ~ x + 1 | @g;                 Groups go in brackets
            y ~ a * @s(x);                  cannot be part of an interaction
            y ~ (1 + @s(x) | g);            cannot be part of another term
            y ~ (1 | g) + (@x | g);         already taken
            y ~ (1 | @log(x));              name of a column
            y ~ s(@same);                   distinct values
            y ~ s(x, k = @2);               whole number from 3
            y ~ s(x, @bs = cr);             no option
            y ~ @s(x, z);                   gp(x, y)
            y ~ @x + y;                     is the outcome
            @~ x;                           needs an outcome
            @cbind(y, same) ~ x;            trials(shots)
            y | trials(@same) ~ x;          Only a binomial
            @a ~ x;                         categorical or ordinal
            """)
    void anErrorNamesItsCauseAndPointsAtIt(String marked, String cause) {
        String formula = marked.replace("@", "");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Regression.normal(formula).model(DATA))
                .withMessageContaining(cause)
                .withMessageEndingWith("\n    " + formula + "\n    " + " ".repeat(marked.indexOf('@')) + "^");
    }

    @Test
    void settingsThatWouldDoNothingAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        Regression.normal("y ~ x").prior("b[z]", normal(0, 1)).model(DATA))
                .withMessageContainingAll("b[z]", "b[x]", "sigma");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Regression.poisson("y ~ x").scale("~ x"))
                .withMessageContaining("no scale");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Regression.normal("y ~ x").scale("y ~ x"))
                .withMessageContaining("no left side");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Regression.ordinal("a ~ x").model(DATA))
                .withMessageContaining("no declared order");
    }

    @Test
    void aTableWithoutRowsIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Regression.normal("y ~ x").model(DATA.rows(0, 0)))
                .withMessageContaining("no rows");
    }

    @Test
    void aRecipeThatFillsTheHeapIsRefused() {
        Recipe greedy = (m, data) -> {
            throw new OutOfMemoryError();
        };
        assertThatIllegalArgumentException()
                .isThrownBy(() -> greedy.model(DATA))
                .withMessageContaining("24 rows filled the heap");
    }

    @Test
    void aParameterGivesWayToAnOutcomeOfItsName() {
        Table data = DATA.with("b", DATA.numbers("z")).with("shape", column(24, row -> row + 1));
        assertThat(Regression.gamma("shape ~ x").model(data).quantities()).containsOnlyKeys("b", "shape_");
        assertThat(Regression.normal("b ~ x")
                        .prior("b_[x]", normal(7, 3))
                        .model(data)
                        .toString())
                .contains("b_[2] ~", "x ~ normal(7, 3)", "b[24] ~");
    }

    @Test
    void binomialCountsNeedTheirTotals() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Regression.binomial("y ~ x").model(DATA))
                .withMessageContaining("y | trials(column)");
    }

    @Test
    void redundantColumnsAreTakenUnderAPriorOfOnesOwn() {
        assertThat(Regression.normal("y ~ x + z + sum")
                        .prior("b", normal(0, 1))
                        .model(DATA)
                        .vec("b")
                        .length())
                .isEqualTo(4);
    }

    @Test
    void anyTextIsAModelOrIsRefusedAtSomePlace() {
        List<String> operands =
                List.of("x", "z", "a", "g", "sum", "0", "1", "2", "s(x)", "(x | g)", "(1 | g/a)", "`x`", "pi");
        List<String> joins = List.of("+", "+", "+", "-", "*", ":", "/", "^", "|", "||", ">", ",", "=");
        List<String> openings = List.of("(", "I(", "log(", "s(", "factor(", "offset(", "scale(");
        String noise = "()`~|,.-e1 \n\0$é\uD83D";
        Rng rng = Rng.of(1);
        int models = 0;
        for (int trial = 0; trial < 5000; trial++) {
            StringBuilder text = new StringBuilder(pick(operands, rng));
            for (int steps = rng.nextInt(5); steps > 0; steps--) {
                switch (rng.nextInt(8)) {
                    case 0, 1 -> text.insert(0, pick(openings, rng)).append(')');
                    case 2 -> text.insert(rng.nextInt(text.length()), noise.charAt(rng.nextInt(noise.length())));
                    default -> text.append(pick(joins, rng)).append(pick(operands, rng));
                }
            }
            try {
                Regression.normal("y ~ " + text).model(DATA);
                models++;
            } catch (IllegalArgumentException e) {
                assertThat(e).as(text.toString()).hasMessageEndingWith("^");
            }
        }
        assertThat(models).isBetween(500, 4500);
    }

    private static String pick(List<String> options, Rng rng) {
        return options.get(rng.nextInt(options.size()));
    }
}
