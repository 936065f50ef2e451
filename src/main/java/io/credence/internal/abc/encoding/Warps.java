package io.credence.internal.abc.encoding;

import io.credence.internal.abc.fit.Cloud;
import io.credence.internal.abc.fit.Regression;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * A warp for each column that varies. The others say nothing, and are left out.
 *
 * @param first one of the rows, which shows the values of those others
 */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
record Warps(List<Warp> warps, double[] first) {
    private static final double ROUNDING = 1e-13;

    static Warps fit(double[][] rows, Regression onParameters) {
        List<Warp> warps = new ArrayList<>();
        for (int j = 0; j < rows[0].length; j++) {
            double[] column = Cloud.column(rows, j);
            if (Arrays.stream(column).anyMatch(value -> differ(value, column[0]))) {
                warps.add(Warp.fit(j, column, onParameters));
            }
        }
        return new Warps(warps, rows[0]);
    }

    double[] of(double[] row) {
        return warps.stream().mapToDouble(warp -> warp.at(row[warp.column()])).toArray();
    }

    /** With each value spread evenly over its step, so that counts have a density. */
    double[] spread(double[] row, Rng rng) {
        return warps.stream()
                .mapToDouble(warp -> warp.at(row[warp.column()] + warp.grain() * (rng.nextDouble() - 0.5)))
                .toArray();
    }

    /** The first column whose value lies far outside those that were fitted. */
    OptionalInt outOfReach(double[] row) {
        boolean[] isFar = new boolean[row.length];
        for (int j = 0; j < row.length; j++) {
            isFar[j] = differ(row[j], first[j]);
        }
        warps.forEach(warp -> isFar[warp.column()] = warp.isOutOfReach(row[warp.column()]));
        return IntStream.range(0, row.length).filter(j -> isFar[j]).findFirst();
    }

    private static boolean differ(double value, double other) {
        return Math.abs(value - other) > ROUNDING * Math.abs(other);
    }
}
