package io.credence.io;

import static io.credence.distribution.Distributions.halfNormal;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.poisson;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.abc.Abc;
import io.credence.expr.Levels;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.posterior.Fit;
import io.credence.model.Model;
import io.credence.montecarlo.MonteCarlo;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;

/** Small posteriors for the tests of files. */
final class Fits {
    static final List<String> AWKWARD =
            List.of("a,b", "say \"hi\"", "two\nlines", "</script>", "=1+1", "a b", "İı%+.1", "lp__");

    private Fits() {}

    static Model model(String... groups) {
        Model.Builder m = Model.builder();
        Real sigma = m.prior("sigma", halfNormal(1));
        Vec theta = m.prior("theta", normal(0, sigma), Levels.of(groups));
        m.prior("counts", poisson(4), 2, 3);
        m.track("twice", sigma.times(2));
        return m.likelihood("y", normal(theta.at(0), 1), new double[] {0.5, 1.5})
                .build();
    }

    static Model awkward() {
        Model.Builder m = Model.builder();
        AWKWARD.forEach(name -> m.prior(name, normal(0, 1e4)));
        m.prior("group", normal(0, 1e-9), Levels.of(AWKWARD.toArray(new String[0])));
        m.prior("grid", poisson(4), 2, 3);
        return m.build();
    }

    /** Two chains of independent draws from the prior. */
    static Posterior of(Model model, int length) {
        Posterior prior = MonteCarlo.draws(2L * length).seed(7).sample(model);
        double[][][] elements = Declarations.of(model).priors().stream()
                .flatMap(one -> Fit.of(prior).draws().of(one.node()).stream())
                .map(Trace::draws)
                .map(all -> new double[][] {Arrays.copyOf(all, length), Arrays.copyOfRange(all, length, 2 * length)})
                .toArray(double[][][]::new);
        return Fit.posterior(model, Draws.ofParameters(model, elements, Double.POSITIVE_INFINITY), -1234567);
    }

    static Posterior smoothedAbc() {
        Model.Builder m = Model.builder();
        Real mu = m.prior("mu", normal(0, 1));
        return Abc.rejection()
                .threshold(0.5)
                .draws(100)
                .seed(1)
                .sample(m.likelihood("y", normal(mu, 1), 0.3).build())
                .smoothed(2_000);
    }

    static void assertSame(Posterior actual, Posterior expected) {
        assertThat(actual.names()).isEqualTo(expected.names());
        assertThat(actual.seed()).isEqualTo(expected.seed());
        expected.names().forEach(name -> assertThat(actual.get(name).chains())
                .isDeepEqualTo(expected.get(name).chains()));
        assertThat(actual.summary()).isEqualTo(expected.summary());
    }

    /** The bytes with a few of them changed, and sometimes cut short. */
    static byte[] damaged(byte[] original, Rng rng) {
        byte[] bytes =
                Arrays.copyOf(original, rng.nextInt(4) == 0 ? 1 + rng.nextInt(original.length - 1) : original.length);
        bytes[rng.nextInt(bytes.length)] ^= (byte) (1 + rng.nextInt(127));
        return bytes;
    }
}
