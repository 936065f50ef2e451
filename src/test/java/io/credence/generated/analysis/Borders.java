package io.credence.generated.analysis;

import io.credence.generated.soak.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.ejml.data.DMatrixRMaj;

/** A map in connected parts of consecutive areas. A part of one is an island. */
final class Borders {
    private final int areas;
    private final List<int[]> pairs = new ArrayList<>();
    private final List<Integer> starts = new ArrayList<>(List.of(0));

    Borders(Dice dice, int areas) {
        this.areas = areas;
        for (int area = 1; area < areas; area++) {
            int start = starts.get(starts.size() - 1);
            if (area > 2 && dice.chance(0.12)) {
                starts.add(area);
            } else {
                pairs.add(new int[] {area - 1, area});
                if (area - start > 1 && dice.chance(0.6)) {
                    pairs.add(new int[] {area, start + dice.below(area - start - 1)});
                }
            }
        }
        starts.add(areas);
    }

    /** The first or the second area of each border. */
    int[] side(int which) {
        return pairs.stream().mapToInt(pair -> pair[which]).toArray();
    }

    /** Each part sums to 0, and has variances whose geometric mean is 1. An island's variance is 1. */
    DMatrixRMaj intrinsicCovariance() {
        RealMatrix laplacian = MatrixUtils.createRealMatrix(areas, areas);
        for (int[] pair : pairs) {
            for (int end = 0; end < 2; end++) {
                laplacian.addToEntry(pair[end], pair[end], 1);
                laplacian.addToEntry(pair[end], pair[1 - end], -1);
            }
        }
        RealMatrix covariance = MatrixUtils.createRealIdentityMatrix(areas);
        for (int part = 1; part < starts.size(); part++) {
            int from = starts.get(part - 1);
            int last = starts.get(part) - 1;
            if (last > from) {
                covariance.setSubMatrix(scaledInverse(laplacian.getSubMatrix(from, last, from, last)), from, from);
            }
        }
        return new DMatrixRMaj(covariance.getData());
    }

    private static double[][] scaledInverse(RealMatrix laplacian) {
        int size = laplacian.getRowDimension();
        RealMatrix inverse =
                MatrixUtils.inverse(laplacian.scalarAdd(1.0 / size)).scalarAdd(-1.0 / size);
        double logTypical = IntStream.range(0, size)
                .mapToDouble(i -> Math.log(inverse.getEntry(i, i)))
                .average()
                .orElseThrow();
        return inverse.scalarMultiply(Math.exp(-logTypical)).getData();
    }
}
