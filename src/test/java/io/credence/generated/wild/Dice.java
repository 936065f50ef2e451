package io.credence.generated.wild;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The random choices that make one model. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        this.random = new SplittableRandom(seed);
    }

    boolean chance(double p) {
        return random.nextDouble() < p;
    }

    int below(int count) {
        return random.nextInt(count);
    }

    @SafeVarargs
    final <T> T pick(T... choices) {
        return choices[below(choices.length)];
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    /** Even on the log scale, and of two digits so that a model prints briefly. */
    double between(double least, double most) {
        return brief(least * Math.pow(most / least, random.nextDouble()));
    }

    double sign() {
        return chance(0.5) ? 1 : -1;
    }

    double normal() {
        return random.nextGaussian();
    }

    double uniform() {
        return random.nextDouble();
    }

    static double brief(double value) {
        return new BigDecimal(value).round(new MathContext(2)).doubleValue();
    }

    static double[] rows(int count, IntToDoubleFunction row) {
        return IntStream.range(0, count).mapToDouble(row).toArray();
    }
}
