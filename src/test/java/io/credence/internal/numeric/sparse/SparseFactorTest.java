package io.credence.internal.numeric.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparseFactorTest {
    private static final int SIZE = 42;

    private static int[][] grid(int side) {
        return IntStream.range(0, side * side)
                .mapToObj(i -> IntStream.of(
                                i - side, i % side > 0 ? i - 1 : -1, i % side < side - 1 ? i + 1 : -1, i + side)
                        .filter(j -> j >= 0 && j < side * side)
                        .toArray())
                .toArray(int[][]::new);
    }

    /** Nested dissection of a k × k grid takes about 10·k³ multiplications (George 1973), and a band k⁴/2. */
    @Test
    void aGridCostsNoMoreThanByNestedDissection() {
        assertThat(SparsePattern.of(grid(100), 1e12).work()).isLessThan(1e7);
    }

    private static boolean joined(String kind, int low, int high) {
        return switch (kind) {
            case "hierarchy" -> low == 0 ? high >= 2 && high < 22 : low == 1 ? high >= 22 : high == low + 20;
            case "chain" -> high == low + 1;
            case "crossed" -> low < 10 && high >= 10 && (low + high) % 3 == 0;
            case "sparse, then dense" -> low >= 6 || (high >= 6 && (low + high) % 5 == 0);
            default -> kind.equals("dense");
        };
    }

    @ParameterizedTest
    @ValueSource(strings = {"diagonal", "hierarchy", "chain", "crossed", "dense", "sparse, then dense"})
    void solvesAsADenseLibraryDoes(String kind) {
        int[][] neighbours = IntStream.range(0, SIZE)
                .mapToObj(i -> IntStream.range(0, SIZE)
                        .filter(j -> j != i && joined(kind, Math.min(i, j), Math.max(i, j)))
                        .toArray())
                .toArray(int[][]::new);
        check(neighbours);
    }

    @Test
    void solvesOnALongSeriesWithABorder() {
        int steps = 300;
        int size = steps + 9;
        check(IntStream.range(0, size)
                .mapToObj(i -> IntStream.range(0, size)
                        .filter(j -> j != i && (Math.max(i, j) >= steps || Math.abs(i - j) <= 2))
                        .toArray())
                .toArray(int[][]::new));
    }

    @Test
    void solvesOnAGridOfManySupernodes() {
        check(grid(24));
    }

    /** The matrix is Aᵀ·W·A, with a row of A for each element and each pair of neighbours. */
    private static void check(int[][] neighbours) {
        int size = neighbours.length;
        SparsePattern pattern = SparsePattern.of(neighbours, 1e9);
        List<int[]> rows = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            int low = i;
            rows.add(new int[] {i});
            Arrays.stream(neighbours[i]).filter(j -> j > low).forEach(j -> rows.add(new int[] {low, j}));
        }
        int[] starts = new int[rows.size() + 1];
        Arrays.setAll(starts, r -> r == 0 ? 0 : starts[r - 1] + rows.get(r - 1).length);
        var matrix = new SparseRows(
                starts, rows.stream().flatMapToInt(Arrays::stream).toArray());
        Rng rng = Rng.of(1);
        double[] values = rng.doubles(matrix.columns().length, 0.5, 1.5).toArray();
        double[] weights = rng.doubles(rows.size(), 0.5, 2).toArray();
        double[] offsets = rng.doubles(rows.size()).toArray();
        var dense = new SimpleMatrix(size, size);
        double[] stored = new double[pattern.entries()];
        double[] x = new double[size];
        for (int r = 0; r < rows.size(); r++) {
            for (int a = starts[r]; a < starts[r + 1]; a++) {
                int i = pattern.position(matrix.columns()[a]);
                x[i] -= weights[r] * values[a] * offsets[r];
                for (int b = starts[r]; b < starts[r + 1]; b++) {
                    int j = pattern.position(matrix.columns()[b]);
                    dense.set(i, j, dense.get(i, j) + weights[r] * values[a] * values[b]);
                    stored[pattern.entry(i, j)] = dense.get(i, j);
                }
            }
        }
        SimpleMatrix inverse = dense.invert();
        double[] expected = inverse.mult(new SimpleMatrix(x)).getDDRM().data;
        var factor = new SparseFactor(pattern);
        assertThat(factor.factorise(stored)).isTrue();
        factor.solveLower(x);
        Arrays.setAll(x, i -> x[i] * factor.inversePivots()[i]);
        factor.solveUpper(x);
        assertThat(x).containsExactly(expected, within(1e-12));

        double[] selected = new double[pattern.entries()];
        factor.invert(selected);
        for (int j = 0; j < size; j++) {
            for (int p = pattern.start(j); p < pattern.start(j + 1); p++) {
                assertThat(selected[p]).isCloseTo(inverse.get(pattern.row(p), j), within(1e-12));
            }
        }

        var rotated = new SparseFactor(pattern);
        new Rotations(pattern, matrix).factorise(values, offsets, weights, rotated, x);
        rotated.solveUpper(x);
        assertThat(x).containsExactly(expected, within(1e-12));
        assertThat(rotated.inversePivots()).containsExactly(factor.inversePivots(), within(1e-12));

        stored[pattern.start(size - 1)] = 0;
        assertThat(factor.factorise(stored)).isFalse();
    }
}
