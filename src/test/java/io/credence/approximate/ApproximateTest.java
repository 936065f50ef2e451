package io.credence.approximate;

import static io.credence.distribution.Distributions.beta;
import static io.credence.distribution.Distributions.binomial;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.credence.data.Table;
import io.credence.io.PosteriorFile;
import io.credence.model.Model;
import io.credence.model.Recipe;
import io.credence.posterior.CancelledRunException;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import io.credence.regression.Regression;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApproximateTest {
    private static final int ROWS = 10_000;
    private static final Recipe CLICKS = Regression.bernoulli("y ~ x + (1 | g)");
    private static final Table TABLE = simulated();
    private static final Posterior FIT = Approximate.auto().seed(1).threads(1).sample(CLICKS.model(TABLE));

    private static Table simulated() {
        Rng rng = Rng.of(1);
        double[] effects = new double[ROWS / 100];
        double[] x = new double[ROWS];
        rng.fillGaussian(effects);
        rng.fillGaussian(x);
        int[] g = IntStream.range(0, ROWS).map(i -> i % effects.length).toArray();
        int[] y = IntStream.range(0, ROWS)
                .map(i -> rng.nextDouble() * (1 + Math.exp(1 - 0.5 * x[i] - effects[g[i]])) < 1 ? 1 : 0)
                .toArray();
        return Table.empty().with("y", y).with("x", x).with("g", g);
    }

    @Test
    void aLargeModelIsApproximatedAndSaysSo() {
        assertThat(FIT.toString()).startsWith("Approximate: means within 0.1 sd");
        assertThat(FIT.plan().orElseThrow()).contains("a Gaussian of 102 values");
        assertThat(FIT.get("b[x]").mean())
                .isCloseTo(0.5, within(4 * FIT.get("b[x]").sd()));
    }

    @Test
    void itPredictsAndStillSaysSoOnceLoaded(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("fit");
        PosteriorFile.save(FIT, file);
        Posterior loaded = PosteriorFile.load(file, CLICKS).on(TABLE.rows(0, 3));
        assertThat(loaded.toString()).startsWith("Approximate: ");
        assertThat(loaded.predict("y").get(0).draws())
                .isEqualTo(FIT.on(TABLE.rows(0, 3)).predict("y").get(0).draws());
    }

    @Test
    void threadsChangeNoDraw() {
        Posterior shared = Approximate.auto().seed(1).threads(2).sample(CLICKS.model(TABLE));
        assertThat(shared.get("b[x]").draws()).isEqualTo(FIT.get("b[x]").draws());
    }

    @Test
    void anInterruptCancels() {
        Model model = CLICKS.model(TABLE);
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> Approximate.auto().sample(model)).isInstanceOf(CancelledRunException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void aSmallModelIsSampledExactly() {
        Model.Builder m = Model.builder();
        m.likelihood("y", binomial(10, m.prior("p", beta(1, 1))), new int[] {2});
        Posterior fit = Approximate.auto().seed(1).sample(m.build());
        assertThat(fit.toString()).contains("these are exact");
        assertThat(fit.get("p").mean()).isCloseTo(0.25, within(4 * fit.get("p").mcse()));
    }
}
