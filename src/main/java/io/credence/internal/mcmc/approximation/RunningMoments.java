package io.credence.internal.mcmc.approximation;

/** The running moments of a series of vectors, element by element. */
final class RunningMoments {
    private final double[] origin;
    private final double[] last;
    private final double[] sums;
    private final double[] squares;
    private final double[] squaredSteps;
    private int count;

    RunningMoments(int size) {
        origin = new double[size];
        last = new double[size];
        sums = new double[size];
        squares = new double[size];
        squaredSteps = new double[size];
    }

    void add(double[] values) {
        if (count++ == 0) {
            System.arraycopy(values, 0, origin, 0, origin.length);
        }
        for (int i = 0; i < values.length; i++) {
            double offset = values[i] - origin[i];
            sums[i] += offset;
            squares[i] += offset * offset;
            squaredSteps[i] += (offset - last[i]) * (offset - last[i]);
            last[i] = offset;
        }
    }

    int count() {
        return count;
    }

    double mean(int i) {
        return origin[i] + sums[i] / count;
    }

    double variance(int i) {
        return Math.max(0, squares[i] - sums[i] * sums[i] / count) / (count - 1);
    }

    /** The standard error of the mean, as for an autoregression, and never less than for independent values. */
    double error(int i) {
        double variance = variance(i);
        return variance == 0
                ? 0
                : Math.sqrt(variance / count * Math.max(1, 4 * variance * (count - 1) / squaredSteps[i] - 1));
    }
}
