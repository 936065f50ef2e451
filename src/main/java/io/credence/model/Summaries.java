package io.credence.model;

import io.credence.internal.numeric.kernel.OrderStatistics;
import io.credence.internal.numeric.kernel.Reductions;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/** Common summaries of a data set. All but {@link #ofMany} allocate nothing while ABC runs. */
public final class Summaries {
    private record BuiltIn(
            String name, IntUnaryOperator size, boolean changesData, BiConsumer<double[], double[]> formula)
            implements Summary {
        @Override
        public double[] of(double[] data) {
            double[] out = new double[size.applyAsInt(data.length)];
            write(data.clone(), out);
            return out;
        }

        @Override
        public void write(double[] data, double[] out) {
            formula.accept(data, out);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    private static final Summary IDENTITY = new BuiltIn("identity", n -> n, false, Summaries::copy);

    private Summaries() {}

    /** The data themselves. */
    public static Summary identity() {
        return IDENTITY;
    }

    /** The total. */
    public static Summary sum() {
        return single("sum", (data, out) -> out[0] = Reductions.sum(data));
    }

    /** The mean. */
    public static Summary mean() {
        return single("mean", (data, out) -> out[0] = meanOf(data));
    }

    /** The variance, with divisor n − 1. */
    public static Summary variance() {
        return single("variance", (data, out) -> out[0] = varianceOf(data));
    }

    /** The square root of {@link #variance}. */
    public static Summary sd() {
        return single("sd", (data, out) -> out[0] = Math.sqrt(varianceOf(data)));
    }

    /** The smallest value. */
    public static Summary min() {
        return single("min", (data, out) -> out[0] = -largest(data, -1));
    }

    /** The largest value. */
    public static Summary max() {
        return single("max", (data, out) -> out[0] = largest(data, 1));
    }

    /** The median. */
    public static Summary median() {
        return quantiles(0.5);
    }

    /** The quantiles at these probabilities, interpolated as R and NumPy do by default. */
    public static Summary quantiles(double... probabilities) {
        double[] levels = probabilities.clone();
        for (int i = 0; i < levels.length; i++) {
            if (!(levels[i] >= 0 && levels[i] <= 1)) {
                throw new IllegalArgumentException(
                        "probabilities[" + i + "] is " + levels[i] + ", but must be from 0 to 1. Write 25% as 0.25.");
            }
        }
        OrderStatistics statistics = new OrderStatistics(levels);
        return new BuiltIn("quantiles", n -> levels.length, true, statistics::quantiles);
    }

    /** For each lag k, Σ (x[t] − mean)·(x[t − k] − mean) / n. */
    public static Summary autocovariance(int... lags) {
        int[] steps = lags.clone();
        IntUnaryOperator size = n -> {
            for (int i = 0; i < steps.length; i++) {
                if (steps[i] < 0 || steps[i] >= n) {
                    throw new IllegalArgumentException("lags[" + i + "] is " + steps[i] + ", but a series of " + n
                            + " values has lags from 0 to " + (n - 1) + ".");
                }
            }
            return steps.length;
        };
        return new BuiltIn("autocovariance", size, false, (data, out) -> {
            double mean = meanOf(data);
            for (int i = 0; i < steps.length; i++) {
                out[i] = laggedProducts(data, mean, steps[i]) / data.length;
            }
        });
    }

    /** How often each of the values 0 to {@code categories - 1} occurs. Other values are not counted. */
    public static Summary counts(int categories) {
        if (categories < 1) {
            throw new IllegalArgumentException("categories is " + categories + ", but must be at least 1.");
        }
        return new BuiltIn("counts", n -> categories, false, (data, out) -> {
            Arrays.fill(out, 0);
            for (double value : data) {
                if (value >= 0 && value < categories && value == Math.rint(value)) {
                    out[(int) value]++;
                }
            }
        });
    }

    /** One number, computed by your code. It gets a copy of the data, which it may change. */
    public static Summary of(ToDoubleFunction<double[]> summary) {
        return new BuiltIn("a Java function", n -> 1, true, (data, out) -> out[0] = summary.applyAsDouble(data));
    }

    /** A fixed number of values, computed by your code. It gets a copy of the data, which it may change. */
    public static Summary ofMany(UnaryOperator<double[]> summary) {
        return summary::apply;
    }

    static void copy(double[] values, double[] out) {
        if (values.length != out.length) {
            throw new IllegalArgumentException("A summary gave " + values.length + " values for simulated data, but "
                    + out.length + " for the observed data. Make it give the same number for every data set.");
        }
        System.arraycopy(values, 0, out, 0, out.length);
    }

    private static Summary single(String name, BiConsumer<double[], double[]> formula) {
        return new BuiltIn(name, n -> 1, false, formula);
    }

    private static double meanOf(double[] data) {
        return Reductions.sum(data) / data.length;
    }

    private static double varianceOf(double[] data) {
        return laggedProducts(data, meanOf(data), 0) / (data.length - 1);
    }

    private static double largest(double[] data, double sign) {
        double largest = data.length == 0 ? Double.NaN : Double.NEGATIVE_INFINITY;
        for (double value : data) {
            if (!(sign * value <= largest)) {
                largest = Math.max(largest, sign * value);
            }
        }
        return largest;
    }

    private static double laggedProducts(double[] data, double mean, int lag) {
        double total = 0;
        for (int t = lag; t < data.length; t++) {
            total += (data[t] - mean) * (data[t - lag] - mean);
        }
        return total;
    }
}
