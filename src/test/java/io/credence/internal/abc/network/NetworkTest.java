package io.credence.internal.abc.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.internal.abc.fit.FittedMixture;
import io.credence.random.Rng;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkTest {
    /** The mixture is normalised by its form, so a graph that agrees with it has every Jacobian right. */
    @ParameterizedTest
    @ValueSource(ints = {1, 3, 7, 12})
    void everyWayOfEvaluatingGivesOneNormalisedDensity(int outputs) {
        Rng rng = Rng.of(outputs);
        double[][] examples = new double[150][2 + outputs];
        for (double[] example : examples) {
            Arrays.setAll(example, j -> (j > 0 ? example[j - 1] : 5) + (j + 1) * rng.nextGaussian());
        }
        Architecture sizes = Architecture.forExamples(examples.length, 2, outputs, false);
        double[] weights = new double[new NetworkGraph(sizes, 1).size()];
        Arrays.setAll(weights, i -> 0.1 * rng.nextGaussian());
        CompiledNetwork network = new CompiledNetwork(
                new Network(Network.regression(examples, examples, 2).frame().withIndependentErrors(), sizes, weights));

        double[][] given =
                Arrays.stream(examples).map(row -> Arrays.copyOf(row, 2)).toArray(double[][]::new);
        double[][] targets = Arrays.stream(examples)
                .map(row -> Arrays.copyOfRange(row, 2, row.length))
                .toArray(double[][]::new);
        double[] paired = network.logDensities(examples);
        double[][] table = network.logDensities(Arrays.copyOfRange(targets, 140, 150), given);
        for (int i = 140; i < 150; i++) {
            FittedMixture mixture = network.given(given[i]);
            assertThat(Arrays.stream(mixture.shares()).sum()).isCloseTo(1, within(1e-12));
            assertThat(paired[i]).isCloseTo(mixture.logDensity(targets[i]), within(1e-8));
            assertThat(table[i - 140][i]).isCloseTo(paired[i], within(1e-8));
        }
    }

    @Test
    void separateMixturesMakeANormalisedDensity() {
        Rng rng = Rng.of(1);
        double[][] examples = new double[150][3];
        Arrays.stream(examples).forEach(rng::fillGaussian);
        Architecture sizes = Architecture.forExamples(examples.length, 1, 2, true);
        double[] weights = new double[new NetworkGraph(sizes, 1).size()];
        Arrays.setAll(weights, i -> 0.05 * rng.nextGaussian());
        CompiledNetwork network = new CompiledNetwork(
                new Network(Network.regression(examples, examples, 1).frame().withIndependentErrors(), sizes, weights));
        double[][] grid = new double[100 * 100][];
        Arrays.setAll(grid, i -> new double[] {0.3, Math.floorDiv(i, 100) * 0.1 - 5, i % 100 * 0.1 - 5});
        assertThat(Arrays.stream(network.logDensities(grid)).map(Math::exp).sum() * 0.01)
                .isCloseTo(1, within(1e-6));
    }

    @Test
    void aCurveWithGrowingNoiseIsLearnt() {
        Rng rng = Rng.of(1);
        double[][] all = new double[3_000][];
        double exact = 0;
        for (int i = 0; i < all.length; i++) {
            double x = rng.nextDouble(-2, 2);
            double z = rng.nextGaussian();
            all[i] = new double[] {x, x * x + 0.1 * Math.exp(x) * z};
            exact -= i < 1_000 ? 0 : (z * z / 2 + x + Math.log(0.1 * Math.sqrt(2 * Math.PI))) / 2_000;
        }
        Network network =
                Training.of(Arrays.copyOf(all, 800), Arrays.copyOfRange(all, 800, 1_000), 1, false, 600, rng, () -> {});
        double[] learnt = new CompiledNetwork(network).logDensities(Arrays.copyOfRange(all, 1_000, 3_000));
        // A regression falls short by 2.5, and a fit of 80 free numbers to these examples would by 0.05.
        assertThat(exact - Arrays.stream(learnt).average().orElseThrow()).isBetween(-0.02, 0.05);
    }
}
