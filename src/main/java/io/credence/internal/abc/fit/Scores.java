package io.credence.internal.abc.fit;

import io.credence.internal.numeric.kernel.IndexSort;
import io.credence.internal.numeric.kernel.Normals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Normal scores, which are the same on any scale and under any tail. */
public final class Scores {
    private Scores() {}

    /** For each column of the points that varies, its scores and their squares: where it lies, and how widely. */
    public static List<double[]> ofColumns(double[][] points) {
        List<double[]> columns = new ArrayList<>();
        IndexSort sort = new IndexSort(points.length);
        for (int j = 0; j < points[0].length; j++) {
            sort.sort(Cloud.column(points, j));
            double[] sorted = sort.sorted();
            double[] scores = new double[points.length];
            int levels = 0;
            for (int from = 0, to = 0; from < sorted.length; from = to, levels++) {
                do {
                    to++;
                } while (to < sorted.length && sorted[to] == sorted[from]);
                double score = Normals.quantile((from + to) / (2.0 * sorted.length));
                for (int i = from; i < to; i++) {
                    scores[sort.origins()[i]] = score;
                }
            }
            if (levels > 1) {
                columns.add(scores);
            }
            if (levels > 2) {
                columns.add(Arrays.stream(scores).map(score -> score * score).toArray());
            }
        }
        return columns;
    }
}
