package io.credence.generated.wild;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The log masses of the whole numbers from 0, each of which is a mode. */
final class States implements Margin {
    private final double[] logs;

    States(double[] logs) {
        this.logs = Arrays.stream(logs)
                .map(log -> Double.isFinite(log) ? log : Double.NEGATIVE_INFINITY)
                .toArray();
    }

    @Override
    public double logIntegral() {
        return logUpTo(logs.length);
    }

    @Override
    public double cdf(double u) {
        return Math.exp(logUpTo(u) - logIntegral());
    }

    private double logUpTo(double u) {
        return IntStream.range(0, logs.length)
                .filter(k -> k <= u)
                .mapToDouble(k -> logs[k])
                .reduce(Double.NEGATIVE_INFINITY, Plain::logAdd);
    }

    @Override
    public List<Double> valleys() {
        return IntStream.range(1, logs.length).mapToObj(k -> k - 0.5).toList();
    }
}
