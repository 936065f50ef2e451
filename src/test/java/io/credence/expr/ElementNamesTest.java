package io.credence.expr;

import static io.credence.Refusals.assertRefused;
import static io.credence.distribution.Distributions.normal;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.model.Model;
import io.credence.montecarlo.MonteCarlo;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ElementNamesTest {
    private static List<String> namesOf(Levels rows, Levels columns) {
        var m = Model.builder();
        m.prior("m", normal(0, 1), rows, columns);
        return MonteCarlo.draws(2).seed(1).sample(m.build()).names();
    }

    @Test
    void onlyLabelsThatCouldMeanTwoElementsAreQuoted() {
        assertThat(namesOf(Levels.of("a", "a,b"), Levels.of("b,c", "c")))
                .containsExactly("m[\"a\",\"b,c\"]", "m[a,c]", "m[a,b,b,c]", "m[\"a,b\",\"c\"]");
    }

    @Provide
    Arbitrary<Set<String>> labels() {
        return Arbitraries.strings()
                .withChars("a,\"")
                .ofMaxLength(3)
                .set()
                .ofMinSize(1)
                .ofMaxSize(25);
    }

    @Property(tries = 200)
    void everyElementHasItsOwnName(@ForAll("labels") Set<String> rows, @ForAll("labels") Set<String> columns) {
        assertThat(namesOf(Levels.of(rows.toArray(String[]::new)), Levels.of(columns.toArray(String[]::new))))
                .hasSize(rows.size() * columns.size());
    }

    @Test
    void elementsOfTwoStatementsCannotShareAName() {
        var m = Model.builder();
        m.prior("u", normal(0, 1), Levels.of("x][y"));
        m.prior("u[x]", normal(0, 1), Levels.of("y"));
        assertRefused(m::build, "u[x][y] is already taken");
    }
}
