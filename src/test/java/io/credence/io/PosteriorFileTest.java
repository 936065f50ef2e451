package io.credence.io;

import static io.credence.distribution.Distributions.beta;
import static io.credence.distribution.Distributions.binomial;
import static io.credence.distribution.Distributions.gamma;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.poisson;
import static io.credence.expr.Functions.logit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.credence.abc.Abc;
import io.credence.abc.AbcPosterior;
import io.credence.expr.Levels;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.result.draws.History;
import io.credence.internal.result.posterior.Fit;
import io.credence.mcmc.Mcmc;
import io.credence.mcmc.TemperedPosterior;
import io.credence.model.Model;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.zip.CRC32;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PosteriorFileTest {
    private final Posterior fit = Fits.of(Fits.model("DE", "FR"), 8);
    private Path file;

    @BeforeEach
    void save(@TempDir Path folder) throws IOException {
        file = folder.resolve("fit.credence");
        PosteriorFile.save(fit, file);
    }

    @Test
    void handlesPredictionsAndExtensionsWorkOnAFreshModel() throws IOException {
        Model fresh = Fits.model("FR", "DE", "FR");
        Posterior loaded = PosteriorFile.load(file, fresh);
        Fits.assertSame(loaded, fit);
        assertThat(loaded.predict(normal(fresh.vec("theta").at("FR"), 1)).get(0).draws())
                .isEqualTo(fit.predict(normal(fit.model().vec("theta").at("FR"), 1))
                        .get(0)
                        .draws());
        Fits.assertSame(
                loaded.extend(m -> m.prior("new", normal(0, fresh.real("sigma")))),
                fit.extend(m -> m.prior("new", normal(0, fit.model().real("sigma")))));
    }

    @Test
    void versionOneStillOpens() throws IOException {
        // Written byte by byte from the table in docs/files.md, not by this library.
        Model.Builder m = Model.builder();
        Real mu = m.prior("mu", normal(0, 1));
        m.prior("count", poisson(1), Levels.of("DE", "Ö"));
        Posterior old = PosteriorFile.load(Path.of("src/test/resources/io/version-1.credence"), m.build());
        assertThat(old.seed()).isEqualTo(42);
        assertThat(old.plan()).contains("mu: NUTS");
        assertThat(old.divergent()).containsExactly(false, true, false, false, false, true);
        assertThat(old.names()).containsExactly("mu", "count[DE]", "count[Ö]");
        assertThat(old.get(mu).chains()).isDeepEqualTo(new double[][] {{0.5, -1.25, 2}, {0.1, 0.2, 0.3}});
        assertThat(old.get("count[Ö]").draws()).containsExactly(6, 7, 8, 9, 10, 11);
    }

    @Test
    void thePlanAndTheDivergencesAreKept() throws IOException {
        BitSet divergent = BitSet.valueOf(new long[] {0b1001});
        Posterior described =
                Fit.posterior(fit.model(), Fit.of(fit).draws(), fit.seed(), new History("mu: NUTS", divergent));
        Path other = file.resolveSibling("described.credence");
        PosteriorFile.save(described, other);
        Posterior loaded = PosteriorFile.load(other, fit.model());
        assertThat(loaded.plan()).contains("mu: NUTS");
        assertThat(loaded.divergent()).isEqualTo(described.divergent());
    }

    @Test
    void anotherModelIsRefusedWithTheDifference() {
        assertThatThrownBy(() -> PosteriorFile.load(file, Fits.model("DE", "IT")))
                .hasMessageContaining("theta[FR] where the model has theta[IT]");
        assertThatThrownBy(() -> PosteriorFile.load(file, Fits.model("DE")))
                .hasMessageContaining("a vector of length 1");
        assertThatThrownBy(() -> PosteriorFile.load(file, Fits.awkward())).hasMessageContaining("parameter sigma");
        Model.Builder larger = fit.model().toBuilder();
        larger.prior("extra", normal(0, 1));
        assertThatThrownBy(() -> PosteriorFile.load(file, larger.build()))
                .hasMessageContaining("no draws of the model's parameter extra");
    }

    @Test
    void drawsThatRoundToABoundKeepTheirLogs() throws IOException {
        Model.Builder m = Model.builder();
        Vec p = m.prior("p", beta(0.01, 0.01), 2);
        m.track("odds", logit(p));
        Model model = m.likelihood("y", binomial(10, p), new int[] {10, 0}).build();
        Posterior saved = Mcmc.auto().seed(1).sample(model);
        assertThat(saved.get("p[0]").draws()).contains(1);
        PosteriorFile.save(saved, file);
        Posterior loaded = PosteriorFile.load(file, model);
        Fits.assertSame(loaded, saved);
        assertThat(loaded.loo()).hasToString(saved.loo().toString());

        Model.Builder wider = Model.builder();
        Vec other = wider.prior("p", gamma(1, 1), 2);
        assertThat(PosteriorFile.load(file, wider.build())
                        .get(other.times(1e3))
                        .get(0)
                        .draws())
                .isEqualTo(saved.get("p[0]").map(x -> x * 1e3).draws());
    }

    @Test
    void awkwardNamesSurvive() throws IOException {
        Posterior awkward = Fits.of(Fits.awkward(), 8);
        PosteriorFile.save(awkward, file);
        Fits.assertSame(PosteriorFile.load(file, Fits.awkward()), awkward);
    }

    @Test
    void abcDrawsAreWorthNoMoreAfterLoading() throws IOException {
        Posterior smoothed = Fits.smoothedAbc();
        PosteriorFile.save(smoothed, file);
        Posterior loaded = PosteriorFile.load(file, smoothed.model());
        Fits.assertSame(loaded, smoothed);
        assertThat(loaded.get("mu").ess()).isLessThan(101);
    }

    private static Model pair(boolean reversed, double... data) {
        Model.Builder m = Model.builder();
        Real sd = reversed ? m.prior("sd", gamma(4, 4)) : null;
        Vec mu = m.prior("mu", normal(0, 1), 2);
        sd = reversed ? sd : m.prior("sd", gamma(4, 4));
        m.track("gap", mu.at(0).minus(mu.at(1)));
        return (data.length == 0 ? m : m.likelihood("y", normal(mu, sd), data)).build();
    }

    @Test
    void anAbcResultKeepsItsParticlesAndCanBeAdjustedWithoutItsData() throws IOException {
        for (Abc engine : List.of(Abc.smc().simulations(5_000), Abc.mcmc(), Abc.syntheticLikelihood(20))) {
            AbcPosterior saved = engine.draws(200).seed(1).sample(pair(false, 0.3, -1));
            PosteriorFile.save(saved, file);

            AbcPosterior loaded = PosteriorFile.load(file, pair(false), AbcPosterior.class);

            assertThat(loaded.particles()).isDeepEqualTo(saved.particles());
            assertThat(loaded.weights()).isEqualTo(saved.weights());
            assertThat(loaded.distances()).isEqualTo(saved.distances());
            assertThat(loaded).hasToString(saved.toString());
            Fits.assertSame(loaded.smoothed(300).adjusted(), saved.adjusted().smoothed(300));
            double[] first = saved.particles()[0];
            assertThat(PosteriorFile.load(file, pair(true), AbcPosterior.class).particles()[0])
                    .containsExactly(first[2], first[0], first[1]);
        }
    }

    @Test
    void aTemperedResultKeepsItsEvidence() throws IOException {
        Model model = pair(false, 0.3, -1);
        TemperedPosterior saved = Mcmc.tempering().seed(1).sample(model);
        PosteriorFile.save(saved, file);

        assertThat(PosteriorFile.load(file, model, TemperedPosterior.class).logEvidence())
                .isEqualTo(saved.logEvidence());
        assertThatThrownBy(() -> PosteriorFile.load(file, model, AbcPosterior.class))
                .hasMessageContaining("TemperedPosterior, not AbcPosterior");
    }

    @Test
    void aRunThatKeptOnlySomeQuantitiesLoads() throws IOException {
        Model model = fit.model();
        Posterior kept = Mcmc.auto()
                .keep(model.real("twice"), model.vec("theta").at(0).plus(1))
                .draws(20)
                .unchecked()
                .seed(1)
                .sample(model);
        PosteriorFile.save(kept, file);
        Model fresh = Fits.model("DE", "FR");
        Posterior loaded = PosteriorFile.load(file, fresh);
        Fits.assertSame(loaded, kept);
        assertThat(loaded.get(fresh.real("twice")).draws())
                .isEqualTo(kept.get("twice").draws());
    }

    @Test
    void anyDamageIsNoticed() throws IOException {
        byte[] original = Files.readAllBytes(file);
        Rng rng = Rng.of(1);
        for (int trial = 0; trial < 1_000; trial++) {
            Files.write(file, Fits.damaged(original, rng));
            assertThatIOException()
                    .isThrownBy(() -> PosteriorFile.load(file, fit.model()))
                    .withMessageContaining("fit.credence");
        }
    }

    @Test
    void falseCountsAreRefusedEvenUnderAValidChecksum() throws IOException {
        byte[] original = Files.readAllBytes(file);
        int end = 16 + ByteBuffer.wrap(original).getInt(12);
        for (int at = 16; at < end - 4; at++) {
            for (int count : new int[] {Integer.MAX_VALUE, -1, 0}) {
                ByteBuffer bytes = ByteBuffer.wrap(original.clone()).putInt(at, count);
                for (int upTo : new int[] {end, original.length - 4}) {
                    CRC32 checksum = new CRC32();
                    checksum.update(bytes.array(), 0, upTo);
                    bytes.putInt(upTo, (int) checksum.getValue());
                }
                Files.write(file, bytes.array());
                Throwable thrown = Assertions.catchThrowable(
                        () -> PosteriorFile.load(file, fit.model()).summary());
                assertThat(thrown == null
                                || thrown instanceof IOException
                                || thrown instanceof IllegalArgumentException)
                        .as("%s at byte %d", thrown, at)
                        .isTrue();
            }
        }
    }

    @Test
    void aLaterVersionAndOtherFilesAreNamedAsSuch() throws IOException {
        Files.write(file, ByteBuffer.wrap(Files.readAllBytes(file)).putInt(8, 3).array());
        assertThatIOException()
                .isThrownBy(() -> PosteriorFile.load(file, fit.model()))
                .withMessageContaining("version 3");
        Files.writeString(file, "mu\n1\n");
        assertThatIOException()
                .isThrownBy(() -> PosteriorFile.load(file, fit.model()))
                .withMessageContaining("not a saved posterior");
    }
}
