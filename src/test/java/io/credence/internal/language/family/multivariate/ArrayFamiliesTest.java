package io.credence.internal.language.family.multivariate;

import static io.credence.Refusals.assertRefused;
import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.internal.graph.Numerically.assertClose;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.credence.distribution.Family;
import io.credence.distribution.Support;
import io.credence.distribution.VectorDistribution;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Data;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Numerically;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.graph.constraint.Constraint;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.language.distribution.Law;
import io.credence.internal.problem.fold.Folding;
import io.credence.internal.problem.fold.Term;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArrayFamiliesTest {
    private static final double[][] SCALE = {{4, 1, -0.5}, {1, 2, 0.3}, {-0.5, 0.3, 1}};
    private static final double[][] MATRIX = {{2, 0.4, 0.1}, {0.4, 3, -1}, {0.1, -1, 1.5}};
    private static final double[] MEAN = {1, -2, 0.5};
    private static final double[] POINT = {0.3, -1, 2};
    private static final double[] SHARES = {0.2, 0.3, 0.5};
    private static final Vec START = vec(0.3, 0.7);
    private static final Mat MOVES = mat(new double[][] {{0.9, 0.1}, {0.4, 0.6}});
    private static final int DRAWS = 10_000;

    private static void assertNear(double actual, double expected) {
        assertThat(actual).isCloseTo(expected, within(1e-11 * Math.max(1, Math.abs(expected))));
    }

    /** Within 4.5 standard errors, which chance exceeds once in 150,000. */
    private static void assertMean(Object what, DoubleStream draws, double expected) {
        var moments = new SummaryStatistics();
        draws.forEach(moments::addValue);
        double error = moments.getStandardDeviation() / Math.sqrt(moments.getN());
        assertThat(moments.getMean()).as("%s", what).isCloseTo(expected, within(4.5 * error + 1e-12));
    }

    @Test
    void densitiesMatchSciPy() {
        assertNear(multivariateNormal(MEAN, SCALE).logDensity(POINT), -4.856295724061479);
        assertNear(multivariateNormalCholesky(MEAN, cholesky(mat(SCALE))).logDensity(POINT), -4.856295724061479);
        assertNear(multivariateStudentT(4.5, MEAN, SCALE).logDensity(POINT), -5.11510448667112);
        assertNear(wishart(4.5, SCALE).logDensity(MATRIX), -12.258828504090207);
        assertNear(inverseWishart(4.5, SCALE).logDensity(MATRIX), -12.400266274150763);
        assertNear(dirichlet(vec(0.5, 2, 3.5)).logDensity(SHARES), 0.8820313980015224);
        assertNear(multinomial(7, SHARES).logDensity(new double[] {1, 2, 4}), -2.136011893168231);
    }

    @Test
    void densitiesMatchClosedForms() {
        // The 3 by 3 correlation matrices have volume π²/2, and one correlation is a stretched beta.
        assertNear(
                lkjCholesky(3, 1).logDensity(new double[][] {{1, 0, 0}, {0.6, 0.8, 0}, {0, 0.28, 0.96}}),
                Math.log(0.8 * 2 / (Math.PI * Math.PI)));
        assertNear(lkjCholesky(2, 2).logDensity(new double[][] {{1, 0}, {0.6, 0.8}}), Math.log(0.75 * 0.64));
        assertNear(ordered(uniform(0, 2), 3).logDensity(SHARES), Math.log(6 / 8.0));
        assertNear(
                randomWalk(normal(1, 1), normal(0, 1), 3).logDensity(POINT),
                multivariateNormal(vec(1, 1, 1), new double[][] {{1, 1, 1}, {1, 2, 2}, {1, 2, 3}})
                        .logDensity(POINT));
        assertNear(independent(exponential(2), bernoulli(0.3)).logDensity(new double[] {1, 1}), Math.log(0.6) - 2);
        assertNear(dirichlet(vec(1, 2)).logDensity(new double[] {0, 1}), Math.log(2));
        assertNear(multinomial(2, vec(0, 1)).logDensity(new double[] {0, 2}), 0);
    }

    @Test
    void thereIsNoDensityOutsideTheSupport() {
        assertThat(DoubleStream.of(
                        dirichlet(SHARES).logDensity(new double[] {0.2, 0.3, 0.4}),
                        multinomial(7, SHARES).logDensity(new double[] {1, 2, 3}),
                        ordered(normal(0, 1), 3).logDensity(POINT),
                        wishart(3, identity(2)).logDensity(new double[][] {{1, 2}, {2, 1}}),
                        inverseWishart(3, identity(2)).logDensity(new double[][] {{1, 0.1}, {0.2, 1}}),
                        lkjCholesky(2, 1).logDensity(new double[][] {{1, 0}, {0.6, 0.6}})))
                .containsOnly(Double.NEGATIVE_INFINITY);
    }

    static Stream<Family> continuousFamilies() {
        return Stream.of(
                multivariateNormal(MEAN, SCALE),
                multivariateStudentT(4.5, MEAN, SCALE),
                dirichlet(vec(0.5, 2, 3.5)),
                wishart(4.5, SCALE),
                inverseWishart(4.5, SCALE),
                lkjCholesky(4, 1.5),
                ordered(normal(1, 2), 3),
                ordered(normal(0, 1).truncated(0, Double.POSITIVE_INFINITY), 3),
                ordered(beta(2, 3), 2),
                randomWalk(normal(1, 2), studentT(5, vec(0.5, -1), 1), 3),
                independent(gamma(2, 3), normal(1, 2), beta(2, 2)),
                mixture(START, multivariateNormal(MEAN, SCALE), multivariateNormal(POINT, MATRIX)),
                mixture(START, dirichlet(vec(2, 5)), dirichlet(vec(6, 1))),
                hiddenMarkov(START, MOVES, 4, normal(0, 1), normal(2, 0.5)),
                hiddenMarkov(
                        START,
                        MOVES,
                        3,
                        independent(exponential(1), exponential(5)),
                        independent(exponential(4), exponential(1))));
    }

    /** Stein's identity: on the free scale, draws from a density have E[∂ᵢ log p] = 0 and E[uⱼ·∂ᵢ log p] = −δᵢⱼ. */
    @ParameterizedTest
    @MethodSource("continuousFamilies")
    void drawsFollowTheDensity(Family family) {
        Law law = new Law(family);
        Node free = Variable.placeholder("free", law.constraint().freeShape(law.shape()));
        Constraint.Transformed value = law.constraint().constrain(free, law.shape());
        Node score = Gradient.of(
                        law.logDensity(value.value()).plus(value.logJacobian().sum()), List.of(free))
                .get(0);
        Node drawn = law.constraint().unconstrain(law.draw(law.shape()));
        Routine routine = Evaluator.bind(
                List.of(Concat.of(List.of(Graphs.substitute(score, Map.of(free, drawn)), drawn))), Map.of(), Rng.of(1));
        List<double[]> draws = Stream.generate(() -> {
                    routine.run();
                    return routine.output(0).clone();
                })
                .limit(DRAWS)
                .toList();
        int n = free.size();
        for (int k = 0; k < n * n; k++) {
            int i = k / n;
            int j = k % n;
            assertMean(law, draws.stream().mapToDouble(draw -> draw[i]), 0);
            assertMean(law, draws.stream().mapToDouble(draw -> draw[i] * draw[n + j]), i == j ? -1 : 0);
        }
    }

    @ParameterizedTest
    @MethodSource("continuousFamilies")
    void rowsHaveTheDensitiesOfSingleVectors(Family family) {
        if (family instanceof VectorDistribution vectors) {
            Law law = new Law(family);
            Shape shape = Shape.matrix(3, vectors.length());
            Node rows = Constant.of(shape, Evaluator.value(law.draw(shape), Map.of()));
            double[] expected = Arrays.stream(Data.rows(shape, rows.values()))
                    .mapToDouble(vectors::logDensity)
                    .toArray();
            assertThat(expected).doesNotContain(Double.NEGATIVE_INFINITY).doesNotHaveDuplicates();
            assertClose(law, law.logDensity(rows).values(), expected, 1e-12);
        }
    }

    @Test
    void manyRowsOfNormalDataFoldToAFew() {
        Node mean = Variable.placeholder("mean", Shape.vector(3));
        Node covariance = Variable.placeholder("covariance", Shape.matrix(3, 3));
        Map<Node, double[]> point =
                Map.of(mean, MEAN, covariance, nodeOf(mat(SCALE)).values());
        VectorDistribution known = multivariateNormal(MEAN, SCALE);
        double[][] rows = known.sample(2000, 1);
        Node unfolded = nodeOf(
                multivariateNormal(exprOf(mean), (Mat) exprOf(covariance)).logDensity(mat(rows)));
        Node folded = Term.total(Folding.of(List.of(unfolded)));
        double[] expected = Arrays.stream(rows).mapToDouble(known::logDensity).toArray();
        assertClose("the rows", Evaluator.value(unfolded, point), expected, 1e-12);
        assertNear(Evaluator.value(folded, point)[0], Arrays.stream(expected).sum());
        assertThat(Program.cost(List.of(folded))).isLessThan(rows.length);
    }

    @Test
    void argumentsMayDifferByRow() {
        Mat rows = mat(new double[][] {POINT, MEAN});
        assertClose(
                "means",
                nodeOf(multivariateNormal(mat(new double[][] {MEAN, POINT}), SCALE)
                                .logDensity(rows))
                        .values(),
                new double[] {-4.856295724061479, -4.856295724061479},
                1e-12);
        Law counts = new Law(multinomial(vec(3, 5), mat(vec(1, 0), vec(0, 1))));
        assertThat(Evaluator.value(counts.draw(counts.shape()), Map.of())).containsExactly(3, 0, 0, 5);
    }

    @Test
    void aRowOutsideOnePartOfAMixtureLeavesTheOtherRowsAlone() {
        VectorDistribution boxes =
                mixture(START, independent(uniform(0, 1), uniform(0, 1)), independent(uniform(0, 2), uniform(0, 2)));
        assertClose(
                "rows",
                nodeOf(boxes.logDensity(mat(vec(0.5, 0.5), vec(0.5, 1.5)))).values(),
                new double[] {Math.log(0.475), Math.log(0.175)},
                1e-12);
    }

    @Test
    void multinomialDrawsHaveTheRightMoments() {
        double[][] draws = multinomial(20, SHARES).sample(DRAWS, 1);
        assertThat(Arrays.stream(draws).mapToDouble(draw -> Arrays.stream(draw).sum()))
                .containsOnly(20.0);
        assertMean("the first", Arrays.stream(draws).mapToDouble(draw -> draw[0]), 4);
        assertMean("the covariance", Arrays.stream(draws).mapToDouble(draw -> (draw[1] - 6) * (draw[2] - 10)), -3);
    }

    @Test
    void aDirichletOfTinyAlphaPicksACorner() {
        double[][] draws = dirichlet(vec(1e-5, 2e-5, 7e-5)).sample(DRAWS, 1);
        assertThat(Arrays.stream(draws)
                        .allMatch(draw -> Math.abs(Arrays.stream(draw).sum() - 1) < 1e-14))
                .isTrue();
        assertMean("the first", Arrays.stream(draws).mapToDouble(draw -> draw[0] > 0.5 ? 1 : 0), 0.1);
        assertMean("the third", Arrays.stream(draws).mapToDouble(draw -> draw[2] > 0.5 ? 1 : 0), 0.7);
    }

    @Test
    void aHiddenMarkovModelSurvivesLongSeriesAndStatesThatCannotBeReached() {
        double[] series = new double[5000];
        Arrays.fill(series, 100);
        Mat stay = identity(2);
        assertNear(
                hiddenMarkov(vec(1, 0), stay, 5000, normal(0, 1), normal(100, 1))
                        .logDensity(series),
                5000 * normal(0, 1).logDensity(100));
        assertNear(
                hiddenMarkov(START, mat(START, START), 5000, normal(99, 1), normal(103, 1))
                        .logDensity(series),
                5000 * mixture(START, normal(99, 1), normal(103, 1)).logDensity(100));
        assertThat(hiddenMarkov(vec(1, 0), stay, 2, uniform(0, 1), uniform(0, 3))
                        .logDensity(new double[] {2, 2}))
                .isEqualTo(Double.NEGATIVE_INFINITY);
    }

    @Test
    void aHiddenMarkovModelHasItsGradientAcrossRescalings() {
        Node node = Variable.placeholder("p", Shape.vector(6));
        Vec p = (Vec) exprOf(node);
        Mat moves = softmax(mat(p.slice(0, 2), p.slice(2, 4)));
        Real logDensity = hiddenMarkov(moves.row(0), moves, 400, normal(p.at(4), 0.3), normal(p.at(5), 0.3))
                .logDensity(vec(normal(0, 1).sample(400, 1)));
        Numerically.assertGradient(
                nodeOf(logDensity), List.of(node), Map.of(node, new double[] {2, -1, 0, 1.5, -1, 1}));
    }

    @Test
    void aCovarianceThatIsNotOneIsRefusedAsDataAndRejectedAsAProposal() {
        assertRefused(
                () -> multivariateNormal(START, new double[][] {{1, 0.5}, {0.4, 1}}),
                "covariance[0,1] is 0.5",
                "symmetric",
                "0.4");
        assertRefused(
                () -> multivariateNormal(START, new double[][] {{1, 2}, {2, 1}}),
                "smallest eigenvalue of covariance",
                "positive definite");
        assertRefused(() -> multivariateNormalCholesky(MEAN, SCALE), "factor[0,1] is 1", "lower triangular");
        Node proposed = Variable.placeholder("s", Shape.matrix(2, 2));
        Node logDensity = new Law(multivariateNormal(START, (Mat) exprOf(proposed))).logDensity(nodeOf(START));
        for (double[] bad : new double[][] {
            {1, 0.5, 0.4, 1}, {1, 2, 2, 1}, {Double.NaN, 0, 0, 1}, {Double.POSITIVE_INFINITY, 0, 0, 1}
        }) {
            assertThat(Evaluator.value(logDensity, Map.of(proposed, bad))).containsExactly(Double.NEGATIVE_INFINITY);
        }
    }

    @Test
    void badArgumentsAreRefusedByName() {
        assertRefused(() -> multivariateNormal(START, SCALE), "mean is a vector of length 2", "3 x 3");
        assertRefused(() -> dirichlet(vec(1, 0)), "alpha[1] is 0");
        assertRefused(() -> multinomial(5, vec(0.5, 0.4)), "The sum of p is 0.9");
        assertRefused(() -> wishart(2, SCALE), "df is 2", "above 2");
        assertRefused(() -> ordered(poisson(1), 2), "continuous");
        assertRefused(
                () -> hiddenMarkov(START, MOVES.transpose(), 3, normal(0, 1), normal(1, 1)),
                "The sum of transition[0] is 1.3");
        assertRefused(() -> hiddenMarkov(START, MOVES, 3, normal(0, 1)), "1 emissions");
        assertRefused(() -> ordered(normal(START, 1), 2).sample(1, 1), "does not define draw");
    }

    @Test
    void aFamilyInPlainJavaIsCalledOnlyInsideItsSupport() {
        VectorDistribution family = customVector("exponentials", Support.positive(), 2, new double[] {2, 3}, 1)
                .withLogDensity((x, rates) -> {
                    assertThat(x[0]).isNotNegative();
                    return Math.log(rates[0] * rates[1] * rates[2]) - rates[0] * x[0] - rates[1] * x[1];
                })
                .withDraw((rng, rates, out) -> Arrays.setAll(out, i -> rng.nextExponential() / rates[i]));
        assertThat(nodeOf(family.logDensity(mat(vec(1, 1), vec(-1, 1)))).values())
                .containsExactly(Math.log(6) - 2 - 3, Double.NEGATIVE_INFINITY);
        assertMean("the second", Arrays.stream(family.sample(DRAWS, 1)).mapToDouble(draw -> draw[1]), 1 / 3.0);
    }

    @Test
    void aMultivariateStudentTWithHugeDfIsTheNormal() {
        var t = multivariateStudentT(1e15, new double[2], new double[][] {{1, 0}, {0, 1}});
        assertThat(t.logDensity(new double[] {1, 2})).isCloseTo(-2.5 - Math.log(2 * Math.PI), within(1e-10));
    }

    @Test
    void mixedMultinomialsNeedOneTotal() {
        Vec weights = vec(0.5, 0.5);
        double[] fair = {0.5, 0.5};
        var mixed = mixture(weights, multinomial(2, fair), multinomial(2, new double[] {1, 0}));
        assertThat(mixed.logDensity(new double[] {2, 0})).isCloseTo(Math.log(0.625), within(1e-12));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> mixture(weights, multinomial(2, fair), multinomial(3, fair)))
                .withMessageContaining("totals differ");
    }
}
