package io.credence.random;

import static io.credence.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.random.RandomGeneratorFactory;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RngTest {
    @Test
    void theGeneratorIsTheJdksXoshiro() {
        long[] state = {0x0123456701234567L, 0x1122334455667711L, 0x7060504030201007L, 0x0a1b2c3d4e5f6a7bL};
        ByteBuffer bytes = ByteBuffer.allocate(32);
        bytes.asLongBuffer().put(state);
        RandomGenerator reference =
                RandomGeneratorFactory.of("Xoshiro256PlusPlus").create(bytes.array());
        Rng rng = Rng.of(0);
        rng.restore(state);
        assertThat(rng.longs(100).toArray()).isEqualTo(reference.longs(100).toArray());
    }

    @Test
    void resetAndRestoreRepeatTheStream() {
        Rng rng = Rng.of(9);
        rng.reset(3, 4);
        long[] saved = rng.state();
        long[] words = rng.longs(10).toArray();
        rng.restore(saved);
        assertThat(words)
                .isEqualTo(rng.longs(10).toArray())
                .isEqualTo(Rng.of(3, 4).longs(10).toArray());
    }

    @Test
    void nearbyKeysShareNoWord() {
        Set<Long> words = new HashSet<>();
        for (int seed = -50; seed < 50; seed++) {
            for (int stream = -50; stream < 50; stream++) {
                Rng.of(seed, stream).longs(4).forEach(words::add);
            }
        }
        assertThat(words.size()).isEqualTo(100 * 100 * 4);
    }

    @Test
    void fillsMatchSingleDraws() {
        assertSameDraws(Rng::fillUniform, Rng::nextOpenDouble);
        assertSameDraws(Rng::fillGaussian, Rng::nextGaussian);
        assertSameDraws(Rng::fillExponential, Rng::nextExponential);
    }

    private static void assertSameDraws(BiConsumer<Rng, double[]> fill, ToDoubleFunction<Rng> next) {
        Rng bulk = Rng.of(1);
        Rng single = Rng.of(1);
        double[] out = new double[100_000];
        fill.accept(bulk, out);
        assertThat(out)
                .isEqualTo(DoubleStream.generate(() -> next.applyAsDouble(single))
                        .limit(out.length)
                        .toArray());
        assertThat(bulk.state()).isEqualTo(single.state());
    }

    @Test
    void aCountedFillLeavesTheRest() {
        double[] out = new double[4];
        Rng.of(1).fillGaussian(out, 3);
        assertThat(IntStream.range(0, 4).filter(i -> out[i] == 0)).containsExactly(3);
    }

    @Test
    void openUniformsExcludeBothEnds() {
        assertThat(Rng.openUnit(0)).isEqualTo(0x1p-53);
        assertThat(Rng.openUnit(-1)).isEqualTo(1 - 0x1p-53);
    }

    @Test
    void degenerateParametersGiveTheirLimits() {
        Rng rng = Rng.of(1);
        assertThat(rng.nextPoisson(0)).isZero();
        assertThat(rng.nextPoisson(Double.POSITIVE_INFINITY)).isEqualTo(Long.MAX_VALUE);
        assertThat(rng.nextBinomial(10, 0)).isZero();
        assertThat(rng.nextBinomial(10, 1)).isEqualTo(10);
        assertThat(rng.nextBinomial(0, 0.5)).isZero();
        assertThat(rng.nextGamma(0)).isZero();
        assertThat(rng.nextGamma(1e300)).isEqualTo(1e300);
        assertThat(rng.nextBeta(1e-320, 1e-320)).isIn(0.0, 1.0);
        assertThat(rng.nextCategorical(new double[] {0, Double.MIN_VALUE, 0})).isEqualTo(1);
    }

    @Test
    void badParametersAreRefusedByName() {
        Rng rng = Rng.of(1);
        assertRefused(() -> rng.nextGamma(Double.NaN), "shape is NaN");
        assertRefused(() -> rng.nextBeta(1, 0), "b is 0.0");
        assertRefused(() -> rng.nextPoisson(-1), "rate is -1.0");
        assertRefused(() -> rng.nextBinomial(3, 1.5), "p is 1.5");
        assertRefused(() -> rng.nextCategorical(new double[] {1, -2}), "weights[1] is -2.0");
        assertRefused(() -> rng.nextCategorical(new double[0]), "sum of weights is 0.0");
        assertRefused(() -> rng.restore(new long[4]), "not all zero");
    }
}
