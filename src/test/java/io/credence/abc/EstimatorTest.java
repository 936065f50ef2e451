package io.credence.abc;

import static io.credence.distribution.Distributions.normal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.credence.expr.Real;
import io.credence.io.PosteriorFile;
import io.credence.model.Model;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Marginal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EstimatorTest {
    private static final AtomicLong CALLS = new AtomicLong();
    private static final Abc ENGINE =
            Abc.auto().simulations(1_000).draws(500).seed(1).threads(1);
    private static final Estimator TRAINED = ENGINE.train(twice(1));

    @TempDir
    private Path folder;

    /** A mean that is seen twice, each time through noise of sd 0.1. */
    private static Model twice(double priorSd) {
        var m = Model.builder();
        Real mu = m.prior("mu", normal(0, priorSd));
        return m.simulator(
                        "y",
                        (values, rng, out) -> {
                            CALLS.incrementAndGet();
                            Arrays.setAll(out, i -> rng.nextGaussian(values.get(mu), 0.1));
                        },
                        new double[2])
                .build();
    }

    @Test
    void newDataGetTheirPosteriorWithoutASimulation() {
        long before = CALLS.get();
        for (double y : new double[] {-1.5, 0, 0.7}) {
            Marginal mu =
                    TRAINED.posterior("y", new double[] {y - 0.05, y + 0.05}).get("mu");
            AutoTest.assertNear(mu, 200 * y / 201, 1 / Math.sqrt(201));
            assertThat(Arrays.stream(mu.draws()).distinct().count()).isEqualTo(500);
        }
        assertThat(CALLS.get()).isEqualTo(before);
    }

    @Test
    void strangeDataAreRefused() {
        assertThatThrownBy(() -> TRAINED.posterior("y", new double[] {50, 50}))
                .isInstanceOf(ConvergenceException.class)
                .hasMessageContaining("far beyond");
        assertThatThrownBy(() -> TRAINED.posterior("y", new double[] {-1, 1}))
                .isInstanceOf(ConvergenceException.class)
                .hasMessageContaining("together");
        assertThatThrownBy(() -> TRAINED.posterior("y", new double[] {8, 8}))
                .isInstanceOf(ConvergenceException.class)
                .hasMessageContainingAll("together", "Widen the priors");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TRAINED.posterior("x", new double[2]))
                .withMessageContaining("no data named x");
        assertThatIllegalArgumentException().isThrownBy(() -> TRAINED.posterior("y", new double[3]));
        assertThatIllegalArgumentException().isThrownBy(() -> TRAINED.posterior("y", new double[] {0, Double.NaN}));
    }

    @Test
    void aLoadedEstimatorGivesTheSameDraws() throws IOException {
        Path file = folder.resolve("estimator");
        TRAINED.save(file);
        double[] y = {0.3, 0.4};
        assertThat(Estimator.load(file, twice(1)).posterior("y", y).particles())
                .isDeepEqualTo(TRAINED.posterior("y", y).particles());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Estimator.load(file, twice(2)))
                .withMessageContaining("another model");

        byte[] bytes = Files.readAllBytes(file);
        for (int length : new int[] {0, 10, bytes.length - 1}) {
            Files.write(file, Arrays.copyOf(bytes, length));
            assertThatIOException()
                    .isThrownBy(() -> Estimator.load(file, twice(1)))
                    .withMessageContaining(file.toString());
        }
    }

    /**
     * Files hold no description of their fields, so a change here needs a new format version that also reads the old.
     */
    @Test
    void theFormatStaysAsItIs() {
        assertThat(EstimatorFile.LAYOUT.toString().hashCode())
                .as(EstimatorFile.LAYOUT.toString())
                .isEqualTo(-1365599318);
    }

    @Test
    void itsPosteriorIsSavedLikeAnyOther() throws IOException {
        AbcPosterior posterior = TRAINED.posterior("y", new double[] {0.3, 0.4});
        PosteriorFile.save(posterior, folder.resolve("fit"));
        assertThat(PosteriorFile.load(folder.resolve("fit"), posterior.model(), AbcPosterior.class)
                        .particles())
                .isDeepEqualTo(posterior.particles());
    }
}
