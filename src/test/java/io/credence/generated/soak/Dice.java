package io.credence.generated.soak;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The random choices that make one model. */
public final class Dice {
    private final SplittableRandom random;

    public Dice(long seed) {
        this.random = new SplittableRandom(seed);
    }

    public boolean chance(double p) {
        return random.nextDouble() < p;
    }

    public int below(int count) {
        return random.nextInt(count);
    }

    @SafeVarargs
    public final <T> T pick(T... choices) {
        return choices[below(choices.length)];
    }

    public <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    /** Even on the log scale, and of two digits so that a model prints briefly. */
    public double between(double least, double most) {
        return brief(least * Math.pow(most / least, random.nextDouble()));
    }

    public double sign() {
        return chance(0.5) ? 1 : -1;
    }

    public double normal() {
        return random.nextGaussian();
    }

    public double uniform() {
        return random.nextDouble();
    }

    public static double brief(double value) {
        return new BigDecimal(value).round(new MathContext(2)).doubleValue();
    }

    public static double[] rows(int count, IntToDoubleFunction row) {
        return IntStream.range(0, count).mapToDouble(row).toArray();
    }
}
