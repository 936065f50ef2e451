package io.credence.mcmc;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.testing.PosteriorAssertions.assertThat;

import io.credence.distribution.Distribution;
import io.credence.expr.Real;
import io.credence.internal.language.model.Declarations;
import io.credence.model.Model;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Models that look conjugate, or simpler than they are. The right moments are by quadrature or in closed form. */
class PitfallsTest {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    record Case(
            String name,
            Distribution prior,
            Function<Real, Distribution> likelihood,
            double[] data,
            double mean,
            double sd) {
        Model model() {
            var m = Model.builder();
            return m.likelihood("y", likelihood.apply(m.prior("x", prior)), data)
                    .build();
        }

        @Override
        public String toString() {
            return name;
        }
    }

    private static double[] data(double... values) {
        return values;
    }

    static Stream<Case> cases() {
        return Stream.of(
                new Case(
                        "mean in the scale too",
                        normal(0, 1),
                        x -> normal(x, exp(x.div(2))),
                        data(1.5),
                        0.65876,
                        0.59190),
                new Case("squared mean", normal(0.5, 1), x -> normal(x.times(x), 1), data(2), 0.57987, 1.00167),
                new Case(
                        "truncated prior",
                        normal(0, 1).truncated(0, INFINITY),
                        x -> normal(x, 1),
                        data(-1),
                        0.41639,
                        0.34419),
                new Case(
                        "truncated data",
                        normal(0, 2),
                        x -> normal(x, 1).truncated(0, INFINITY),
                        data(0.2, 0.5, 1.1, 0.1, 0.8),
                        -0.92504,
                        0.86630),
                new Case(
                        "censored data",
                        normal(0, 5),
                        x -> censored(normal(x, 1), -INFINITY, 2),
                        data(0.3, 1.2, 1.9, 2, 2),
                        1.76156,
                        0.47769),
                new Case("scaled probability", beta(2, 2), x -> binomial(10, x.div(2)), data(4), 0.63919, 0.16493),
                new Case("shifted rate", gamma(2, 1), x -> poisson(x.plus(3)), data(4), 1.65072, 1.04904),
                new Case("an sd, not a precision", gamma(3, 2), x -> normal(0, x), data(1, -2, 0.5), 1.53978, 0.55509),
                new Case(
                        "coefficients 0 and 1",
                        normal(0, 1),
                        x -> normal(x.times(data(0, 1, 2)), 1),
                        data(5, 1, 2),
                        5.0 / 6,
                        Math.sqrt(1.0 / 6)),
                new Case(
                        "the same rows reordered",
                        normal(0, 1),
                        x -> normal(x.times(data(1, 2, 0)), 1),
                        data(1, 2, 5),
                        5.0 / 6,
                        Math.sqrt(1.0 / 6)),
                new Case(
                        "support set by the parameter",
                        uniform(0, 10),
                        x -> uniform(0, x),
                        data(2, 3, 1),
                        4.61538,
                        1.58527),
                new Case("unbounded count", poisson(50), x -> binomial(x, 0.3), data(20), 55, Math.sqrt(35)),
                new Case("count far above its prior", poisson(2), x -> binomial(x, 0.5), data(60), 61, 1),
                new Case("empty data", gamma(3, 2), x -> poisson(x), data(), 1.5, Math.sqrt(0.75)),
                new Case(
                        "mean of 1e9",
                        normal(0, 1e12),
                        x -> normal(x, 1),
                        data(1e9 - 1, 1e9, 1e9 + 1, 1e9 + 2),
                        1e9 + 0.5,
                        0.5),
                // The posterior is the standard normal beyond 12, whose variance is 1 + 12 m - m^2 for its mean m.
                new Case(
                        "conjugate form, far from its bounds",
                        uniform(12, 100),
                        x -> normal(x, 1),
                        data(0),
                        12.082214175,
                        0.081674515));
    }

    static Stream<Arguments> everyEngineOnEveryCase() {
        return cases().flatMap(one -> Stream.of(
                        Named.of("gibbs", Mcmc.gibbs()),
                        Named.of("metropolis", Mcmc.metropolis()),
                        Named.of("auto", Mcmc.auto()),
                        Named.of("nuts", Mcmc.nuts()))
                .filter(engine -> !(engine.getName().equals("nuts")
                        && Declarations.of(one.model()).priors().get(0).isDiscrete()))
                .map(engine -> Arguments.of(one, engine)));
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource
    void everyEngineOnEveryCase(Case one, Mcmc engine) {
        assertThat(engine.seed(1).effectiveDraws(8000).sample(one.model()).get("x"))
                .hasMean(one.mean)
                .hasSd(one.sd);
    }
}
