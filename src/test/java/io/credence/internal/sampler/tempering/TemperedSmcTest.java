package io.credence.internal.sampler.tempering;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import io.credence.internal.numeric.parallel.Workers;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TemperedSmcTest {
    /** A t statistic on 15 degrees of freedom exceeds this by chance once in 40,000 times. */
    private static final double LIMIT = 6;

    private record NormalPrior(int dimension, double mean, double sd, ToDoubleFunction<double[]> likelihood)
            implements Bridge {
        @Override
        public void drawStart(double[] position, Rng rng) {
            Arrays.setAll(position, unused -> rng.nextGaussian(mean, sd));
        }

        @Override
        public double logStart(double[] position) {
            return logNormal(position, mean, sd);
        }

        @Override
        public double logEnd(double[] position) {
            return logStart(position) + likelihood.applyAsDouble(position);
        }
    }

    private static final Bridge TWO_MODES = new NormalPrior(1, 1, 3, x -> -2 * Math.pow(16 - x[0] * x[0], 2));

    private static double logNormal(double[] values, double mean, double sd) {
        double squares = 0;
        for (double value : values) {
            squares += (value - mean) * (value - mean);
        }
        return -squares / (2 * sd * sd) - values.length * Math.log(sd * Math.sqrt(2 * Math.PI));
    }

    private static Islands run(Bridge bridge, int particles, long seed, int threads) {
        try (var workers = new Workers(threads)) {
            return TemperedSmc.run(() -> bridge, particles, seed, workers);
        }
    }

    @Property(tries = 12)
    void theEvidenceMatchesTheClosedForm(
            @ForAll @IntRange(min = 1, max = 5) int dimension,
            @ForAll @DoubleRange(min = -4, max = 4) double datum,
            @ForAll @DoubleRange(min = 0.01, max = 3) double noise) {
        var bridge = new NormalPrior(dimension, 0, 2, x -> logNormal(x, datum, noise));
        Islands islands = run(bridge, 200, 1, 2);
        double exact = dimension * logNormal(new double[] {datum}, 0, Math.hypot(2, noise));
        assertThat(islands.logEvidenceError()).isLessThan(0.2);
        assertThat(islands.logEvidence()).isCloseTo(exact, within(LIMIT * islands.logEvidenceError()));
        assertThat(islands.mean(x -> x[0]))
                .isCloseTo(datum * 4 / (4 + noise * noise), within(LIMIT * islands.meanError(x -> x[0])));
    }

    @Test
    void theErrorOfTheEvidenceIsCalibrated() {
        var bridge = new NormalPrior(1, 0, 2, x -> logNormal(x, 3, 0.1));
        double exact = logNormal(new double[] {3}, 0, Math.hypot(2, 0.1));
        double meanSquare = LongStream.range(0, 100)
                .mapToObj(seed -> run(bridge, 50, seed, 1))
                .mapToDouble(islands -> Math.pow((islands.logEvidence() - exact) / islands.logEvidenceError(), 2))
                .average()
                .orElseThrow();
        // The square of a t on 15 degrees of freedom has mean 1.15 and sd 1.84.
        assertThat(meanSquare).isCloseTo(1.15, within(4 * 0.184));
    }

    @Test
    void weighsTwoModes() {
        Islands islands = run(TWO_MODES, 500, 1, 2);
        ToDoubleFunction<double[]> positive = x -> x[0] > 0 ? 1 : 0;
        double error = islands.meanError(positive);
        assertThat(error).isLessThan(0.015);
        assertThat(islands.mean(positive)).isCloseTo(0.70851, within(LIMIT * error));
        assertThat(Arrays.stream(islands.draws(8000, Rng.of(1)))
                                .mapToDouble(positive)
                                .sum()
                        / 8000)
                .isCloseTo(0.70851, within(LIMIT * error));
    }

    @Test
    void aLikelihoodMayBeZeroOverMostOfThePrior() {
        Islands islands = run(new NormalPrior(1, 0, 1, x -> x[0] > 2 ? 0 : Double.NEGATIVE_INFINITY), 500, 1, 2);
        assertThat(islands.logEvidence()).isCloseTo(Math.log(0.0227501), within(LIMIT * islands.logEvidenceError()));
        assertThatIllegalStateException()
                .isThrownBy(() -> run(new NormalPrior(1, 0, 1, x -> Double.NEGATIVE_INFINITY), 100, 1, 1))
                .withMessageContaining("likelihood is 0");
    }

    @Test
    void theDrawsDoNotDependOnTheThreads() {
        assertThat(run(TWO_MODES, 100, 5, 8).draws(100, Rng.of(1)))
                .isDeepEqualTo(run(TWO_MODES, 100, 5, 1).draws(100, Rng.of(1)));
    }
}
