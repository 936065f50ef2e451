package io.credence.model;

import static io.credence.Refusals.assertRefused;
import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.internal.graph.Numerically.assertClose;
import static io.credence.internal.language.expr.Nodes.nodeOf;
import static io.credence.internal.language.expr.Nodes.subscriptOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Numerically;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.problem.fold.Folding;
import io.credence.internal.problem.fold.Term;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ObservedTest {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    private final Model.Builder m = Model.builder();
    private final Real rate = m.prior("rate", gamma(2, 1));
    private final Map<Node, double[]> point = new HashMap<>(Map.of(nodeOf(rate), new double[] {0.5}));

    private Likelihood likelihood() {
        return Declarations.of(m.build()).ofKind(Likelihood.class).get(0);
    }

    private Prior unknowns() {
        return Declarations.of(m.build()).priors().get(1);
    }

    private void assertRows(Node logDensity, double... probabilities) {
        double[] expected = Arrays.stream(probabilities).map(Math::log).toArray();
        assertClose("the rows", Evaluator.value(logDensity, point), expected, 1e-12);
        Node folded = Term.total(Folding.of(List.of(logDensity)));
        assertClose(
                "their total",
                Evaluator.value(folded, point),
                new double[] {Arrays.stream(expected).sum()},
                1e-12);
        Numerically.assertGradient(folded, List.of(nodeOf(rate)), point);
    }

    @Test
    void aCensoredTimeCountsAsItsSurvival() {
        m.likelihood(
                "t",
                exponential(rate.times(vec(1, 2, 4))),
                Observed.rightCensored(new double[] {2, 3, 0}, new boolean[] {true, false, false}));
        assertRows(likelihood().logDensity(), 0.5 * Math.exp(-1), Math.exp(-3), 1);
        assertThat(likelihood().censored()).isTrue();
    }

    @Test
    void boundsMayBeEqualInfiniteOrFarInATail() {
        m.likelihood(
                "t",
                weibull(1, pow(rate, -1)),
                Observed.between(new double[] {2, -INFINITY, 1, 4, 0, 400}, new double[] {4, 2, 1, INFINITY, 2, 402}));
        double e = Math.exp(-1);
        assertRows(
                likelihood().logDensity(),
                e - e * e,
                1 - e,
                0.5 * Math.sqrt(e),
                e * e,
                1 - e,
                Math.exp(-200) * (1 - e));
    }

    @Test
    void countsIncludeTheirBounds() {
        m.likelihood("k", geometric(rate), Observed.between(new double[] {1, 2, 0.5}, new double[] {2, INFINITY, 1.5}));
        assertRows(likelihood().logDensity(), 0.375, 0.25, 0.25);
    }

    @Test
    void aCensoredCountLiesAboveItsTime() {
        m.likelihood("k", geometric(rate), Observed.rightCensored(new double[] {2}, new boolean[] {false}));
        assertRows(likelihood().logDensity(), 0.125);
    }

    @Test
    void missingOutcomesBecomeAParameterNamedByRow() {
        double[] y = new double[12];
        boolean[] missing = new boolean[12];
        y[2] = Double.NaN;
        missing[2] = true;
        missing[10] = true;
        m.likelihood(
                "y",
                exponential(rate.times(vec(IntStream.rangeClosed(1, 12).toArray()))),
                Observed.withMissing(y, missing));
        Vec unknown = m.build().vec("y");
        assertThat(List.of(subscriptOf(unknown, 0), subscriptOf(unknown, 1))).containsExactly("[2]", "[10]");
        point.put(nodeOf(unknown), new double[] {2, 0});
        assertRows(unknowns().logDensity(), 1.5 * Math.exp(-3), 5.5);
        assertRows(likelihood().logDensity(), 0.5, 1, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6);
        assertThat(likelihood().censored()).isFalse();
    }

    @Test
    void aMissingCountKeepsTheArgumentsOfItsOwnRow() {
        m.likelihood("k", binomial(vec(2, 1000, 3), rate), Observed.withMissing(new int[] {1, -9, 3}, new boolean[] {
            false, true, false
        }));
        assertRows(likelihood().logDensity(), 0.5, 0.125);
        assertThat(unknowns().node().range()).isEqualTo(new Range(0, 1000, true));
        assertThat(Evaluator.value(unknowns().law().draw(Shape.vector(1)), point)[0])
                .isBetween(420.0, 580.0);
    }

    @Test
    void missingCategoriesKeepTheProbabilitiesOfTheirOwnRows() {
        Mat p = softmax(mat(vec(real(0), log(rate)), vec(log(rate), real(0)), vec(0, 0)));
        m.likelihood("k", categorical(p), Observed.withMissing(new int[3], new boolean[] {true, true, true}));
        point.put(unknowns().node(), new double[] {1, 1, 0});
        assertRows(unknowns().logDensity(), 1 / 3.0, 2 / 3.0, 0.5);
    }

    @Test
    void anImputedColumnHasItsUnknownsInPlaceAndWithinTheirBounds() {
        Vec x = m.impute(
                "x",
                exponential(rate),
                Observed.between(new double[] {-INFINITY, 3, -INFINITY, 4}, new double[] {2, 3, INFINITY, INFINITY}));
        point.put(unknowns().node(), new double[] {1, 7, 5});
        assertThat(Evaluator.value(nodeOf(x), point)).containsExactly(1, 3, 7, 5);
        Node joint =
                unknowns().logDensity().sum().plus(likelihood().logDensity().sum());
        assertRows(joint, Math.pow(0.5, 4) * Math.exp(-8));
        double[] drawn = Evaluator.value(unknowns().law().draw(Shape.vector(3)), point);
        assertThat(drawn[0]).isBetween(0.0, 2.0);
        assertThat(drawn[2]).isGreaterThan(4);
    }

    @Test
    void aModelWithMissingRowsCanBeBuiltOn() {
        m.likelihood("y", normal(rate, 1), Observed.withMissing(new double[2], new boolean[] {true, false}));
        Model.Builder more = m.build().toBuilder().summary("y", Summaries.mean());
        assertRefused(() -> more.prior("y", normal(0, 1)), "already taken");
        more.prior("next", normal(rate, 1));
        assertThat(Declarations.of(more.build()).priors().stream()
                        .map(prior -> ((Variable) prior.node().op()).index()))
                .containsExactly(0, 1, 2);
    }

    @Test
    void aCompleteColumnAddsNoParameter() {
        Vec x = m.impute("x", exponential(rate), Observed.withMissing(new double[] {1, 2}, new boolean[2]));
        assertThat(nodeOf(x).values()).containsExactly(1, 2);
        assertThat(Declarations.of(m.build()).priors()).hasSize(1);
    }

    @Test
    void whatCannotBeMeantIsRefusedByRow() {
        boolean[] firstMissing = {true, false};
        assertRefused(
                () -> Observed.withMissing(new double[] {1, Double.NaN}, firstMissing),
                "values[1] is NaN",
                "missing[1]");
        assertRefused(() -> Observed.between(new double[] {2}, new double[] {1}), "lower[0] is 2");
        assertRefused(() -> Observed.rightCensored(new double[1], firstMissing), "length 1", "length 2");
        assertRefused(
                () -> m.likelihood("k", poisson(rate), Observed.withMissing(new int[] {-1, -1}, firstMissing)),
                "k[1] is -1");
        assertRefused(
                () -> m.likelihood("k", poisson(rate), Observed.between(new double[] {1.2}, new double[] {1.8})),
                "k[0] lies between 1.2 and 1.8");
        assertRefused(
                () -> m.likelihood(
                        "k", poisson(rate.times(vec(1, 2, 3))), Observed.withMissing(new int[2], firstMissing)),
                "length 2");
    }
}
