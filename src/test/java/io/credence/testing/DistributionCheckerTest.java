package io.credence.testing;

import static io.credence.distribution.Distributions.*;
import static io.credence.testing.DistributionChecker.check;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.credence.distribution.CustomDistribution;
import io.credence.distribution.Distribution;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import java.util.List;
import org.junit.jupiter.api.Test;

class DistributionCheckerTest {
    private static CustomDistribution unitExponential(Support support) {
        return custom("mine", support).withLogDensity((x, none) -> -x).withDraw((rng, none) -> rng.nextExponential());
    }

    private static List<String> failures(Distribution distribution) {
        AssertionError error = catchThrowableOfType(AssertionError.class, () -> check(distribution));
        return error == null
                ? List.of()
                : error.getMessage()
                        .lines()
                        .skip(1)
                        .map(line -> line.strip().split(":")[0])
                        .toList();
    }

    @Test
    void acceptsARightFamilyWithAnyOfItsFormulas() {
        CustomDistribution bare = custom("mine", Support.positive());
        assertThat(failures(unitExponential(Support.positive()))).isEmpty();
        assertThat(failures(bare.withLogDensity((x, none) -> -x))).isEmpty();
        assertThat(failures(bare.withLogDensity((x, none) -> -x).withLogCdf((x, none) -> Math.log(-Math.expm1(-x)))))
                .isEmpty();
        assertThatIllegalArgumentException().isThrownBy(() -> check(bare)).withMessageContaining("nothing to check");
    }

    @Test
    void namesAWrongConstant() {
        assertThat(failures(unitExponential(Support.positive()).withLogDensity((x, none) -> 1e-4 - x)))
                .containsExactly("normalisation");
        assertThat(failures(custom("die", Support.integers(1, 6)).withLogDensity((x, none) -> -Math.log(5))))
                .containsExactly("normalisation");
        assertThat(failures(flat())).containsExactly("normalisation");
    }

    @Test
    void namesABiasedDraw() {
        assertThat(failures(unitExponential(Support.positive()).withDraw((rng, none) -> 1.05 * rng.nextExponential())))
                .containsExactly("draws");
        CustomDistribution die = custom("die", Support.integers(1, 6)).withLogDensity((x, none) -> -Math.log(6));
        assertThat(failures(die.withDraw((rng, none) -> 1 + Math.round(5 * rng.nextDouble()))))
                .containsExactly("draws");
        assertThat(failures(censored(
                        unitExponential(Support.positive())
                                .withLogCdf((x, none) -> Math.log(-Math.expm1(-x)))
                                .withDraw((rng, none) -> Math.min(rng.nextExponential(), 1.99)),
                        0,
                        2)))
                .containsExactly("draws");
    }

    @Test
    void namesAWrongSupport() {
        assertThat(failures(unitExponential(Support.interval(0, 5)))).contains("support");
        assertThat(failures(unitExponential(Support.real()))).contains("support");
        assertThat(failures(unitExponential(Support.integers(0, Double.POSITIVE_INFINITY))))
                .contains("support");
        assertThat(failures(custom("gamma2", Support.real())
                        .withLogDensity((x, none) -> Math.log(x) - x)
                        .withDraw((rng, none) -> rng.nextGamma(2))))
                .containsExactly("support");
    }

    @Test
    void namesAWrongCdf() {
        assertThat(failures(
                        unitExponential(Support.positive()).withLogCdf((x, none) -> Math.log(-Math.expm1(-1.001 * x)))))
                .containsExactly("cdf");
    }

    @Test
    void namesAWrongQuantile() {
        record Skewed() implements Distribution {
            @Override
            public Support support() {
                return Support.positive();
            }

            @Override
            public Expr logSurvival(Expr x) {
                return x.neg();
            }

            @Override
            public Expr quantile(Expr logBelow, Expr logAbove) {
                return logBelow.neg();
            }
        }
        assertThat(failures(new Skewed())).containsExactly("quantile");
    }

    @Test
    void followsPolesHeavyTailsAndDistantCentres() {
        for (Distribution extreme : List.of(
                gamma(0.001, 0.001),
                beta(0.001, 0.003),
                studentT(0.1, 0, 1),
                normal(1e9, 1),
                normal(0, 1e-8),
                geometric(1e-7),
                poisson(1e6),
                uniform(1e9, 1e9 + 100),
                normal(1e6, 1).truncated(1e6, 2e6),
                poisson(0),
                binomial(10, 1),
                vonMises(3, 5000),
                vonMises(0, 0),
                discreteUniform(2, 2))) {
            assertThatCode(() -> check(extreme)).doesNotThrowAnyException();
        }
    }
}
