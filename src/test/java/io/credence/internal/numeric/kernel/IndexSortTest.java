package io.credence.internal.numeric.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import io.credence.random.Rng;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class IndexSortTest {
    @Property(tries = 200, seed = "1")
    void agreesWithTheJdkOnClustersWithinClusters(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 5_000) int size,
            @ForAll @IntRange(min = 1, max = 7) int kinds) {
        Rng rng = Rng.of(seed);
        double[] values = new double[size];
        Arrays.setAll(values, i -> switch (rng.nextInt(kinds)) {
            case 0 -> 1e9 + rng.nextGaussian();
            case 1 -> rng.nextGaussian();
            case 2 -> rng.nextInt(3);
            case 3 -> 1 + Math.ulp(1.0) * rng.nextInt(100);
            case 4 -> -2 + 1e-7 * rng.nextGaussian();
            case 5 -> rng.nextInt(-50, 50) * Double.MIN_VALUE;
            default -> rng.nextGaussian() * Math.exp(rng.nextDouble(-700, 800));
        });
        IndexSort sort = new IndexSort(size);
        sort.sort(values);

        assertThat(sort.sorted()).isEqualTo(Arrays.stream(values).sorted().toArray());
        assertThat(IntStream.of(sort.origins()).mapToDouble(i -> values[i]).toArray())
                .isEqualTo(sort.sorted());
        assertThat(IntStream.of(sort.origins()).distinct().count()).isEqualTo(size);
    }
}
