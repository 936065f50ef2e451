package io.credence.internal.sampler.metropolis;

import static org.assertj.core.api.Assertions.assertThat;

import io.credence.internal.sampler.Chains;
import io.credence.internal.sampler.Target;
import io.credence.internal.sampler.Targets;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RandomWalkTuningTest {
    private static Chains<RandomWalkKernel> chains(int count, Target target) {
        return new Chains<>(count, target.dimension(), start -> new RandomWalkKernel(target, start));
    }

    private static Chains<RandomWalkKernel> run(Chains<RandomWalkKernel> chains, int sweeps) {
        chains.warmUp(new RandomWalkTuning(chains.kernels()));
        chains.sample(sweeps);
        return chains;
    }

    /** The share of further sweeps that move a chain. */
    private static double acceptance(Chains<RandomWalkKernel> chains) {
        double[][] draws = chains.sample(5000);
        return IntStream.range(1, draws.length)
                .map(i -> Arrays.equals(draws[i], draws[i - 1]) ? 0 : 1)
                .average()
                .orElseThrow();
    }

    @Test
    void findsScalesTwelveOrdersApartAndStrongCorrelationsFromFarAway() {
        double[] sds = Targets.scales(10, 1e6);
        var chains = run(chains(4, Targets.normal(100, sds, 0.99)), 15_000);
        for (int i = 0; i < sds.length; i++) {
            chains.assertMoments(i, 100, sds[i]);
        }
        assertThat(acceptance(chains)).isBetween(0.2, 0.31);
    }

    @Test
    void acceptsAboutFourInNineInOneDimension() {
        var chains = run(chains(4, Targets.normal(0, new double[] {1e-6}, 0)), 5000);
        chains.assertMoments(0, 0, 1e-6);
        assertThat(acceptance(chains)).isBetween(0.38, 0.5);
    }

    @Test
    void oneChainFindsARidge() {
        run(chains(1, Targets.ridge(100)), 20_000).assertMoments(0, 0.5, 70.7107);
    }

    @Test
    void followsABanana() {
        run(chains(4, Targets.banana()), 100_000).assertMoments(1, 0, Math.sqrt(19));
    }

    @Test
    void aFarChainCatchesUp() {
        var chains = chains(4, Targets.ridge(100));
        chains.kernels().get(2).restart(new double[] {1e9, -3e8});
        run(chains, 5000).assertMoments(0, 0.5, 70.7107);
    }

    @Test
    void everyChainArrivesInThirtyCorrelatedDimensions() {
        double[] sds = Targets.scales(30, 1e3);
        run(chains(8, Targets.normal(0, sds, 0.99)), 10_000).assertMoments(29, 0, sds[29]);
    }

    @Test
    void learnsADiagonalInHighDimension() {
        double[] sds = Targets.scales(130, 1e3);
        var chains = run(chains(4, Targets.normal(0, sds, 0)), 10_000);
        chains.assertMean(x -> Math.pow(x[0] / sds[0], 2) + Math.pow(x[129] / sds[129], 2), 2, 0.3);
        assertThat(acceptance(chains)).isBetween(0.18, 0.3);
    }

    @Test
    void copesWithRoundsOfAnyLengthAndAnEarlyFreeze() {
        var chains = chains(4, Targets.normal(0, new double[] {0.01, 100}, 0.5));
        var tuning = new RandomWalkTuning(chains.kernels());
        for (int sweeps : new int[] {0, 1, 5000, 3}) {
            chains.round(tuning, sweeps);
        }
        tuning.freeze();
        chains.sample(10_000);
        chains.assertMoments(1, 0, 100);
    }

    @Test
    void settlesOnAFunctionThatIsNoDensity() {
        var chains = chains(4, Targets.of(2, (x, g) -> Math.log(x[0] * x[0] + x[1] * x[1])));
        assertThat(chains.warmUp(new RandomWalkTuning(chains.kernels()))).isLessThan(20_000);
    }
}
