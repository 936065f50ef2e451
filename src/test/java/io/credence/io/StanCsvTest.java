package io.credence.io;

import static io.credence.distribution.Distributions.gamma;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.credence.expr.Levels;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.plot.Report;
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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
                        "a\nnone\n",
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
    void aTitleIsNotTakenForTheHeader() {
        for (String title : List.of("My fit", "My fit,,")) {
            assertThatIOException()
                    .isThrownBy(() -> read(title + "\n,a,b\n1,2,3\n"))
                    .withMessageContaining("must name the columns");
        }
    }

    @Test
    void otherSeparatorsAreNamed() {
        for (String text : List.of("a;b\n1,5;2,5\n", "\"\";\"L[1,2]\";\"b\"\n\"1\";1,5;2\n", "# id = 1\na;b\n1;2\n")) {
            assertThatIOException().isThrownBy(() -> read(text)).withMessageContaining("separated by semicolons");
            assertThatIOException()
                    .isThrownBy(() -> read(text.replace(';', '\t')))
                    .withMessageContaining("separated by tabs");
        }
    }

    @Test
    void takesTheNamesAndMissingValuesOfRAndPandas() throws IOException {
        Map<String, Marginal> draws = read("\"(Intercept)\",\"2nd\",\"b[(Intercept) g:1]\"\n1,NA,3\n");
        assertThat(draws.keySet()).containsExactly("(Intercept)", "2nd", "b[(Intercept) g:1]");
        assertThat(draws.get("2nd").mean()).isNaN();
        assertThat(read(",a,b\n0,,1\n").get("a").mean()).isNaN();
        assertThatIOException().isThrownBy(() -> read("a,.log_weight\n1,0\n")).withMessageContaining("weighted");
    }

    @Test
    void theRowsOfADataFrameMayComeInAnyOrder() throws IOException {
        String rows = "\n22,10.0,2\n11,2.0,1\n13,2.0,10\n21,10.0,1\n23,10.0,10\n12,2.0,2\n";
        for (String header : List.of(
                "x,.chain,.iteration", "x,.chain,.draw", "x,chain__,iter__", "x,chain,draw", "x,.CHAIN,.Draw")) {
            Map<String, Marginal> draws = read(header + rows);
            assertThat(draws).containsOnlyKeys("x");
            assertThat(draws.get("x").chains()).isDeepEqualTo(new double[][] {{11, 12, 13}, {21, 22, 23}});
            assertThatIOException()
                    .isThrownBy(() -> read(header + rows + "0,2.0,1\n"))
                    .withMessageContaining("line 8 has the same");
        }
        assertThat(read("# model = m\nx,chain,draw" + rows)).containsOnlyKeys("x", "chain", "draw");
    }

    @Test
    void aFileOfRstanMustBeWhole() throws IOException {
        String start = "# iter=7\n# warmup=3\n# save_warmup=1\n# thin=2\nx\n-1\n-2\n# Adaptation terminated\n1\n";
        assertThat(read(start + "2\n").get("x").draws()).containsExactly(1, 2);
        assertThatIOException().isThrownBy(() -> read(start)).withMessageContainingAll("promise 2", "on iter");
        assertThatIOException()
                .isThrownBy(() -> read("# output_samples=1\nx\n1\n2\n"))
                .withMessageContaining("variational");
    }

    @Test
    void divergencesReachTheReportAndAreWrittenAgain() throws IOException {
        Model.Builder m = Model.builder();
        m.prior("x", gamma(1, 1));
        Model model = m.build();
        String rows = IntStream.range(0, 40)
                .mapToObj(i -> (i + 1) + "," + (i % 2) + "," + (i % 2 == 1 && i > 20 ? 1 : 0) + "\n")
                .collect(Collectors.joining());
        Posterior fit = StanCsv.read(file("x,.chain,divergent__\n" + rows), model);
        assertThat(IntStream.range(0, 40).filter(draw -> fit.divergent()[draw]))
                .containsExactlyElementsOf(IntStream.range(30, 40).boxed().toList());
        assertThat(Report.of(fit).html()).contains("10 of 40 draws follow a divergent trajectory");
        assertThat(StanCsv.read(StanCsv.write(fit, folder.resolve("fit")), model)
                        .divergent())
                .isEqualTo(fit.divergent());
    }

    private static Model over(Levels groups) {
        Model.Builder m = Model.builder();
        m.prior("rate", gamma(1, 1), groups);
        return m.build();
    }

    private static String[] numbers(int from, int count) {
        return IntStream.range(from, from + count).mapToObj(Integer::toString).toArray(String[]::new);
    }

    private List<Path> numberedRates(int count) throws IOException {
        String[] indices = numbers(1, count);
        return file("rate." + String.join(",rate.", indices) + "\n" + String.join(",", indices) + "\n");
    }

    @Test
    void groupsWhoseNamesAreNumbersAreStillTakenByPosition() throws IOException {
        for (Levels groups : List.of(
                Levels.of(numbers(0, 12)),
                Levels.of(numbers(1, 3)),
                Levels.of(numbers(2019, 4)),
                Levels.inOrder(numbers(1, 12)))) {
            Posterior fit = StanCsv.read(numberedRates(groups.size()), over(groups));
            groups.labels()
                    .forEach(group ->
                            assertThat(fit.get("rate[" + group + "]").mean()).isEqualTo(groups.code(group) + 1));
        }
        assertThatThrownBy(() -> StanCsv.read(numberedRates(12), over(Levels.of(numbers(1, 12)))))
                .hasMessageContaining("could mean either");
    }

    @Test
    void ourOwnFilesAreTakenByNameInAnyOrder() throws IOException {
        for (int first = 0; first < 2; first++) {
            Posterior fit = Fits.of(over(Levels.inOrder(numbers(first, 12))), 4);
            Posterior back =
                    StanCsv.read(StanCsv.write(fit, folder.resolve("fit")), over(Levels.of(numbers(first, 12))));
            fit.names().forEach(name -> assertThat(back.get(name).draws())
                    .isEqualTo(fit.get(name).draws()));
        }
    }

    @Test
    void anEarlierRunLeavesNoChainBehindAndNoOtherFileIsLost() throws IOException {
        Model model = over(Levels.of("a"));
        Path file = folder.resolve("fit.csv");
        Files.writeString(folder.resolve("fit_2024.csv"), "sales");
        StanCsv.write(Mcmc.auto().chains(5).seed(1).sample(model), file);
        StanCsv.write(Fits.of(model, 4), file);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("fit_1.csv", "fit_2.csv", "fit_2024.csv");

        String before = Files.readString(folder.resolve("fit_1.csv"));
        Path foreign = Files.writeString(folder.resolve("fit_3.csv"), "# model = theirs\n");
        assertThatIOException()
                .isThrownBy(() -> StanCsv.write(Fits.of(model, 8), file))
                .withMessageContaining("fit_3.csv would pass for a chain");
        assertThat(foreign).exists();
        assertThat(folder.resolve("fit_1.csv")).hasContent(before);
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
