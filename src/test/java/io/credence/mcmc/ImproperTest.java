package io.credence.mcmc;

import static io.credence.Repeats.inEverySeed;
import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.*;

import io.credence.distribution.Distribution;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A posterior with no integral is refused, however far out and however low its density levels off. */
class ImproperTest {
    static Stream<Mcmc> engines() {
        return Stream.of(Mcmc.auto(), Mcmc.gibbs(), Mcmc.nuts());
    }

    private static Model hierarchy(Function<Model.Builder, Real> scale) {
        var m = Model.builder();
        Real tau = scale.apply(m);
        Vec theta = m.prior("theta", normal(m.prior("mu", normal(0, 10)), tau), 8);
        return m.likelihood("y", normal(theta, 1), new double[] {3, -2, 1, 4, -3, 0, 2, -1})
                .build();
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aFlatPriorOnTheLogOfAGroupScale(Mcmc engine) {
        Model onTheLog = hierarchy(m -> exp(m.prior("logTau", flat())));
        Model byAFactor = hierarchy(m -> {
            Real tau = m.prior("tau", uniform(0, 100));
            m.factor("jeffreys", log(tau).neg());
            return tau;
        });
        inEverySeed(seed -> {
            assertThatThrownBy(() -> engine.seed(seed).sample(onTheLog)).hasMessageContainingAll("logTau", "improper");
            assertThatThrownBy(() -> engine.seed(seed).sample(byAFactor)).hasMessageContainingAll("tau", "improper");
        });
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aFlatPriorOnAComponentThatTheDataCanDoWithout(Mcmc engine) {
        var m = Model.builder();
        Distribution rows = mixture(vec(0.5, 0.5), normal(0, 3), normal(m.prior("mu", flat()), 1));
        Model model = m.likelihood("y", rows, Grid.data(20, 4, 1)).build();
        assertThatThrownBy(() -> engine.seed(1).sample(model)).hasMessageContainingAll("mu", "improper");
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aFlatPriorOnTheScaleItselfIsSound(Mcmc engine) {
        Model model = hierarchy(m -> m.prior("tau", halfFlat()));
        Grid exact = new Grid(0, 100, 100_000, tau -> {
            double variance = 1 + tau * tau;
            return -3.5 * Math.log(variance) - 21 / variance + Grid.logNormal(0.5, 0, Math.sqrt(100 + variance / 8));
        });
        inEverySeed(
                seed -> assertThat(engine.seed(seed).sample(model).get("tau")).hasMean(exact.mean(tau -> tau)));
    }
}
