package io.credence.mcmc;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.testing.PosteriorAssertions.assertThat;

import io.credence.distribution.Distribution;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import io.credence.posterior.Posterior;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Summed-out counts and whitened fields, against posteriors that need neither. {@link PlansTest} has their plans. */
class LatentStructureTest {
    private static final int[] SEEN = {14, 19, 11, 17, 21, 15, 13, 18};
    private static final int[] COUNTS = {0, 0, 1, 7, 0, 2, 30, 0, 3, 1, 0, 12};

    static Model thinnedCounts() {
        var m = Model.builder();
        Real rate = m.prior("rate", gamma(20, 0.6));
        Real p = m.prior("p", beta(20, 20));
        Vec present = m.prior("present", poisson(rate), SEEN.length);
        return m.likelihood("seen", binomial(present, p), SEEN).build();
    }

    /** A thinned Poisson count is Poisson, and so is the part that was missed. The counts straddle two tiles. */
    @Test
    void thinnedCountsAreSummedOutInTiles() {

        Model model = thinnedCounts();

        // Given p, the rate is gamma.
        int total = IntStream.of(SEEN).sum();
        DoubleUnaryOperator meanRate = x -> (20 + total) / (0.6 + x * SEEN.length);
        DoubleUnaryOperator density =
                x -> Math.pow(x, 19 + total) * Math.pow(1 - x, 19) / Math.pow(0.6 + x * SEEN.length, 20 + total);
        Posterior posterior = Mcmc.auto().seed(1).sample(model);
        assertThat(posterior.get("p")).hasMean(average(x -> x, density, 0, 1));
        assertThat(posterior.get("rate")).hasMean(average(meanRate, density, 0, 1));
        assertThat(posterior.get(model.vec("present").at(0)))
                .hasMean(SEEN[0] + average(x -> (1 - x) * meanRate.applyAsDouble(x), density, 0, 1));
    }

    static Model countsWithoutARidge() {
        var m = Model.builder();
        Real rate = m.prior("rate", gamma(2, 0.1));
        return m.likelihood("seen", binomial(m.prior("n", poisson(rate), 3), 0.5), new int[] {14, 19, 11})
                .build();
    }

    @Test
    void countsThatTilesWouldOnlySlowAreLeftToGibbs() {
        Model model = countsWithoutARidge();
        assertThat(Mcmc.auto().seed(1).sample(model).get("rate")).follows(gamma(2 + 44, 0.1 + 1.5));
    }

    static Model seriesWithTwoModes() {
        var m = Model.builder();
        Vec x = m.prior("x", randomWalk(normal(5, 10), normal(0, m.prior("sd", gamma(40, 800))), 20));
        double[] y = IntStream.range(0, 40).mapToDouble(i -> i < 20 ? 1 : 9).toArray();
        return m.likelihood("y", studentT(3, concat(x, x), 0.5), y).build();
    }

    /** The prior and the data are symmetric about 5, so half of the mass lies on each side. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aWhitenedSeriesDoesNotHideItsFarMode(long seed) {
        Model model = seriesWithTwoModes();
        assertThat(Mcmc.auto().seed(seed).sample(model).get(model.vec("x").at(7)))
                .hasProbability(level -> level > 5, 0.5);
    }

    /** A value that the data rule out has an undefined log density, which must reach neither the sum nor its slope. */
    @Test
    void impossibleLabelsGetNoWeight() {
        int[] sightings = {0, 2, 0, 1, 3, 0, 0, 1};
        var m = Model.builder();
        Real p = m.prior("p", uniform(0, 1));
        Vec occupied = m.prior("occupied", bernoulli(0.6), sightings.length);
        Posterior posterior = Mcmc.auto()
                .seed(1)
                .sample(m.likelihood("y", binomial(3, occupied.times(p)), sightings)
                        .build());

        DoubleUnaryOperator missed = x -> 0.6 * Math.pow(1 - x, 3);
        DoubleUnaryOperator density =
                x -> Math.pow(x, 7) * Math.pow(1 - x, 5) * Math.pow(0.4 + missed.applyAsDouble(x), 4);
        assertThat(posterior.get(p)).hasMean(average(x -> x, density, 0, 1));
        assertThat(posterior.get(occupied.at(0)))
                .hasMean(average(x -> 1 - 0.4 / (0.4 + missed.applyAsDouble(x)), density, 0, 1));
        Assertions.assertThat(posterior.get(occupied.at(1)).draws()).containsOnly(1);
    }

    static Model overdispersedCounts() {
        var m = Model.builder();
        Real sd = m.prior("sd", halfNormal(2));
        return m.likelihood("y", poissonLog(m.prior("x", normal(0, sd), COUNTS.length)), COUNTS)
                .build();
    }

    /** Given the scale the groups are independent, so its posterior is a product of one-dimensional integrals. */
    @Test
    void theScaleOfAWhitenedBlockMatchesQuadrature() {

        Model model = overdispersedCounts();
        Real sd = model.real("sd");

        DoubleUnaryOperator density = s -> Math.exp(-s * s / 8)
                * IntStream.of(COUNTS)
                        .mapToDouble(y ->
                                average(z -> Math.exp(y * s * z - Math.exp(s * z)), z -> Math.exp(-z * z / 2), -8, 8))
                        .reduce(1, (a, b) -> a * b);
        Posterior posterior = Mcmc.auto().seed(1).effectiveDraws(10_000).sample(model);
        assertThat(posterior.get(sd)).hasMean(average(s -> s, density, 0, 8));
        assertThat(posterior.get(square(sd))).hasMean(average(s -> s * s, density, 0, 8));
    }

    /**
     * Data this weak leave the scale's prior as it is, and a third of that lies where no precision matrix factorises.
     */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void massAtScalesTooSmallToFactoriseIsNotLost(boolean gaussian) {
        var m = Model.builder();
        Distribution prior = gamma(0.05, 5);
        Real sd = m.prior("sd", prior);
        Vec x = m.prior("x", normal(m.prior("mean", normal(0, 1)), sd), 12);
        m.likelihood("y", gaussian ? normal(x, 1000) : poissonLog(x.times(0.001)), new int[12]);
        Posterior posterior = Mcmc.auto().seed(1).sample(m.build());
        assertThat(posterior.get(sd.lt(1e-9))).hasMean(prior.cdf(1e-9));
    }

    private static double average(DoubleUnaryOperator f, DoubleUnaryOperator density, double from, double to) {
        double total = 0;
        double mass = 0;
        for (int i = 0; i < 800; i++) {
            double x = from + (to - from) * (i + 0.5) / 800;
            double weight = density.applyAsDouble(x);
            total += weight * f.applyAsDouble(x);
            mass += weight;
        }
        return total / mass;
    }
}
