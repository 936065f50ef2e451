package io.credence.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.credence.random.Rng;
import java.util.Arrays;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.junit.jupiter.api.Test;

class SummariesTest {
    private static final double[] DATA = {2, -1, 4, 3};

    @Property(tries = 300)
    void quantilesMatchCommonsMath(
            @ForAll @IntRange(min = 1, max = 400) int length,
            @ForAll @IntRange(min = 1, max = 500) int distinct,
            @ForAll long seed) {
        Rng rng = Rng.of(seed);
        double[] data = rng.doubles(length, -distinct, distinct).map(Math::rint).toArray();
        double[] levels = {rng.nextOpenDouble(), 1, 0.5, rng.nextOpenDouble()};
        Percentile reference = new Percentile().withEstimationType(Percentile.EstimationType.R_7);
        assertThat(Summaries.quantiles(levels).of(data))
                .containsExactly(
                        Arrays.stream(levels)
                                .map(p -> reference.evaluate(data, 100 * p))
                                .toArray(),
                        within(1e-9));
    }

    @Test
    void summariesHaveTheirTextbookValuesAndLeaveTheDataAlone() {
        double[] values = Stream.of(
                        Summaries.min(),
                        Summaries.max(),
                        Summaries.median(),
                        Summaries.sum(),
                        Summaries.mean(),
                        Summaries.variance(),
                        Summaries.sd(),
                        Summaries.autocovariance(0, 1),
                        Summaries.counts(3),
                        Summaries.identity())
                .flatMapToDouble(summary -> Arrays.stream(summary.of(DATA)))
                .toArray();
        assertThat(values)
                .containsExactly(
                        new double[] {-1, 4, 2.5, 8, 2, 14.0 / 3, Math.sqrt(14.0 / 3), 3.5, -1, 0, 0, 1, 2, -1, 4, 3},
                        within(1e-14));
    }

    @Test
    void theVarianceSurvivesAHugeMean() {
        assertThat(Summaries.variance().of(new double[] {1e9 + 1, 1e9 + 2, 1e9 + 3}))
                .containsExactly(1);
    }

    @Test
    void distancesHaveTheirTextbookValues() {
        double[] other = {2, 2, 0, 3};
        assertThat(Stream.of(
                                Distances.euclidean(),
                                Distances.manhattan(),
                                Distances.chebyshev(),
                                Distances.wasserstein())
                        .map(distance -> distance.between(DATA, other)))
                .containsExactly(5.0, 7.0, 4.0, 0.75);
    }

    @Test
    void badArgumentsAreNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Summaries.quantiles(0.5, 75))
                .withMessageContaining("probabilities[1] is 75");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Summaries.autocovariance(4).of(DATA))
                .withMessageContaining("lags[0] is 4");
    }
}
