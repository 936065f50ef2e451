package io.credence.internal.result.diagnostics;

import java.util.Arrays;

/** Halves of zeros and ones, packed so that one population count multiplies and adds 64 pairs of draws. */
final class BitHalves implements Halves {
    /** Beyond this lag a Fourier transform of the unpacked bits is cheaper. */
    private static final int PACKED_LAGS = 2048;

    private final RealHalves unpacked;
    private final double[] unpackedValues;
    private final long[][] words;
    private final int[] ones;
    private final int[] onesAtEnds;

    /** Borrows {@code unpacked}, a view of {@code unpackedValues}, for its shape and for long lags. */
    BitHalves(RealHalves unpacked, double[] unpackedValues) {
        this.unpacked = unpacked;
        this.unpackedValues = unpackedValues;
        words = new long[count()][length() / Long.SIZE + 2];
        ones = new int[count()];
        onesAtEnds = new int[count()];
    }

    /** Makes the draws at {@code positions[from..to)} ones and all others zeros. */
    BitHalves select(int[] positions, int from, int to) {
        for (long[] half : words) {
            Arrays.fill(half, 0);
        }
        Arrays.fill(ones, 0);
        Arrays.fill(onesAtEnds, 0);
        int length = length();
        for (int i = from; i < to; i++) {
            int half = positions[i] / length;
            int draw = positions[i] - half * length;
            words[half][draw >>> 6] |= 1L << draw;
            ones[half]++;
        }
        return this;
    }

    @Override
    public int count() {
        return unpacked.count();
    }

    @Override
    public int length() {
        return unpacked.length();
    }

    @Override
    public double mean(int half) {
        return (double) ones[half] / length();
    }

    @Override
    public double autocovariance(int lag) {
        if (lag >= PACKED_LAGS) {
            if (lag == PACKED_LAGS) {
                unpack();
            }
            return unpacked.autocovariance(lag);
        }
        double sum = 0;
        for (int half = 0; half < count(); half++) {
            double mean = mean(half);
            double onesInPairs = 2.0 * ones[half] - onesAtEnds[half];
            sum += pairsOfOnes(words[half], lag) - mean * onesInPairs + (length() - lag) * mean * mean;
            onesAtEnds[half] += bit(half, lag) + bit(half, length() - 1 - lag);
        }
        return sum / (count() * length());
    }

    private static int pairsOfOnes(long[] bits, int lag) {
        int skip = lag >>> 6;
        int pairs = 0;
        for (int i = skip; i < bits.length - 1; i++) {
            long later = (bits[i] >>> lag) | (bits[i + 1] << 1 << ~lag); // Java takes shifts modulo 64.
            pairs += Long.bitCount(bits[i - skip] & later);
        }
        return pairs;
    }

    private int bit(int half, int draw) {
        return (int) (words[half][draw >>> 6] >>> draw) & 1;
    }

    private void unpack() {
        for (int half = 0; half < count(); half++) {
            for (int draw = 0; draw < length(); draw++) {
                unpackedValues[half * length() + draw] = bit(half, draw);
            }
        }
        unpacked.centre();
    }
}
