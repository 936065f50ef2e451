package io.credence.internal.sampler.metropolis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.credence.internal.sampler.Chains;
import io.credence.internal.sampler.Target;
import io.credence.internal.sampler.Targets;
import io.credence.random.Rng;
import org.junit.jupiter.api.Test;

class MetropolisKernelTest {
    private static final Proposer UNIFORM = (from, candidate, rng) -> candidate[0] = from[0] + rng.nextDouble(-1, 1);

    private static final class Multiplicative implements Proposer {
        @Override
        public void propose(double[] from, double[] candidate, Rng rng) {
            candidate[0] = from[0] * Math.exp(rng.nextGaussian());
        }

        @Override
        public double logHastings(double[] from, double[] candidate) {
            return Math.log(candidate[0] / from[0]);
        }
    }

    private static Chains<MetropolisKernel> run(Target target, Proposer proposal) {
        var chains = new Chains<>(4, 1, unused -> new MetropolisKernel(target, proposal, new double[] {2}));
        chains.sample(20_000);
        return chains;
    }

    @Test
    void anAsymmetricProposalIsCorrected() {
        run(Targets.gamma(3), new Multiplicative()).assertMoments(0, 3, Math.sqrt(3));
    }

    @Test
    void aDroppedHastingsTermIsCaught() {
        var chains = run(Targets.gamma(3), new Multiplicative()::propose);
        assertThatThrownBy(() -> chains.assertMoments(0, 3, Math.sqrt(3))).hasMessageContaining("bias");
    }

    @Test
    void anUndefinedPointIsRejected() {
        run(Targets.gamma(2), UNIFORM).assertMoments(0, 2, Math.sqrt(2));
    }

    @Test
    void anInfiniteDensityIsRejected() {
        Target spike = Targets.of(1, (x, g) -> x[0] == 2 ? 0 : Double.POSITIVE_INFINITY);
        assertThat(run(spike, UNIFORM).kernels().get(0).acceptanceRate()).isZero();
    }

    @Test
    void aRestartEvaluatesTheDensityAgain() {
        var kernel = new MetropolisKernel(Targets.gamma(1), UNIFORM, new double[] {2});
        kernel.restart(new double[] {5});
        assertThat(kernel.logDensity()).isEqualTo(-5);
    }
}
