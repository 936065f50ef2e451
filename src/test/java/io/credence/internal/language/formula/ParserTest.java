package io.credence.internal.language.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.credence.internal.language.formula.Syntax.Brackets;
import io.credence.internal.language.formula.Syntax.Call;
import io.credence.internal.language.formula.Syntax.Chain;
import io.credence.internal.language.formula.Syntax.Literal;
import io.credence.internal.language.formula.Syntax.Name;
import io.credence.internal.language.formula.Syntax.Signed;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ParserTest {
    private static final Place NOWHERE = new Place("", 0);
    private static final List<String> LETTERS = List.of("x", "e", "é", ".", "1", "_", " ", "+", "(", "~");

    /** R's operators, from the loosest. */
    private static final List<List<String>> LEVELS = Stream.of("=", "| ||", "< <= > >= == !=", "+ -", "* /", ":")
            .map(level -> List.of(level.split(" ")))
            .toList();

    @Property(tries = 300)
    void whatIsPrintedIsReadBack(@ForAll("trees") Syntax left, @ForAll("trees") Syntax right) {
        Formula read = Formula.parse(left.text() + " ~ " + right.text());
        assertThat(shapeOf(Objects.requireNonNull(read.left()))).isEqualTo(shapeOf(left));
        assertThat(shapeOf(read.right())).isEqualTo(shapeOf(right));
    }

    private static List<Object> shapeOf(Syntax tree) {
        return List.of(
                tree.getClass(),
                tree.text(),
                tree.parts().stream().map(ParserTest::shapeOf).toList());
    }

    @Provide
    Arbitrary<Syntax> trees() {
        return Arbitraries.randomValue(random -> tree(0, 3, random));
    }

    /** A tree whose loosest operator is at this level or a tighter one. */
    private static Syntax tree(int level, int depth, Random random) {
        if (level == LEVELS.size()) {
            Syntax base = operand(depth, random);
            return switch (random.nextInt(6)) {
                case 0 -> new Signed(NOWHERE, random.nextBoolean(), tree(level, depth, random));
                case 1 -> new Chain(List.of(base, tree(level, depth, random)), List.of("^"));
                default -> base;
            };
        }
        List<Syntax> parts = new ArrayList<>(List.of(tree(level + 1, depth, random)));
        List<String> operators = new ArrayList<>();
        while (random.nextInt(6) == 0) {
            operators.add(pick(LEVELS.get(level), random));
            parts.add(tree(level + 1, depth, random));
        }
        return operators.isEmpty() ? parts.get(0) : new Chain(parts, operators);
    }

    private static Syntax operand(int depth, Random random) {
        return switch (random.nextInt(depth == 0 ? 8 : 10)) {
            case 0, 1 -> new Literal(NOWHERE, pick(List.of("0", "1", "2.5", ".5", "1e-3"), random));
            case 8 -> new Brackets(NOWHERE, tree(0, depth - 1, random));
            case 9 -> new Call(NOWHERE, "f", List.of(tree(0, depth - 1, random), tree(0, depth - 1, random)));
            default -> new Name(NOWHERE, pick(LETTERS, random) + pick(LETTERS, random));
        };
    }

    private static String pick(List<String> options, Random random) {
        return options.get(random.nextInt(options.size()));
    }

    @Test
    void anErrorPointsAtItsPlace() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Formula.parse("y ~ unit price + z"))
                .withMessage("""
                Expected an operator, such as +, but found p. A name with spaces or signs goes between `backquotes`.
                    y ~ unit price + z
                             ^""");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Formula.parse("y ~ x + (1 | g"))
                .withMessage("""
                This bracket is never closed.
                    y ~ x + (1 | g
                            ^""");
    }

    @Test
    void longFormulasAreReadAndHugeOnesRefused() {
        List<String> names = IntStream.range(0, 5000).mapToObj(j -> "x" + j).toList();
        assertThat(TermList.of(Formula.rightSide(String.join(" + ", names))).products())
                .hasSize(5000);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TermList.of(Formula.rightSide(String.join(" * ", names))))
                .withMessageContaining("more than 10000 terms");
        for (String opening : List.of("(", "-", "x^", "log(")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Formula.parse(opening.repeat(100_000)))
                    .withMessageContaining("nested");
        }
    }
}
