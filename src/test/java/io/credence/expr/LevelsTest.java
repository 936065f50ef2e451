package io.credence.expr;

import static io.credence.distribution.Distributions.normal;
import static io.credence.internal.language.expr.Nodes.nodeOf;
import static io.credence.internal.language.expr.Nodes.subscriptOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.credence.internal.graph.Evaluator;
import io.credence.model.Model;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LevelsTest {
    private final Levels country = Levels.of("FR", "DE", "FR", "IT");
    private final Model.Builder m = Model.builder();
    private final Vec theta = m.prior("theta", normal(0, 1), country);

    private double[] value(Expr x) {
        return Evaluator.value(nodeOf(x), Map.of(nodeOf(theta), new double[] {10, 20, 30}));
    }

    @Test
    void labelsAreSortedAndCodesPointIntoThem() {
        country.codes()[0] = 7;
        assertThat(country.labels()).containsExactly("DE", "FR", "IT");
        assertThat(country.codes()).containsExactly(1, 0, 1, 2);
    }

    @Test
    void elementsGoByNameEvenInAnotherColumn() {
        assertThat(value(theta.at("FR"))).containsExactly(20);
        assertThat(value(theta.at(country))).containsExactly(20, 10, 20, 30);
        assertThat(value(theta.at(Levels.of("IT", "FR")))).containsExactly(30, 20);
    }

    @Test
    void namesSurviveArithmetic() {
        assertThat(subscriptOf(Functions.exp(theta.times(2)), 0)).isEqualTo("[DE]");
        assertThat(subscriptOf(m.prior("b", normal(0, 1), country, 2).transpose(), 5))
                .isEqualTo("[1,IT]");
    }

    @Test
    void unknownNamesAndMixedGroupsAreRefused() {
        Vec other = m.prior("other", normal(0, 1), Levels.of("a", "b", "c"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> theta.at("de"))
                .withMessageContaining("\"de\" among [DE, FR, IT]");
        assertThatIllegalArgumentException().isThrownBy(() -> theta.plus(other)).withMessageContaining("[a, b, c]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Levels.of("a", null))
                .withMessageContaining("column[1] is null");
    }

    @Test
    void groupsMayKeepTheOrderInWhichTheyAppear() {
        Levels sizes = Levels.inOrder("small", "large", "small", "medium");
        assertThat(sizes.labels()).containsExactly("small", "large", "medium");
        assertThat(sizes.codes()).containsExactly(0, 1, 0, 2);
    }

    @Test
    void productsAndSolvesRefuseGroupsInAnotherOrder() {
        Levels ab = Levels.inOrder("a", "b");
        Levels ba = Levels.inOrder("b", "a");
        Mat square = m.prior("square", normal(0, 1), ab, ab);
        Mat other = m.prior("other", normal(0, 1), ba, ba);
        Vec swapped = m.prior("swapped", normal(0, 1), ba);
        List<Runnable> mismatches = List.of(
                () -> square.dot(swapped),
                () -> swapped.dot(square),
                () -> Functions.mat(square.row(0), swapped),
                () -> square.dot(other),
                () -> Functions.solve(square, swapped),
                () -> Functions.solve(square, other),
                () -> Functions.solveLower(square, swapped),
                () -> Functions.solveLower(square, other));
        for (Runnable mismatch : mismatches) {
            assertThatIllegalArgumentException().isThrownBy(mismatch::run).withMessageContaining("[b, a]");
        }
        assertThat(subscriptOf(other.dot(swapped), 0)).isEqualTo("[b]");
    }
}
