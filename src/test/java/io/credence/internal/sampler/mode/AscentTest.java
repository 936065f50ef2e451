package io.credence.internal.sampler.mode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.credence.internal.sampler.Target;
import io.credence.internal.sampler.Targets;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AscentTest {
    private final Rng rng = Rng.of(1);

    private Summit search(Target target) {
        return Ascent.from(target, rng.doubles(target.dimension(), 0.1, 2).toArray(), rng);
    }

    @Test
    void theLaplaceApproximationOfANormalIsExact() {
        double[] sds = Targets.scales(20, 1e6);
        var peak = (Summit.Peak) search(Targets.normal(100, sds, 0.99));
        for (int i = 0; i < sds.length; i++) {
            assertThat(peak.position()[i]).isCloseTo(100, within(1e-3 * sds[i]));
            assertThat(peak.shape().scale(i)).isCloseTo(sds[i], withinPercentage(0.1));
        }
        double logIntegral = 10 * Math.log(2 * Math.PI) + 9.5 * Math.log(1 - 0.99 * 0.99);
        assertThat(peak.logEvidence()).isCloseTo(logIntegral, within(1e-3));
        assertThat(peak.nearNormal()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"2005, 1, 1e-6", "1e6, 1e5, 1e-6", "1e6, 1, 1", "1e6, 0.1, 1e-6", "0, 1e-6, 1e6"})
    void findsLeastSquaresInAnyUnits(double centre, double spacing, double unit) {
        // The residuals are orthogonal to both columns, so the fitted slope is exactly 2 units for each spacing.
        Target regression = Targets.of(3, (b, g) -> {
            double precision = Math.exp(-2 * b[2]);
            double squares = 0;
            for (int t = -15; t <= 15; t++) {
                double x = centre + spacing * t;
                double residual = unit * (2 * t + (t * t - 80) / 8.0) - b[0] - b[1] * x;
                squares += residual * residual;
                g[0] += precision * residual;
                g[1] += precision * residual * x;
            }
            g[2] = precision * squares - 31;
            return -precision * squares / 2 - 31 * b[2];
        });
        for (int start = 0; start < 50; start++) {
            var peak = (Summit.Peak) search(regression);
            assertThat(peak.position()[1]).isCloseTo(2 * unit / spacing, withinPercentage(0.1));
            double slopeError = Math.exp(peak.position()[2]) / (spacing * Math.sqrt(2480));
            assertThat(peak.shape().scale(1)).isCloseTo(slopeError, withinPercentage(1));
        }
    }

    @Test
    void stepsBackFromWhereTheDensityIsUndefined() {
        assertThat(Ascent.from(Targets.gamma(1.5), new double[] {500}, rng).position()[0])
                .isCloseTo(0.5, within(1e-3));
    }

    @Test
    void aFunnelSeedsNothing() {
        assertThat(search(Targets.funnel(Double.POSITIVE_INFINITY))).isInstanceOf(Summit.Slope.class);
        assertThat(Ascent.seed(Targets.funnel(3), rng.doubles(10).toArray(), rng))
                .isEmpty();
        assertThat(Ascent.seed(Targets.funnel(2), new double[10], rng)).isEmpty();
    }

    @Test
    void namesTheCoordinatesThatAreNotIdentified() {
        Target flatRidge = Targets.of(3, (x, g) -> {
            double residual = 1 - x[0] - 1000 * x[2];
            g[0] = 1e4 * residual;
            g[1] = -x[1];
            g[2] = 1e7 * residual;
            return -(1e4 * residual * residual + x[1] * x[1]) / 2;
        });
        assertThat(((Summit.Plateau) search(flatRidge)).coordinates()).containsExactly(0, 2);
        assertThat(search(Targets.ridge(1000))).isInstanceOf(Summit.Peak.class);
    }

    @Test
    void separationWithAFlatPriorIsAPlateau() {
        Target separated = Targets.of(1, (b, g) -> {
            g[0] = 1 / (1 + Math.exp(b[0]));
            return -Math.log1p(Math.exp(-b[0]));
        });
        assertThat(search(separated)).isInstanceOf(Summit.Plateau.class);
    }

    @Test
    void findsBothModesAndLeavesTheSaddleBetween() {
        List<Summit.Peak> peaks = Stream.of(2.0, -2.0)
                .map(start -> (Summit.Peak) Ascent.from(Targets.twoModes(1), new double[] {start}, rng))
                .toList();
        double odds = Math.exp(peaks.get(0).logEvidence() - peaks.get(1).logEvidence());
        assertThat(odds / (1 + odds)).isCloseTo(0.70851, within(1e-3));
        assertThat(Ascent.from(Targets.twoModes(0), new double[1], rng)).isInstanceOf(Summit.Peak.class);
    }

    @Test
    void climbsWithoutAHessianInHighDimension() {
        double[] sds = Targets.scales(500, 100);
        Summit summit = search(Targets.normal(3, sds, 0.5));
        assertThat(summit).isInstanceOf(Summit.Unexamined.class);
        assertThat(Arrays.stream(summit.position())).allMatch(x -> Math.abs(x - 3) < 0.1);
    }
}
