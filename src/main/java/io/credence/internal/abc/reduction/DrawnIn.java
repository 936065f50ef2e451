package io.credence.internal.abc.reduction;

import io.credence.model.Summaries;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Sorted rows whose outliers are on a log scale, which loses nothing. Under heavy tails the extremes would else be all
 * that a distance sees.
 *
 * @param reach values within this of the centre stay as they are
 */
record DrawnIn(SortedRows sorted, double centre, double reach) implements Statistic {
    /** In interquartile ranges, which leaves most of a normal sample alone. */
    private static final double REACH = 1.5;

    static Statistic of(SortedRows sorted, double[] observed) {
        double[] quartiles = Summaries.quantiles(0.25, 0.5, 0.75)
                .of(Arrays.stream(sorted.rows())
                        .mapToDouble(row -> observed[row])
                        .toArray());
        double reach = REACH * (quartiles[2] - quartiles[0]);
        return reach > 0 ? new DrawnIn(sorted, quartiles[1], reach) : sorted;
    }

    @Override
    public int size() {
        return sorted.size();
    }

    @Override
    public Consumer<double[]> bind(double[] values) {
        return sorted.bind(values).andThen(out -> {
            for (int i = 0; i < out.length; i++) {
                double gap = Math.abs(out[i] - centre);
                if (gap > reach) {
                    out[i] = centre + Math.copySign(reach * (1 + Math.log(gap / reach)), out[i] - centre);
                }
            }
        });
    }
}
