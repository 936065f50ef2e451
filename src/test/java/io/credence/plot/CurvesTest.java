package io.credence.plot;

import static io.credence.distribution.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.distribution.Distribution;
import io.credence.plot.Layer.Points;
import io.credence.posterior.Interval;
import io.credence.posterior.Marginal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CurvesTest {
    private static Marginal drawsOf(Distribution source) {
        return Marginal.of(new double[][] {source.sample(40_000, 1)});
    }

    private static double area(Points curve) {
        return IntStream.range(1, curve.x().length)
                .mapToDouble(i -> (curve.x()[i] - curve.x()[i - 1]) * (curve.y()[i] + curve.y()[i - 1]) / 2)
                .sum();
    }

    @Test
    void histogramsAndDensitiesHaveAreaOneAtAnyScale() {
        for (Distribution source :
                List.of(normal(0, 1), normal(1e9, 1), normal(0, 1e-9), uniform(2, 3), poisson(3), poisson(1e6))) {
            Marginal marginal = drawsOf(source);
            // Only far tails are left out, and half a step at each end of a smoothed curve.
            assertThat(area(Curves.histogram(marginal, Curves.span(marginal)))).isBetween(0.999, 1 + 1e-6);
            assertThat(area(Curves.density(marginal))).isBetween(0.994, 1 + 1e-6);
        }
    }

    @Test
    void aDensityStaysHighAgainstABound() {
        assertThat(Curves.density(drawsOf(uniform(0, 2))).y()[0]).isCloseTo(0.5, within(0.05));
    }

    @Test
    void sharesOnALatticeGiveALevelHistogram() {
        Marginal shares = Marginal.of(new double[][] {
            IntStream.range(0, 9600).mapToDouble(i -> i % 96 / 97.0).toArray()
        });
        double[] heights = Curves.histogram(shares, Curves.span(shares)).y();
        assertThat(Arrays.stream(heights, 1, heights.length - 1))
                .allSatisfy(height -> assertThat(height).isCloseTo(97 / 96.0, within(1e-9)));
    }

    @Test
    void theContourOfHalfAStandardNormalIsItsCircle() {
        Interval view = new Interval(-5, 5);
        Points lines = Contours.of((x, y) -> -(x * x + y * y) / 2, view, view, 0.5);
        Points points = lines.where(i -> !Double.isNaN(lines.y()[i]));
        assertThat(points.x()).hasSizeGreaterThan(50);
        for (int i = 0; i < points.x().length; i++) {
            assertThat(Math.hypot(points.x()[i], points.y()[i]))
                    .isCloseTo(Math.sqrt(2 * Math.log(2)), within(view.width() / 80 / 2));
        }
    }

    @Test
    void ranksShowAChainThatLiesApart() {
        List<Points> ranks = Curves.ranks(new double[][] {{1, 2, 3, 4}, {5, 6, 7, 8}}, 2);
        assertThat(ranks.get(0).y()).containsExactly(0, 2, 2, 0, 0, 0);
        assertThat(ranks.get(1).y()).containsExactly(0, 0, 0, 2, 2, 0);
    }

    @Test
    void anAlternatingChainHasAlternatingAutocorrelations() {
        assertThat(Curves.autocorrelations(new double[] {1, -1, 1, -1}, 2).y()).containsExactly(1, -0.75, 0.5);
    }
}
