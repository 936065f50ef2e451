package io.credence.io;

import static io.credence.Refusals.assertRefused;
import static io.credence.distribution.Distributions.bernoulli;
import static io.credence.distribution.Distributions.beta;
import static io.credence.distribution.Distributions.binomial;
import static io.credence.distribution.Distributions.categorical;
import static io.credence.distribution.Distributions.dirichlet;
import static io.credence.distribution.Distributions.gamma;
import static io.credence.distribution.Distributions.halfNormal;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.pareto;
import static io.credence.distribution.Distributions.poisson;
import static io.credence.distribution.Distributions.uniform;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.abc.Abc;
import io.credence.abc.AbcPosterior;
import io.credence.expr.Real;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.montecarlo.MonteCarlo;
import io.credence.posterior.Posterior;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A loaded fit predicts under any data, and is cross-validated only on its own. */
class FittedDataTest {
    private static final double[] X = normal(0, 1).sample(40, 1);
    private static final double[] Y = normal(1, 1).sample(40, 2);
    private static final List<BiConsumer<Model.Builder, double[]>> KINDS = List.of(
            (m, y) -> m.likelihood("y", normal(m.prior("mu", normal(0, 9)), m.prior("sd", halfNormal(5))), y),
            (m, y) -> m.likelihood("y", poisson(m.prior("rate", gamma(2, m.prior("b", gamma(2, 2))), y.length)), y),
            (m, y) -> m.likelihood("y", binomial(9, m.prior("p", beta(0.5, 0.5), y.length)), y),
            (m, y) -> m.likelihood("y", uniform(-1, m.prior("u", pareto(1, 1))), y),
            (m, y) -> m.likelihood("y", binomial(m.prior("n", poisson(12)), 0.4), y),
            (m, y) -> m.likelihood(
                    "y", normal(m.prior("z", bernoulli(0.5), y.length).times(8), 2), y),
            (m, y) -> m.likelihood(
                    "y", categorical(m.prior("p", dirichlet(new double[] {1, 1, 1, 1, 1, 1, 1, 1, 1, 1}))), y));

    @TempDir
    private Path folder;

    private static Model line(double[] x, double[] y, double priorSd) {
        var m = Model.builder();
        Real slope = m.prior("slope", normal(0, priorSd));
        return m.likelihood("y", normal(slope.times(x).plus(m.prior("level", normal(0, 5))), 1), y)
                .build();
    }

    private Path saved(Posterior fit) throws IOException {
        Path file = Files.createTempFile(folder, "fit", ".credence");
        PosteriorFile.save(fit, file);
        return file;
    }

    private static double[] nudged(double[] values) {
        double[] copy = values.clone();
        copy[7] += 0.01;
        return copy;
    }

    private void assertOnlyTheFittedDataAreCrossValidated(long seed) throws IOException {
        Posterior fit = Mcmc.auto().seed(seed).sample(line(X, Y, 5));
        Path file = saved(fit);
        assertThat(PosteriorFile.load(file, line(X, Y, 5)).loo().unchecked().pointwise())
                .isEqualTo(fit.loo().unchecked().pointwise());
        Model fewer = line(Arrays.copyOf(X, 39), Arrays.copyOf(Y, 39), 5);
        for (Model other : List.of(line(X, nudged(Y), 5), line(nudged(X), Y, 5), fewer)) {
            Posterior loaded = PosteriorFile.load(file, other);
            assertRefused(loaded::loo, "other data", "logLikelihood");
            assertThat(loaded.replicate("y").get(0)).hasSameSizeAs(loaded.logLikelihood("y"));
        }
        assertRefused(PosteriorFile.load(file, line(X, Y, 0.1))::loo, "other priors");
    }

    @Test
    void otherOutcomesPredictorsOrPriorsAreRefused() throws IOException {
        assertOnlyTheFittedDataAreCrossValidated(1);
    }

    @Test
    void theSameModelMayBeSpeltAnotherWay() throws IOException {
        Posterior fit = Mcmc.auto().seed(1).sample(line(X, Y, 5));
        var m = Model.builder();
        Real level = m.prior("level", normal(0, 5));
        Real slope = m.prior("slope", normal(0, 5));
        for (int i = X.length - 1; i >= 0; i--) {
            m.likelihood("y" + i, normal(level.plus(slope.times(X[i])), 1), Y[i]);
        }
        Posterior loaded = PosteriorFile.load(saved(fit), m.build());
        assertThat(loaded.loo(m.build().dataNames().toArray(String[]::new)))
                .hasToString(fit.loo().toString());
    }

    @Test
    void extendingAdjustingOrSavingAgainForgetsNothing() throws IOException {
        Model own = line(X, Y, 5);
        Model other = line(X, nudged(Y), 5);
        Path file = saved(Mcmc.auto().seed(1).sample(own));
        Posterior foreign = PosteriorFile.load(file, other);
        assertRefused(foreign.extend(m -> m.prior("new", normal(0, 1)))::loo, "other data");
        assertRefused(PosteriorFile.load(saved(foreign), other)::loo, "other data");
        assertThat(PosteriorFile.load(saved(foreign), own).loo().isReliable()).isTrue();
        Posterior wider = PosteriorFile.load(file, own).extend(m -> m.prior("new", normal(0, 1)));
        assertThat(PosteriorFile.load(saved(wider), wider.model()).loo().isReliable())
                .isTrue();

        Path particles = saved(Abc.rejection()
                .simulations(5_000)
                .draws(200)
                .unchecked()
                .seed(1)
                .sample(own));
        assertRefused(PosteriorFile.load(particles, other, AbcPosterior.class).smoothed(300)::loo, "other data");
        Path prior = saved(MonteCarlo.draws(100).seed(1).sample(own));
        assertThat(PosteriorFile.load(prior, own).loo().toString()).contains("from the prior");
    }

    @Test
    void aSectionFromALaterReleaseIsSkipped() throws IOException {
        Posterior fit = Mcmc.auto().seed(1).sample(line(X, Y, 5));
        Path file = saved(fit);
        byte[] old = Files.readAllBytes(file);
        int end = 16 + ByteBuffer.wrap(old).getInt(12);
        byte[] section = {0, 3, 'n', 'e', 'w', 0, 0, 0, 1, 42};
        ByteBuffer bytes = ByteBuffer.allocate(old.length + section.length)
                .put(old, 0, end)
                .put(section)
                .put(old, end, old.length - end)
                .putInt(12, end - 16 + section.length)
                .putInt(end - (4 + 2 + "density".length() + 4 + 48), 2);
        for (int upTo : new int[] {end + section.length, bytes.capacity() - 4}) {
            CRC32 checksum = new CRC32();
            checksum.update(bytes.array(), 0, upTo);
            bytes.putInt(upTo, (int) checksum.getValue());
        }
        Files.write(file, bytes.array());
        Fits.assertSame(PosteriorFile.load(file, fit.model()), fit);
        assertRefused(PosteriorFile.load(file, line(X, nudged(Y), 5))::loo, "other data");
    }

    private void assertDrawsSpeakForThemselves(long seed) throws IOException {
        for (BiConsumer<Model.Builder, double[]> kind : KINDS) {
            var m = Model.builder();
            kind.accept(m, new double[] {7, 9, 6, 8, 0, 7, 9, 8});
            Model own = m.build();
            Posterior fit = Mcmc.auto().seed(seed).sample(own);
            List<Path> files = StanCsv.write(fit, folder.resolve("fit.csv"));
            assertThat(StanCsv.read(files, own).loo())
                    .as("%s", own)
                    .hasToString(fit.loo().toString());
            Model other = own.withData("y", new double[] {2, 1, 3, 1, 0, 2, 4, 1});
            assertRefused(StanCsv.read(files, other)::loo, "do not lie where", "other data");
        }
    }

    @Test
    void drawsWithNoFingerprintAreTestedAgainstThePosterior() throws IOException {
        assertDrawsSpeakForThemselves(1);
    }

    @Test
    @Tag("thorough")
    void everySeedTellsItsOwnDataFromOthers() throws IOException {
        for (long seed = 1; seed <= 20; seed++) {
            assertOnlyTheFittedDataAreCrossValidated(seed);
            assertDrawsSpeakForThemselves(seed);
        }
    }
}
