package io.credence.internal.result.diagnostics;

import java.util.Arrays;
import org.apache.commons.math3.transform.DftNormalization;
import org.apache.commons.math3.transform.FastFourierTransformer;
import org.apache.commons.math3.transform.TransformType;

/** Halves of real numbers, end to end in one array. Autocovariances are computed only as far as they are asked for. */
final class RealHalves implements Halves {
    private static final int LAGS_A_PASS = 8;
    /** Direct sums up to this lag cost about as much as one Fourier transform for all lags. */
    private static final int DIRECT_LAGS = 256;

    private final double[] values;
    private final int length;
    private final double[] means;
    private final double[] lagSums;
    private int knownLags;

    /** A view of the first {@code count * length} values, which {@link #centre} changes. */
    RealHalves(double[] values, int count, int length) {
        this.values = values;
        this.length = length;
        means = new double[count];
        lagSums = new double[length + LAGS_A_PASS];
    }

    /** Takes in the array's present contents, subtracting from each half its mean. */
    RealHalves centre() {
        for (int half = 0; half < means.length; half++) {
            int from = half * length;
            double mean = values[from] + Sums.ofDeviations(values, from, from + length, 1, values[from]) / length;
            for (int i = from; i < from + length; i++) {
                values[i] -= mean;
            }
            means[half] = mean;
        }
        knownLags = 0;
        return this;
    }

    double rHat() {
        int size = count() * length;
        return rHat(Sums.ofSquaredDeviations(values, 0, size, 1, 0) / size);
    }

    @Override
    public int count() {
        return means.length;
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public double mean(int half) {
        return means[half];
    }

    @Override
    public double autocovariance(int lag) {
        if (lag >= knownLags) {
            if (lag < DIRECT_LAGS) {
                sumNextLags();
            } else {
                sumAllLags();
            }
        }
        return lagSums[lag] / (count() * length);
    }

    private void sumNextLags() {
        Arrays.fill(lagSums, knownLags, knownLags + LAGS_A_PASS, 0);
        for (int half = 0; half < count(); half++) {
            addEightLags(half * length, knownLags);
        }
        knownLags += LAGS_A_PASS;
    }

    // The JIT does not vectorise sums of doubles, but eight independent ones keep the processor busy.
    private void addEightLags(int from, int lag) {
        double sum0 = 0, sum1 = 0, sum2 = 0, sum3 = 0, sum4 = 0, sum5 = 0, sum6 = 0, sum7 = 0;
        double back1 = 0, back2 = 0, back3 = 0, back4 = 0, back5 = 0, back6 = 0, back7 = 0;
        for (int i = from + lag; i < from + length; i++) {
            double x = values[i];
            double back0 = values[i - lag];
            sum0 += x * back0;
            sum1 += x * back1;
            sum2 += x * back2;
            sum3 += x * back3;
            sum4 += x * back4;
            sum5 += x * back5;
            sum6 += x * back6;
            sum7 += x * back7;
            back7 = back6;
            back6 = back5;
            back5 = back4;
            back4 = back3;
            back3 = back2;
            back2 = back1;
            back1 = back0;
        }
        lagSums[lag] += sum0;
        lagSums[lag + 1] += sum1;
        lagSums[lag + 2] += sum2;
        lagSums[lag + 3] += sum3;
        lagSums[lag + 4] += sum4;
        lagSums[lag + 5] += sum5;
        lagSums[lag + 6] += sum6;
        lagSums[lag + 7] += sum7;
    }

    // Two halves ride in one transform: the autocovariance of x + iy has the sum of theirs as its real part.
    private void sumAllLags() {
        int padded = Integer.highestOneBit(2 * length - 1) * 2;
        double[][] power = new double[2][padded];
        double[][] signal = new double[2][padded];
        for (int half = 0; half < count(); half += 2) {
            for (int part = 0; part < 2; part++) {
                System.arraycopy(values, (half + part) * length, signal[part], 0, length);
                Arrays.fill(signal[part], length, padded, 0);
            }
            FastFourierTransformer.transformInPlace(signal, DftNormalization.STANDARD, TransformType.FORWARD);
            for (int i = 0; i < padded; i++) {
                power[0][i] += signal[0][i] * signal[0][i] + signal[1][i] * signal[1][i];
            }
        }
        FastFourierTransformer.transformInPlace(power, DftNormalization.STANDARD, TransformType.INVERSE);
        System.arraycopy(power[0], 0, lagSums, 0, length);
        knownLags = length;
    }
}
