package io.credence.io;

import static io.credence.Refusals.assertRefused;
import static io.credence.distribution.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.SharedFiles;
import io.credence.abc.Abc;
import io.credence.abc.AbcPosterior;
import io.credence.expr.Levels;
import io.credence.expr.Mat;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.mcmc.TemperedPosterior;
import io.credence.model.Model;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Files that earlier releases stored must open in every later one. Never write them again. A sampler may change, so a
 * resumed run is held to the exact posterior, not to the draws that its own release would have made.
 */
class ReleasedFilesTest {
    @TempDir
    private Path scratch;

    @Nested
    class Seedlings {
        private final Path folder = Path.of("src/test/resources/io/0.1.0");

        private Model model() {
            var m = Model.builder();
            Mat p = m.prior("p", beta(2, 3), Levels.of("dry", "wet, warm"), Levels.of("oat"));
            Vec logit = m.prior("logit", logistic(0, 1), 2);
            m.track("gain", p.at(1, 0).minus(p.at(0, 0)));
            m.likelihood("sprouted", binomial(3, p.column(0)), new int[] {1, 3});
            return m.likelihood("flowered", binomialLogit(2, logit), new int[] {2, 1})
                    .build();
        }

        @Test
        void savedPosteriorsOpenWhole() throws IOException {
            assertOpenWhole(folder, model());
        }

        @Test
        void aCancelledGibbsRunFinishes() throws IOException {
            Posterior posterior = resume(Mcmc.gibbs().draws(1000), "gibbs");
            assertThat(posterior.get("gain").draws()).hasSize(4000);
            assertRight(posterior);
        }

        @Test
        void aCancelledNutsRunFinishes() throws IOException {
            assertRight(resume(Mcmc.nuts().draws(1000), "nuts"));
        }

        @Test
        void aCancelledDefaultRunFinishes() throws IOException {
            assertRight(resume(Mcmc.auto(), "auto"));
        }

        @Test
        void aCancelledAbcRunFinishes() throws IOException {
            Abc run = Abc.smc().draws(500).simulations(300_000);
            assertRight(run.checkpoint(copyOf(folder, "abc")).sample(model()));
        }

        private Posterior resume(Mcmc run, String name) throws IOException {
            return run.checkpoint(copyOf(folder, name)).sample(model());
        }

        /** A logistic prior is uniform on the probability, so all four are conjugate. */
        private void assertRight(Posterior posterior) {
            assertThat(posterior.seed())
                    .as("the seed, which only the file gave")
                    .isEqualTo(1);
            Mat p = posterior.model().mat("p");
            DoubleUnaryOperator probability = x -> 1 / (1 + Math.exp(-x));
            assertBeta(posterior.get(p.at(0, 0)), 3, 5);
            assertBeta(posterior.get(p.at(1, 0)), 5, 3);
            assertBeta(posterior.get("logit[0]").map(probability), 3, 1);
            assertBeta(posterior.get("logit[1]").map(probability), 2, 2);
        }

        private void assertBeta(Marginal draws, double a, double b) {
            assertMoments(draws, a / (a + b), a * (a + 1) / ((a + b) * (a + b + 1)));
        }
    }

    @Test
    void elementsThatWereSavedUnderOneNameAllOpen() throws IOException {
        var m = Model.builder();
        Mat grid = m.prior("grid", normal(0, 1), Levels.of("a", "a,b"), Levels.of("b,c", "c"));
        // The saved model also tracked "twice", as grid.times(2).
        Posterior old = PosteriorFile.load(Path.of("src/test/resources/io/0.1.0-commas.credence"), m.build());
        assertThat(old.names()).hasSize(8);
        assertThat(old.get("grid[\"a,b\",\"c\"]").draws())
                .isEqualTo(old.get(grid.at(1, 1)).draws());
        assertThat(old.get("twice[a,b,c]").draws())
                .isEqualTo(old.get(grid.at(0, 0).times(2)).draws());
        assertThat(old.get("twice[a,b,c] (2)").draws())
                .isEqualTo(old.get(grid.at(1, 1).times(2)).draws());
    }

    @Nested
    class Shops {
        private static final double[] SALES = {21 + 25, 12, 17};
        private static final double[] DAYS = {2, 1, 1};

        private Model model() {
            var m = Model.builder();
            Levels shop = Levels.of("Graz", "Linz", "Graz", "Wels");
            Vec rate = m.prior("rate", gamma(2, m.prior("scale", gamma(2, 10))), shop);
            m.track("gap", rate.at("Graz").minus(rate.at("Linz")));
            return m.likelihood("sales", poisson(rate.at(shop)), new int[] {21, 12, 25, 17})
                    .build();
        }

        private List<Path> releases() throws IOException {
            try (Stream<Path> all = Files.list(SharedFiles.path("released"))) {
                List<Path> folders = all.filter(Files::isDirectory).toList();
                assertThat(folders).isNotEmpty();
                return folders;
            }
        }

        @Test
        void savedPosteriorsOpenWhole() throws IOException {
            for (Path folder : releases()) {
                assertOpenWhole(folder, model());
            }
        }

        @Test
        void aSavedPosteriorIsCrossValidatedOnItsOwnDataOnly() throws IOException {
            Model other = model().withData("sales", new double[] {21, 12, 25, 30});
            for (Path folder : releases()) {
                for (String name : List.of("plain.credence", "tempered.credence")) {
                    assertThat(PosteriorFile.load(folder.resolve(name), model())
                                    .loo()
                                    .paretoK())
                            .doesNotContain(Double.POSITIVE_INFINITY);
                    assertRefused(PosteriorFile.load(folder.resolve(name), other)::loo, "other data");
                }
            }
        }

        @Test
        void aCancelledGibbsRunFinishes() throws IOException {
            for (Path folder : releases()) {
                Mcmc run = Mcmc.gibbs().draws(1000).seed(1);
                assertRight(run.checkpoint(copyOf(folder, "mcmc")).sample(model()));
            }
        }

        @Test
        void aCancelledAbcRunFinishes() throws IOException {
            for (Path folder : releases()) {
                Abc run = Abc.smc().draws(300).simulations(200_000).seed(1);
                assertRight(run.checkpoint(copyOf(folder, "abc")).sample(model()));
            }
        }

        /** Given the scale, a shop's rate is Gamma(2 + sales, scale + days). */
        private void assertRight(Posterior posterior) {
            assertMoments(posterior.get("scale"), meanOf(scale -> scale), meanOf(scale -> scale * scale));
            for (int shop = 0; shop < SALES.length; shop++) {
                double shape = 2 + SALES[shop];
                double days = DAYS[shop];
                assertMoments(
                        posterior.get(posterior.model().vec("rate").at(shop)),
                        meanOf(scale -> shape / (scale + days)),
                        meanOf(scale -> shape * (shape + 1) / Math.pow(scale + days, 2)));
            }
        }

        /** The posterior mean of a function of the scale, by the midpoint rule, with the rates integrated out. */
        private double meanOf(DoubleUnaryOperator function) {
            double sum = 0;
            double mass = 0;
            for (double scale = 0.0005; scale < 2; scale += 0.001) {
                double density = scale * Math.exp(-10 * scale);
                for (int shop = 0; shop < SALES.length; shop++) {
                    density *= scale * scale / Math.pow(scale + DAYS[shop], 2 + SALES[shop]);
                }
                sum += density * function.applyAsDouble(scale);
                mass += density;
            }
            return sum / mass;
        }
    }

    /** A line of contents.txt names a file, and gives a hash of each quantity's draws and of what else it holds. */
    private static void assertOpenWhole(Path folder, Model model) throws IOException {
        List<String> found = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file :
                    files.filter(f -> f.toString().endsWith(".credence")).toList()) {
                String name = file.getFileName().toString().replace(".credence", "");
                found.add(name + describe(PosteriorFile.load(file, model)));
            }
        }
        assertThat(found).containsExactlyInAnyOrderElementsOf(Files.readAllLines(folder.resolve("contents.txt")));
    }

    private static String describe(Posterior posterior) {
        StringBuilder line = new StringBuilder();
        for (String name : posterior.names()) {
            line.append(" " + name + "=" + Arrays.hashCode(posterior.get(name).draws()));
        }
        if (posterior instanceof AbcPosterior abc) {
            line.append(" weights=" + Arrays.hashCode(abc.weights()));
        }
        if (posterior instanceof TemperedPosterior tempered) {
            line.append(" evidence=" + tempered.logEvidence().value());
        }
        return line.toString();
    }

    /** An ABC run's few hundred particles are too few for the library's own assertions. */
    private static void assertMoments(Marginal draws, double mean, double meanSquare) {
        Marginal spread = draws.map(x -> (x - mean) * (x - mean));
        assertThat(draws.ess()).as(draws.name()).isGreaterThan(50);
        assertThat(draws.mean()).as(draws.name()).isCloseTo(mean, within(4.5 * draws.mcse()));
        assertThat(spread.mean()).as(draws.name()).isCloseTo(meanSquare - mean * mean, within(4.5 * spread.mcse()));
    }

    /** By its bytes, since the original may be read-only. */
    private Path copyOf(Path folder, String name) throws IOException {
        Path copy = scratch.resolve(folder.getFileName() + "-" + name);
        return Files.write(copy, Files.readAllBytes(folder.resolve(name + ".checkpoint")));
    }
}
