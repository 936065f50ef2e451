package io.credence.model;

import static io.credence.Refusals.assertRefused;
import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.distribution.Distribution;
import io.credence.expr.Levels;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.language.model.Ancestral;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Joint;
import io.credence.random.Rng;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ModelTest {
    private final Model.Builder m = Model.builder();
    private final Real mu = m.prior("mu", normal(0, 5));

    private static double logLikelihood(Model model, double at) {
        Point point = Declarations.of(model).point(Rng.of(0));
        point.parameters()[0][0] = at;
        Routine routine = Program.of(List.of(Joint.of(
                                new Block(List.of()),
                                Declarations.of(model).ofKind(Likelihood.class).stream()
                                        .map(data -> Joint.logDensity(model, data))
                                        .toList())
                        .logDensity()))
                .bind(point);
        routine.run();
        return routine.output(0)[0];
    }

    @Test
    void aModelPrintsInStatisticalNotation() {
        Real tau = m.prior("tau", halfCauchy(5));
        Vec theta = m.prior("theta", normal(mu, tau), 2);
        m.prior("cuts", ordered(normal(0, 2), 3));
        m.track("gap", theta.at(0).minus(theta.at(1)).div(tau.plus(1)));
        assertThat(m.likelihood("y", normal(theta, vec(15, 10)), new double[] {28, 8})
                        .build())
                .hasToString("""
                        mu ~ normal(0, 5)
                        tau ~ halfCauchy(5)
                        theta[2] ~ normal(mu, tau)
                        cuts[3] ~ ordered(normal(0, 2), 3)
                        gap = (theta[0] - theta[1]) / (tau + 1)
                        y[2] ~ normal(theta, [15, 10])  (observed)""");
        assertThat(m).hasToString(m.build().toString());
    }

    @Test
    void handlesComeBackByName() {
        Model model = m.build();
        assertThat(model.real("mu")).isSameAs(mu);
        assertRefused(() -> model.vec("mu"), "real(name)");
        assertRefused(() -> model.real("nu"), "[mu]");
    }

    @Test
    void badDataAreRefusedWithTheirRowAndValue() {
        assertRefused(
                () -> m.likelihood("y", normal(mu, 1), new double[] {1, Double.NaN}), "y[1] is NaN", "withMissing");
        assertRefused(() -> m.likelihood("y", normal(mu, 1), new double[] {1 / 0.0}), "y[0] is Infinity", "finite");
        assertRefused(
                () -> m.likelihood("y", poisson(exp(mu)), new int[] {2, -1}), "y[1] is -1", "whole numbers from 0");
        assertRefused(() -> m.likelihood("y", poisson(exp(mu)), new double[] {2.5}), "y[0] is 2.5");
        assertRefused(
                () -> m.likelihood("y", binomial(vec(5, 3), invLogit(mu)), new int[] {4, 4}), "y[1] is 4", "to 3");
        assertRefused(() -> m.likelihood("y", categorical(vec(0.5, 0.5)), new int[] {1, 2}), "y[1] is 2", "0 to 1");
        assertRefused(
                () -> m.likelihood("y", multinomial(3, softmax(vec(mu, mu))), new int[] {1, 1}),
                "The sum of y is 2",
                "sum to 3");
        assertRefused(
                () -> m.likelihood("y", ordered(normal(mu, 1), 2), new double[] {2, 1}), "y[1] is 1", "before is 2");
        assertRefused(
                () -> m.likelihood("y", wishart(3, identity(2).times(exp(mu))), new double[][] {{1, 2}, {2, 1}}),
                "positive definite");
    }

    @Test
    void badStatementsAreRefusedByName() {
        assertRefused(() -> m.prior("mu", normal(0, 1)), "mu is already taken");
        assertRefused(() -> m.prior(" ", normal(0, 1)), "blank");
        assertRefused(() -> m.prior("x", normal(0, -1)), "sd is -1", "above 0");
        assertRefused(() -> m.prior("x", normal(vec(1, 2), 1), 3), "x is a vector of length 3", "length 2");
        assertRefused(() -> m.prior("x", normal(0, 1), -1), "-1");
        assertRefused(() -> m.prior("x", multinomial(3, vec(0.5, 0.5))), "cannot be a parameter");
        assertRefused(
                () -> m.likelihood("y", normal(mu.times(vec(1, 2)), 1), new double[3]), "y is a vector of length 3");
        assertRefused(() -> m.summary("y", Summaries.mean()), "no data named y");
        assertRefused(() -> Model.builder().build(), "no parameters");
    }

    @Test
    void aHandleFromAnotherModelIsRefused() {
        Model.Builder other = Model.builder();
        Real own = other.prior("own", normal(0, 1));
        Observed censored = Observed.rightCensored(new double[] {1}, new boolean[] {false});
        assertRefused(() -> other.prior("x", normal(mu, 1)), "x uses mu", "another model");
        assertRefused(() -> other.prior("x", randomWalk(normal(mu, 1), normal(0, 1), 3)), "x and mu", "another model");
        assertRefused(() -> other.likelihood("y", normal(mu, 1), censored), "y uses mu");
        assertRefused(() -> other.track("x", scan(real(0), vec(1, 2), (s, x) -> s.plus(mu))), "x uses mu");
        assertRefused(() -> other.factor("f", mu), "f uses mu");
        assertRefused(() -> own.plus(mu), "another model");
    }

    @Test
    void anIndexThatStartsAtOneIsRefusedWithAHint() {
        Vec effects = m.prior("effects", normal(0, 1), 3);
        assertRefused(() -> effects.at(new int[] {1, 3}), "effects", "subtract 1");
        assertRefused(() -> effects.at(m.prior("k", discreteUniform(1, 3))), "k can be 3", "subtract 1");
        assertRefused(() -> effects.at(mu), "mu is continuous");
    }

    @Test
    void aVectorThatIsPartlyDiscreteHasNoDensityAsAParameter() {
        m.prior("x", independent(normal(0, 1), poisson(1)));
        assertRefused(
                () -> Problem.of(m.build()).joint(), "x ~ independent(normal(0, 1), poisson(1))", "single values");
    }

    @Test
    void emptyDataAddNothing() {
        m.likelihood("y", normal(mu.times(new double[0]), 1), new double[0]);
        m.likelihood("rows", multivariateNormal(vec(mu, mu), identity(2)), new double[0][]);
        m.likelihood("times", exponential(exp(mu)), Observed.rightCensored(new double[0], new boolean[0]));
        assertThat(logLikelihood(m.build(), 3)).isZero();
    }

    @Test
    void aBuiltModelIgnoresLaterChangesToItsArraysAndItsBuilder() {
        double[] data = {1};
        Model model = m.likelihood("y", normal(mu, 1), data).build();
        data[0] = 50;
        m.likelihood("z", normal(mu, 1), data);
        assertThat(logLikelihood(model, 1)).isCloseTo(-0.5 * Math.log(2 * Math.PI), within(1e-14));
    }

    @Test
    void aSecondModelOfTheSameShapeGetsItsOwnAnswer() {
        for (int group = 0; group < 2; group++) {
            Model.Builder builder = Model.builder();
            Real mean = builder.prior("x", normal(0, 1)).times(vec(2, 3)).at(group);
            Model model = builder.likelihood("y", normal(mean, 1 + group), 7.0 + group)
                    .build();
            assertThat(logLikelihood(model, 1))
                    .isCloseTo(-12.5 / (1 + 3 * group) - Math.log((1 + group) * Math.sqrt(2 * Math.PI)), within(1e-13));
        }
    }

    @Test
    void twoPriorsFromOneDistributionObjectAreIndependent() {
        Distribution shared = uniform(0, 1);
        m.prior("a", shared);
        m.prior("b", shared);
        Routine draws =
                Program.of(Ancestral.of(Declarations.of(m.build()).priors())).bind(Map.of(), Rng.of(1));
        draws.run();
        assertThat(draws.output(1)[0]).isNotEqualTo(draws.output(2)[0]);
    }

    @Test
    void aPriorOverGroupsRefusesArgumentsInAnotherOrder() {
        Levels ab = Levels.inOrder("a", "b");
        Levels ba = Levels.inOrder("b", "a");
        Vec centre = m.prior("centre", normal(0, 1), ab);
        Mat means = m.prior("means", normal(0, 1), ab, 2);
        assertRefused(() -> m.prior("x", normal(centre, 1), ba), "In x", "[b, a]", "at(levels)");
        assertRefused(() -> m.prior("x", multivariateNormal(means, identity(2)), ba), "In x", "[b, a]");
        m.prior("matched", normal(centre.at(ba), 1), ba);
        m.prior("choice", categoricalLogit(centre), ba);
        assertThat(m.build().quantities()).containsOnlyKeys("mu", "centre", "means", "matched", "choice");
    }

    @Test
    void aNameCannotHideAnElement() {
        m.track("u[mean]", mean(m.prior("u", normal(0, 1), 2)));
        assertThat(m.build().quantities()).containsKey("u[mean]");
        m.prior("u[1]", normal(0, 1));
        assertRefused(m::build, "u[1] is already taken");
    }
}
