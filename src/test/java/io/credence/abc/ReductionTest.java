package io.credence.abc;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Levels;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.abc.simulation.Comparison;
import io.credence.model.Distances;
import io.credence.model.Model;
import io.credence.model.Observed;
import io.credence.model.Summaries;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What stands for data that have no summary. */
class ReductionTest {
    private static final double[] X = {1, 2, 3, 4, 5, 6, 7, 8};
    private static final double[] Y = {3, 1, 4, 1, 5, 9, 2, 6};
    private static final Levels GROUP = Levels.of("a", "b", "a", "b", "a", "b", "a", "b");

    /** Y changed so as to keep some statistics and no others. */
    private static final double[] SHUFFLED = {1, 3, 4, 1, 5, 9, 2, 6};

    private static final double[] SHUFFLED_IN_GROUPS = {4, 9, 3, 1, 5, 1, 2, 6};
    private static final double[] SAME_SUM = {4, 1, 4, 1, 5, 8, 2, 6};
    private static final double[] SAME_GROUP_SUMS = {4, 1, 3, 2, 5, 8, 2, 6};
    private static final double[] SAME_LINE = {4, 0, 3, 2, 5, 9, 2, 6};
    private static final double[] LARGER = {3, 1, 4, 1, 5, 10, 2, 6};

    private record Unknowns(Real a, Real b, Real p, Vec byGroup, Vec pair) {}

    private record OnlyDraws(Expr centre) implements Distribution {
        @Override
        public Support support() {
            return Support.real();
        }

        @Override
        public Expr draw(Noise noise) {
            return noise.normal().times(noise.exponential()).plus(centre);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
    private record Case(
            String name, Function<Unknowns, Distribution> family, int size, double[] alike, double[] unlike) {
        Model.Builder builder(double[] y, boolean loop) {
            var m = Model.builder();
            Distribution law = family.apply(new Unknowns(
                    m.prior("a", exponential(1)),
                    m.prior("b", exponential(1)),
                    m.prior("p", beta(1, 1)),
                    m.prior("byGroup", exponential(1), GROUP).at(GROUP),
                    m.prior("pair", normal(0, 1), 2)));
            if (loop) {
                IntStream.range(0, y.length).forEach(i -> m.likelihood("y" + i, law, y[i]));
                return m;
            }
            return m.likelihood("y", law, y);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    static Stream<Case> likelihoods() {
        double[][] design = Arrays.stream(X).mapToObj(x -> new double[] {1, x}).toArray(double[][]::new);
        double[] mirrored = Arrays.stream(Y).map(y -> 31 / 4.0 - y).toArray();
        return Stream.of(
                new Case("a mean", u -> normal(u.a, 2), 1, SAME_SUM, LARGER),
                new Case(
                        "a spread",
                        u -> normal(3, u.a),
                        1,
                        Arrays.stream(Y).map(y -> 6 - y).toArray(),
                        SAME_SUM),
                new Case("both", u -> normal(u.a, u.b), 2, mirrored, SAME_SUM),
                new Case("group means", u -> normal(u.byGroup, 1), 2, SAME_GROUP_SUMS, SAME_SUM),
                new Case("and a spread", u -> normal(u.byGroup, u.b), 3, SHUFFLED_IN_GROUPS, SAME_GROUP_SUMS),
                new Case("group spreads", u -> normal(u.a, u.byGroup), 4, SHUFFLED_IN_GROUPS, SHUFFLED),
                new Case("a line", u -> normal(u.a.plus(u.b.times(X)), 1), 2, SAME_LINE, SHUFFLED),
                new Case("a design", u -> normal(mat(design).dot(u.pair), u.b), 3, Y, SAME_LINE),
                new Case("known errors", u -> normal(u.a, vec(X)), 1, new double[] {4, -3, 4, 1, 5, 9, 2, 6}, SHUFFLED),
                new Case("exposures", u -> poisson(u.a.times(X)), 1, SAME_SUM, LARGER),
                new Case("a log link", u -> poisson(exp(u.a.plus(u.b.times(X)))), 2, SAME_LINE, SHUFFLED),
                new Case("a logit link", u -> binomial(10, invLogit(u.a.plus(u.b.times(X)))), 2, SAME_LINE, SHUFFLED),
                new Case("successes", u -> binomial(10, u.p), 1, SAME_SUM, LARGER),
                new Case("a shape", u -> gamma(u.a, u.b), 2, SHUFFLED, SAME_SUM),
                new Case("logs", u -> logNormal(u.a, u.b), 2, SHUFFLED, SAME_SUM),
                new Case("a bound", u -> uniform(0, u.a), 1, SAME_LINE, LARGER),
                new Case("heavy tails", u -> studentT(4, u.a, u.b), 8, SHUFFLED, SAME_SUM),
                new Case("in groups", u -> studentT(4, u.byGroup, 1), 8, SHUFFLED_IN_GROUPS, SHUFFLED),
                new Case("a curve", u -> normal(sin(u.a.times(X)), 1), 8, Y, SHUFFLED),
                new Case("only draws", u -> new OnlyDraws(u.a), 8, SHUFFLED, SAME_SUM),
                new Case("hidden predictors", u -> new OnlyDraws(u.a.times(X)), 8, Y, SHUFFLED));
    }

    private static double[] summaries(Model.Builder m) {
        return Comparison.of(m.build()).in(Comparison.Form.INFERRED).observed();
    }

    private static double[] written(Model.Builder m) {
        return Comparison.of(m.build()).observed();
    }

    private static double gap(Model.Builder a, Model.Builder b) {
        return Distances.chebyshev().between(summaries(a), summaries(b));
    }

    @ParameterizedTest
    @MethodSource("likelihoods")
    void statisticsTellDataApartJustWhereTheLikelihoodDoes(Case one) {
        assertThat(summaries(one.builder(Y, false))).hasSize(one.size);
        assertThat(gap(one.builder(Y, false), one.builder(one.alike, false))).isLessThan(1e-12);
        assertThat(gap(one.builder(Y, false), one.builder(one.unlike, false))).isGreaterThan(1e-3);
    }

    @Test
    void aLoopIsReducedLikeAVector() {
        likelihoods()
                .filter(one ->
                        Stream.of("both", "successes", "a bound", "heavy tails").anyMatch(one.name::equals))
                .forEach(one -> assertThat(gap(one.builder(Y, true), one.builder(Y, false)))
                        .isLessThan(1e-12));
    }

    @Test
    void aSpreadKeepsItsDigitsBesideAHugeMean() {
        var m = Model.builder();
        double[] far = {1e9 - 1, 1e9 + 1, 1e9 - 1, 1e9 + 1};
        m.likelihood("y", normal(m.prior("mu", normal(0, 1)), m.prior("sd", exponential(1))), far);
        assertThat(summaries(m)).containsExactly(new double[] {4e9, 1}, within(1e-6));
    }

    @Test
    void categoriesAreCountedWithinTheirGroups() {
        var m = Model.builder();
        m.likelihood(
                "y",
                categorical(m.prior("p", dirichlet(vec(1, 1, 1)), GROUP).selectRows(GROUP)),
                new int[] {0, 2, 1, 2, 1, 2, 0, 0});
        assertThat(summaries(m)).containsExactlyInAnyOrder(2, 0, 0, 3);
    }

    @Test
    void rowsOfVectorsAreReducedToo() {
        double[][] rows = {{1, 3}, {2, 2}, {4, 0}, {1, 3}};
        var counts = Model.builder();
        counts.likelihood("y", multinomial(4, counts.prior("p", dirichlet(vec(1, 1)))), rows);
        assertThat(summaries(counts)).containsExactly(8, 8);
        var points = Model.builder();
        points.likelihood("y", multivariateNormal(points.prior("mu", normal(0, 1), 2), identity(2)), rows);
        assertThat(summaries(points)).containsExactly(2, 2, 1.5, -1.5, 1.5);
    }

    @Test
    void missingRowsAreLeftOutAndOwnSummariesStay() {
        var m = Model.builder();
        Real rate = m.prior("rate", exponential(1));
        m.likelihood("y", poisson(rate), Observed.withMissing(new int[] {3, 7, 1}, new boolean[] {false, true, false}));
        m.likelihood("z", poisson(rate), Y).summary("z", Summaries.max());
        assertThat(summaries(m)).containsExactly(9, 4);
        assertThat(summaries(m.distance(Distances.manhattan()))).containsExactly(3, 1, 9);
    }

    private static Model.Builder simulator(double[] y) {
        var m = Model.builder();
        m.prior("a", exponential(1));
        return m.simulator("y", (values, rng, out) -> rng.fillGaussian(out), y);
    }

    @Test
    void aSimulatorsRowsAreSortedOnlyAsItDeclares() {
        assertThat(summaries(simulator(Y))).isEqualTo(Y);
        assertThat(summaries(simulator(new double[] {1e9, 0, 1, 2, 3}).exchangeable("y"))[4])
                .as("an outlier, drawn in")
                .isBetween(5.0, 100.0);
        assertThat(written(simulator(Y).exchangeable("y").build().toBuilder())).containsExactly(1, 1, 2, 3, 4, 5, 6, 9);
        assertThat(written(simulator(Y).exchangeable("y", GROUP))).containsExactly(2, 3, 4, 5, 1, 1, 6, 9);
        assertThat(summaries(
                        simulator(IntStream.range(0, 1_000).asDoubleStream().toArray())
                                .exchangeable("y")))
                .hasSize(32)
                .isSorted()
                .startsWith(0)
                .endsWith(999);
    }

    @Test
    void aWrongDeclarationIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> simulator(Y).exchangeable("a"))
                .withMessageContaining("no simulator named a");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> simulator(Y).exchangeable("y", Levels.of("a", "b")))
                .withMessageContaining("2 rows, but y has 8");
    }
}
