package io.credence.internal.numeric.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.random.Rng;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparseFactorTest {
    private static final int SIZE = 42;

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
        SparsePattern pattern = SparsePattern.of(neighbours, 1e9);
        Rng rng = Rng.of(1);
        var dense = SimpleMatrix.identity(SIZE).scale(SIZE);
        double[] stored = new double[pattern.entries()];
        for (int j = 0; j < SIZE; j++) {
            stored[pattern.entry(j, j)] = SIZE;
            for (int i : pattern.neighbours(j)) {
                if (i > j) {
                    stored[pattern.entry(i, j)] = rng.nextDouble(-1, 1);
                    dense.set(i, j, stored[pattern.entry(i, j)]);
                    dense.set(j, i, stored[pattern.entry(i, j)]);
                }
            }
        }
        double[] x = rng.doubles(SIZE).toArray();
        double[] expected = dense.solve(new SimpleMatrix(x)).getDDRM().data;

        var factor = new SparseFactor(pattern);
        assertThat(factor.factorise(stored)).isTrue();
        factor.solveLower(x);
        Arrays.setAll(x, i -> x[i] * factor.inversePivots()[i]);
        factor.solveUpper(x);
        assertThat(x).containsExactly(expected, within(1e-14));

        stored[pattern.entry(SIZE - 1, SIZE - 1)] = 0;
        assertThat(factor.factorise(stored)).isFalse();
    }
}
