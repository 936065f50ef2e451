package io.credence.generated.wild;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;

/** One likelihood in plain Java, with each row's own latent values integrated out. Equal rows are computed once. */
final class Rows {
    /** Gives, at a point, the log probability of each row. */
    interface Density extends Function<double[], IntToDoubleFunction> {}

    private final String name;
    private final Density density;
    private final double[] data;
    private final int[] kinds;
    private final int[] firsts;
    private final int[] copies;

    /** The columns are all else that differs between rows. */
    Rows(String name, Density density, double[] data, double[]... columns) {
        this.name = name;
        this.density = density;
        this.data = data;
        Map<List<Object>, Integer> firstLike = new LinkedHashMap<>();
        kinds = new int[data.length];
        copies = new int[data.length];
        for (int i = 0; i < data.length; i++) {
            int row = i;
            List<Object> key = List.of(
                    data[row], Arrays.stream(columns).map(column -> column[row]).toList());
            kinds[row] = firstLike.computeIfAbsent(key, unused -> row);
            copies[kinds[row]]++;
        }
        firsts = firstLike.values().stream().mapToInt(Integer::intValue).toArray();
    }

    String name() {
        return name;
    }

    int count() {
        return data.length;
    }

    /** The log likelihood, with one row counted this many times fewer. */
    double logLikelihood(double[] point, int leftOut, int fewer) {
        IntToDoubleFunction ofRow = density.apply(point);
        double total = 0;
        for (int row : firsts) {
            int times = copies[row] - (kinds[leftOut] == row ? fewer : 0);
            total += times == 0 ? 0 : times * ofRow.applyAsDouble(row);
        }
        return total;
    }

    @Override
    public String toString() {
        return name + " = "
                + Arrays.stream(firsts)
                        .mapToObj(row -> (float) data[row] + (copies[row] > 1 ? " x " + copies[row] : ""))
                        .toList();
    }
}
