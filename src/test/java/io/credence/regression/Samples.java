package io.credence.regression;

import io.credence.data.Table;
import io.credence.random.Rng;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Simulated tables. */
final class Samples {
    private Samples() {}

    /** Standard normal x and z, a category a of three labels, and groups g. */
    static Table predictors(int rows, int groups) {
        Rng rng = Rng.of(rows);
        return Table.empty()
                .with("x", column(rows, row -> rng.nextGaussian()))
                .with("z", column(rows, row -> rng.nextGaussian()))
                .with("a", labels("a", rows, row -> row % 3))
                .with("g", labels("g", rows, row -> row * groups / rows));
    }

    static double[] column(int rows, IntToDoubleFunction value) {
        return IntStream.range(0, rows).mapToDouble(value).toArray();
    }

    static String[] labels(String stem, int rows, IntUnaryOperator code) {
        return IntStream.range(0, rows)
                .mapToObj(row -> stem + code.applyAsInt(row))
                .toArray(String[]::new);
    }
}
