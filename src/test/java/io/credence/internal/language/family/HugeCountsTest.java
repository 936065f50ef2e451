package io.credence.internal.language.family;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.real;
import static io.credence.expr.Functions.vec;
import static io.credence.internal.language.expr.Nodes.nodeOf;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.function.Deviance;
import io.credence.internal.problem.Problem;
import io.credence.mcmc.Mcmc;
import io.credence.mcmc.Mode;
import io.credence.model.Model;
import io.credence.posterior.Posterior;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class HugeCountsTest {
    static List<HugeCase> cases() {
        return HugeCase.all();
    }

    /** A climb needs more digits than a chain does, of the density and of its gradient. */
    @ParameterizedTest
    @MethodSource("cases")
    void theModeIsAtTheCentreOfThePosterior(HugeCase huge) {
        double pivot = Mode.unconstrained(huge.model()).get(huge.pivot());
        assertThat(huge.exact().cdf(pivot)).isBetween(0.45, 0.55);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gamma by its mean", "gamma by its rate", "gamma in groups", "Poisson regression"})
    void aDefaultRunIsRight(String name) {
        sample(named(name), 1);
    }

    @Tag("thorough")
    @ParameterizedTest
    @MethodSource("cases")
    void everySeedIsRight(HugeCase huge) {
        IntStream.range(0, 20).forEach(seed -> sample(huge, seed));
    }

    @ParameterizedTest
    @ValueSource(strings = {"gamma with a known shape", "Poisson with exposures", "binomial", "multinomial"})
    void conjugacyIsKept(String name) {
        HugeCase huge = named(name);
        Posterior posterior = Mcmc.gibbs().seed(1).sample(huge.model());
        assertThat(posterior.plan().orElseThrow()).contains("conjugate");
        assertThat(posterior.get(huge.pivot())).follows(huge.exact());
    }

    @ParameterizedTest
    @ValueSource(strings = {"gamma by its rate", "gamma in groups", "beta", "Dirichlet", "Poisson with exposures"})
    void theRowsStillFold(String name) {
        assertThat(Graphs.order(List.of(Problem.of(named(name).model()).joint().logDensity())))
                .allMatch(node -> node.size() <= 4);
    }

    /** The right values here and below are from mpmath, at 50 digits. */
    @Test
    void theDensitiesAreNormalised() {
        Vec shares = vec(0.25, 0.25, 0.5);
        assertThat(gamma(1e14, 2e13).logDensity(5.0000005)).isCloseTo(13.089719139, within(1e-7));
        assertThat(inverseGamma(1e14, 5e14).logDensity(5.0000005)).isCloseTo(13.089719173, within(1e-7));
        assertThat(beta(1e14, 3e14).logDensity(0.25000002)).isCloseTo(16.302625811, within(1e-7));
        assertThat(weibull(1e10, 5).logDensity(5.0000000005)).isCloseTo(19.698131047, within(1e-7));
        assertThat(negativeBinomial(1e15, 3).logDensity(2e15)).isCloseTo(-36.549792348, within(1e-7));
        assertThat(betaBinomial(real(4e15), real(1e11), real(3e11)).logDensity(1e15 + 2e9))
                .isCloseTo(-22.916346977, within(1e-7));
        assertThat(betaBinomial(real(4e15), real(0.5), real(2)).logDensity(1e15))
                .isCloseTo(-35.807287720, within(1e-7));
        assertThat(binomialLogit(real(4e15), real(30)).logDensity(4e15 - 400)).isCloseTo(-4.777314325, within(1e-7));
        assertThat(nodeOf(dirichlet(vec(1e14 + 2e7, 1e14, 2e14)).logDensity(shares))
                        .value())
                .isCloseTo(32.017476748, within(1e-7));
        assertThat(nodeOf(multinomial(real(4e14), shares).logDensity(vec(1e14 + 2e7, 1e14 - 2e7, 2e14)))
                        .value())
                .isCloseTo(-37.727494778, within(1e-7));
    }

    @Test
    void foldedGroupsOfHugeSmallAndNoCountsKeepTheirConstants() {
        var m = Model.builder();
        Vec rate = m.prior("rate", gamma(1, 1), 3);
        Real p = m.prior("p", beta(1, 1));
        double[] counts = {1e15 + 3e7, 2e15 - 5e7, 3e15, 3, 0, 0, 0, 4e12 + 1e6};
        Vec exposures = vec(1e15, 2e15, 3e15, 1, 0, 1, 2, 1e12);
        m.likelihood("y", poisson(rate.at(new int[] {0, 0, 0, 0, 0, 1, 1, 2}).times(exposures)), counts);
        m.likelihood("k", binomial(vec(4e15, 8e14, 4, 0), p), new double[] {1e15 + 2e7, 2e14, 4, 0});
        double[] folded = Evaluator.value(
                Problem.of(m.build()).joint().logDensity(),
                Map.of(nodeOf(rate), new double[] {1, 0.5, 4}, nodeOf(p), new double[] {0.25}));
        assertThat(folded[0]).isCloseTo(-122.97631233462161, within(1e-7));
    }

    /** A checkpoint knows its model by the declared density. */
    @Test
    void ordinaryDataKeepThePlainForm() {
        var m = Model.builder();
        Real shape = m.prior("shape", logNormal(0, 20));
        Vec rate = m.prior("rate", logNormal(0, 20), 4);
        m.likelihood("y", gamma(shape, rate.at(0)), normal(100, 1).sample(10_000, 1));
        m.likelihood("tied", gamma(shape, rate.at(new int[] {0, 0, 1, 2, 3})), new double[] {2, 2, 3, 4, 5});
        m.likelihood("first", gamma(shape, rate.at(1)), 2).likelihood("second", gamma(shape, rate.at(1)), 2);
        m.likelihood("counts", poisson(shape), poisson(1e6).sample(10_000, 1));
        m.likelihood("rare", binomial(real(1e12), m.prior("p", beta(1, 1))), 7);
        assertThat(Graphs.order(List.of(Problem.of(m.build()).joint().logDensity())))
                .noneMatch(node -> node.op() instanceof Deviance);
    }

    private static HugeCase named(String name) {
        return cases().stream()
                .filter(huge -> huge.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static void sample(HugeCase huge, long seed) {
        assertThat(Mcmc.auto().seed(seed).sample(huge.model()).get(huge.pivot()))
                .follows(huge.exact());
    }
}
