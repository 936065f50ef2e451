package io.credence.internal.step.metropolis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.credence.internal.step.Chains;
import io.credence.internal.step.Target;
import io.credence.internal.step.Targets;
import io.credence.random.Rng;
import org.junit.jupiter.api.Test;

class MetropolisWalkerTest {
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

    private static Chains<MetropolisWalker> run(Target target, Proposer proposal) {
        var chains = new Chains<>(4, 1, unused -> new MetropolisWalker(target, proposal, new double[] {2}));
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
        assertThat(run(spike, UNIFORM).walkers().get(0).acceptanceRate()).isZero();
    }

    @Test
    void aRestartEvaluatesTheDensityAgain() {
        var walker = new MetropolisWalker(Targets.gamma(1), UNIFORM, new double[] {2});
        walker.restart(new double[] {5});
        assertThat(walker.logDensity()).isEqualTo(-5);
    }
}
