package io.credence.internal.numeric.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OrderStatisticsTest {
    enum Data {
        NORMAL((random, i) -> random.nextGaussian()),
        HEAVY_TAILS((random, i) -> 3 + Math.pow(random.nextGaussian(), 21)),
        FAR_FROM_ZERO((random, i) -> 1e15 + random.nextGaussian()),
        COUNTS((random, i) -> Math.floor(random.nextExponential())),
        BOTH_ZEROS((random, i) -> 0 * random.nextGaussian()),
        SUBNORMAL((random, i) -> Double.MIN_VALUE * random.nextInt(-3, 4)),
        INFINITIES((random, i) -> random.nextGaussian() * Double.MAX_VALUE),
        RISING((random, i) -> i),
        FALLING((random, i) -> -i);

        private final ToDoubleBiFunction<SplittableRandom, Integer> value;

        Data(ToDoubleBiFunction<SplittableRandom, Integer> value) {
            this.value = value;
        }
    }

    @ParameterizedTest
    @EnumSource
    void agreesWithASort(Data kind) {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 120; trial++) {
            int n = trial < 2 ? 65_535 + trial : (int) Math.exp(random.nextDouble(9));
            double[] data = IntStream.range(0, n)
                    .mapToDouble(i -> kind.value.applyAsDouble(random, i))
                    .toArray();
            double[] sorted = Arrays.stream(data).sorted().toArray();
            double[] levels = random.ints(random.nextInt(12), 0, trial % 2 == 0 ? 9 : 10_001)
                    .mapToDouble(k -> k <= 8 ? k / 8.0 : k / 10_000.0)
                    .toArray();
            double[] out = new double[levels.length];
            new OrderStatistics(levels).quantiles(data, out);
            for (int k = 0; k < levels.length; k++) {
                double position = levels[k] * (n - 1);
                double low = sorted[(int) position];
                double high = sorted[(int) Math.ceil(position)];
                double expected = low == high ? low : low + position % 1 * (high - low);
                assertThat((Object) (out[k] + 0.0)).as("%s of %d", levels[k], n).isEqualTo(expected + 0.0);
            }
        }
    }

    @Test
    void oneNaNSpoilsEveryQuantile() {
        double[] data = new SplittableRandom(1).doubles(1000).toArray();
        data[617] = Double.NaN;
        double[] out = new double[2];
        new OrderStatistics(new double[] {0, 0.5}).quantiles(data, out);
        assertThat(out).containsOnly(Double.NaN);
    }
}
