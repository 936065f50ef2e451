package io.credence.mcmc;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.stat.regression.SimpleRegression;
import org.junit.jupiter.api.Test;

class ModeTest {
    @Property(tries = 20)
    void aNormalPosteriorIsItsOwnApproximation(
            @ForAll @DoubleRange(min = -50, max = 50) double y,
            @ForAll @DoubleRange(min = 0.01, max = 100) double noise) {
        var m = Model.builder();
        Real x = m.prior("x", normal(0, 2));
        Mode mode = Mode.of(m.likelihood("y", normal(x, noise), y).build());
        double variance = 4 + noise * noise;
        double sd = 2 * noise / Math.sqrt(variance);
        assertThat(mode.get(x)).isCloseTo(4 * y / variance, within(1e-3 * sd));
        assertThat(mode.sd(x.times(3))).isCloseTo(3 * sd, withinPercentage(0.01));
        assertThat(mode.logEvidence())
                .isCloseTo(-0.5 * (y * y / variance + Math.log(2 * Math.PI * variance)), within(1e-4));
    }

    /** The posterior is x^count·exp(−2x)/count!, and Laplace's method on it is Stirling's formula. */
    @Property(tries = 20)
    void eachScaleHasItsOwnMode(@ForAll @IntRange(min = 1, max = 500) int count) {
        var m = Model.builder();
        Real x = m.prior("x", exponential(1));
        Model model = m.likelihood("y", poisson(x), count).build();
        for (int jacobian = 0; jacobian < 2; jacobian++) {
            Mode mode = jacobian == 0 ? Mode.of(model) : Mode.unconstrained(model);
            double power = count + jacobian;
            double height =
                    power * Math.log(power / 2) - power - org.apache.commons.math3.special.Gamma.logGamma(count + 1);
            double width = jacobian == 0 ? Math.sqrt(power) / 2 : 1 / Math.sqrt(power);
            assertThat(mode.get(x)).isCloseTo(power / 2, withinPercentage(0.1));
            assertThat(mode.sd(x)).isCloseTo(Math.sqrt(power) / 2, withinPercentage(0.1));
            assertThat(mode.logDensity()).isCloseTo(height, within(1e-5));
            assertThat(mode.logEvidence()).isCloseTo(height + Math.log(width * Math.sqrt(2 * Math.PI)), within(1e-3));
        }
    }

    @Test
    void flatPriorsGiveLeastSquaresOnUnscaledData() {
        double[] x = normal(1e6, 1e4).sample(30, 1);
        double[] y = normal(0, 1e-8).sample(30, 2);
        java.util.Arrays.setAll(y, i -> y[i] + 1e-12 * x[i]);
        var fit = new SimpleRegression();
        IntStream.range(0, x.length).forEach(i -> fit.addData(x[i], y[i]));
        var m = Model.builder();
        Vec line = m.prior("line", flat(), 2);
        Mode mode =
                Mode.of(m.likelihood("y", normal(line.at(1).times(x).plus(line.at(0)), m.prior("sd", halfFlat())), y)
                        .build());
        assertThat(mode.get(line, 1)).isCloseTo(fit.getSlope(), within(1e-3 * fit.getSlopeStdErr()));
        assertThat(mode.sd(line)[1]).isCloseTo(fit.getSlopeStdErr() * Math.sqrt(28.0 / 30), withinPercentage(0.1));
        assertThat(mode.toString()).contains("line[1] = ");
        assertThatIllegalArgumentException().isThrownBy(mode::logEvidence).withMessageContaining("improper");
    }

    @Test
    void theHigherOfTwoModesIsReported() {
        var m = Model.builder();
        Real x = m.prior("x", normal(1, 3));
        Mode mode = Mode.of(m.likelihood("y", normal(square(x), 0.5), 16).build());
        assertThat(mode.modesFound()).isEqualTo(2);
        assertThat(mode.get(x)).isCloseTo(4, within(0.01));
    }

    @Test
    void whatHasNoModeInsideIsRefused() {
        var m = Model.builder();
        Model edge =
                m.likelihood("y", poisson(m.prior("rate", exponential(1))), 0).build();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Mode.of(edge))
                .withMessageContaining("Mode.unconstrained");
        assertThat(Mode.unconstrained(edge).get(edge.real("rate"))).isCloseTo(0.5, within(1e-3));
        m.prior("k", poisson(3));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Mode.of(m.build()))
                .withMessageContaining("k is discrete");
    }
}
