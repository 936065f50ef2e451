package io.credence.internal.abc.encoding;

import io.credence.internal.abc.fit.Cloud;
import io.credence.internal.abc.fit.LinearModel;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * The channels of each column that varies. The others say nothing, and are left out.
 *
 * @param first one of the rows, which shows the values of those others
 */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
record Warps(List<Channel> channels, double[] first) {
    private static final double ROUNDING = 1e-13;

    static Warps fit(double[][] rows, double[][] parameters) {
        LinearModel onParameters = LinearModel.on(parameters);
        List<Channel> channels = new ArrayList<>();
        for (int j = 0; j < rows[0].length; j++) {
            double[] column = Cloud.column(rows, j);
            if (Arrays.stream(column).anyMatch(value -> differ(value, column[0]))) {
                Atoms atoms = Atoms.among(column);
                channels.addAll(
                        atoms.values().length == 0
                                ? List.of(Warp.fit(j, column, onParameters))
                                : atoms.channels(j, column, parameters));
            }
        }
        return new Warps(channels, rows[0]);
    }

    /** With only these of its channels. It can then no longer tell what is out of reach. */
    Warps only(int[] chosen) {
        return new Warps(Arrays.stream(chosen).mapToObj(channels::get).toList(), first);
    }

    double[] of(double[] row) {
        return channels.stream().mapToDouble(one -> one.at(row[one.column()])).toArray();
    }

    /** With each value spread evenly over its step, so that counts have a density. */
    double[] spread(double[] row, Rng rng) {
        return channels.stream()
                .mapToDouble(one -> one.spread(row[one.column()], rng))
                .toArray();
    }

    /** The first column whose value lies far outside those that were fitted. */
    OptionalInt outOfReach(double[] row) {
        boolean[] isFar = new boolean[row.length];
        for (int j = 0; j < row.length; j++) {
            isFar[j] = differ(row[j], first[j]);
        }
        channels.forEach(one -> isFar[one.column()] = false);
        channels.forEach(one -> isFar[one.column()] |= one.isOutOfReach(row[one.column()]));
        return IntStream.range(0, row.length).filter(j -> isFar[j]).findFirst();
    }

    static boolean differ(double value, double other) {
        return Math.abs(value - other) > ROUNDING * Math.abs(other);
    }
}
