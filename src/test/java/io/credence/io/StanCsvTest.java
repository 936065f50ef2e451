package io.credence.io;

import static io.credence.distribution.Distributions.gamma;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.credence.expr.Levels;
import io.credence.model.Model;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StanCsvTest {
    @TempDir
    Path folder;

    @Test
    void drawsAndAwkwardNamesSurviveUnderAPlainHeader() throws IOException {
        Posterior fit = Fits.of(Fits.awkward(), 10);
        List<Path> files = StanCsv.write(fit, folder.resolve("fit.csv"));
        assertThat(files).containsExactly(folder.resolve("fit_1.csv"), folder.resolve("fit_2.csv"));
        Fits.assertSame(StanCsv.read(files, Fits.awkward()), fit);
        assertThat(StanCsv.read(files).keySet()).containsExactlyInAnyOrderElementsOf(fit.names());
        assertThat(Files.readString(files.get(0)))
                .doesNotContain("<", "\"", ",=", "\n=")
                .contains("grid.1.1,grid.2.1,grid.1.2");
    }

    @Test
    void abcDrawsAreWorthNoMoreAfterReading() throws IOException {
        Posterior smoothed = Fits.smoothedAbc();
        Fits.assertSame(StanCsv.read(StanCsv.write(smoothed, folder.resolve("abc")), smoothed.model()), smoothed);
    }

    @Test
    void everyLocaleWritesTheSameBytes() throws IOException {
        Posterior fit = Fits.of(Fits.awkward(), 10);
        Set<ByteBuffer> distinct = new HashSet<>();
        Locale original = Locale.getDefault();
        try {
            for (String tag : List.of("en-US", "de-DE", "ar-EG", "tr-TR")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                List<Path> files = StanCsv.write(fit, folder.resolve("fit.csv"));
                PosteriorFile.save(fit, folder.resolve("fit.credence"));
                distinct.add(ByteBuffer.wrap(Files.readAllBytes(files.get(0))));
                distinct.add(ByteBuffer.wrap(Files.readAllBytes(folder.resolve("fit.credence"))));
                Fits.assertSame(StanCsv.read(files, fit.model()), fit);
                assertThat(read("x\nINF\n").get("x").mean()).isInfinite();
            }
        } finally {
            Locale.setDefault(original);
        }
        assertThat(distinct).hasSize(2);
    }

    @Test
    void readsWhatCmdStanWroteWithoutItsWarmup() throws IOException {
        Map<String, Marginal> draws = StanCsv.read(List.of(Path.of("src/test/resources/io/cmdstan.csv")));
        assertThat(draws.get("mu").draws()).containsExactly(2.3843885, 1.0798147, -1.5136983, -0.51028938);
        assertThat(draws.get("grid[0,2]").mean()).isEqualTo(13);
        assertThat(draws.get("grid[1,0]").mean()).isEqualTo(21);
        assertThat(draws.get("low").draws()).containsOnly(Double.NEGATIVE_INFINITY);
        assertThat(draws.get("unknown").mean()).isNaN();
        assertThat(draws.get("stepsize__").sd()).isZero();
    }

    @Test
    void readsFilesAsWindowsAndRSaveThem() throws IOException {
        Map<String, Marginal> draws =
                read("\uFEFF\"\",\"L[2,1]\",\"b.1.\",\".chain\"\r\n\"1\", 1.5,-Inf,1\r\n,,,\r\n\"2\",2e0,nan,2\r\n");
        assertThat(draws.keySet()).containsExactly("L[1,0]", "b[0]");
        assertThat(draws.get("L[1,0]").chains()).isDeepEqualTo(new double[][] {{1.5}, {2}});
    }

    @Test
    void whatCouldBeMisreadIsRefusedWithItsCause() {
        Map.of(
                        "a;b\n1,5;2,5\n",
                        "with commas between",
                        "a,b\n1,2\n3\n",
                        "line 3 has 1 values",
                        "a\n1d\n",
                        "line 2 has \"1d\"",
                        "a\nNA\n",
                        "not a number",
                        "1,2\n3,4\n",
                        "not a name",
                        "a,a\n1,2\n",
                        "twice",
                        "a[0]\n1\n",
                        "count from 1",
                        "# num_samples = 3\na\n1\n2\n",
                        "promise 3",
                        "# method = optimize\na\n1\n",
                        "method=sample",
                        "a\n",
                        "no draws")
                .forEach((text, cause) ->
                        assertThatIOException().isThrownBy(() -> read(text)).withMessageContaining(cause));
    }

    @Test
    void aRowIsNeverDroppedOrMergedInSilence() {
        assertThatIOException().isThrownBy(() -> read("a,b\n#N/A,1\n2,3\n")).withMessageContaining("#N/A");
        assertThatIOException().isThrownBy(() -> read("a,b\n2,3\n#DIV/0!,1\n")).withMessageContaining("#DIV/0!");
        assertThatIOException().isThrownBy(() -> read("a,.chain\n1,\n2,\n")).withMessageContaining("which .chain");
    }

    @Test
    void numberedColumnsFillNamedGroupsAndMustFitTheModel() throws IOException {
        Model.Builder m = Model.builder();
        m.prior("rate", gamma(1, 1), Levels.of("DE", "FR"));
        Model model = m.build();
        assertThat(StanCsv.read(file("lp__,rate.1,rate.2\n0,1,2\n"), model)
                        .get("rate[FR]")
                        .mean())
                .isEqualTo(2);
        assertThatThrownBy(() -> StanCsv.read(file("rate.1\n1\n"), model))
                .hasMessageContaining("no column for rate[FR]");
        assertThatThrownBy(() -> StanCsv.read(file("rate.1,rate.2,rate.3\n1,2,3\n"), model))
                .hasMessageContaining("has rate[2]");
        assertThatThrownBy(() -> StanCsv.read(file("rate.1,rate.2\n1,-2\n"), model))
                .hasMessageContaining("the draw -2.0");
    }

    @Test
    void damagedFilesAreReadOrRefusedButNeverCrash() throws IOException {
        Path file = StanCsv.write(Fits.of(Fits.awkward(), 2), folder.resolve("fit.csv"))
                .get(0);
        byte[] original = Files.readAllBytes(file);
        Rng rng = Rng.of(1);
        for (int trial = 0; trial < 1_000; trial++) {
            Files.write(file, Fits.damaged(original, rng));
            Throwable thrown = Assertions.catchThrowable(() -> StanCsv.read(List.of(file)));
            if (thrown != null) {
                assertThat(thrown).isInstanceOf(IOException.class).hasMessageContaining("fit_1.csv");
            }
        }
    }

    private Map<String, Marginal> read(String text) throws IOException {
        return StanCsv.read(file(text));
    }

    private List<Path> file(String text) throws IOException {
        return List.of(Files.writeString(folder.resolve("typed.csv"), text));
    }
}
