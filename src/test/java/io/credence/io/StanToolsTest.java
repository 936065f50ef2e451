package io.credence.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.credence.internal.result.draws.History;
import io.credence.internal.result.posterior.Fit;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Exchanges files with the real programs. Each test is skipped where its program is not installed. */
class StanToolsTest {
    private static final Path PEERS = Path.of(System.getProperty("user.home"), ".cache", "credence-peers");

    private final Posterior fit = Fits.of(Fits.awkward(), 200);

    @TempDir
    Path folder;

    @Test
    void stansummaryFindsTheSameFigures() throws Exception {
        StanCsv.write(fit, folder.resolve("fit.csv"));
        run(PEERS.resolve("py/bin/cmdstan/bin/stansummary"), "-s", "12", "-c", "summary.csv", "fit_1.csv", "fit_2.csv");
        CSVFormat format =
                CSVFormat.DEFAULT.builder().setHeader().setCommentMarker('#').get();
        Map<String, CSVRecord> rows = CSVParser.parse(Files.readString(folder.resolve("summary.csv")), format).stream()
                .collect(Collectors.toMap(row -> row.get("name"), row -> row));
        assertThat(rows).hasSize(fit.names().size() + 1).containsKey("lp__");
        Map.of("a_b", "a,b", "grid[2,1]", "grid[1,0]", "grid[1,3]", "grid[0,2]").forEach((theirs, ours) -> {
            assertThat(Double.parseDouble(rows.get(theirs).get("Mean")))
                    .isCloseTo(fit.get(ours).mean(), within(1e-6));
            assertThat(Double.parseDouble(rows.get(theirs).get("R_hat")))
                    .isCloseTo(fit.get(ours).rHat(), within(1e-6));
        });
    }

    @Test
    void drawsComeBackFromThePosteriorPackageOfR() throws Exception {
        StanCsv.write(fit, folder.resolve("fit.csv"));
        Files.writeString(folder.resolve("back.R"), """
                chains <- lapply(c("fit_1.csv", "fit_2.csv"), read.csv, comment.char = "#")
                draws <- posterior::as_draws_df(posterior::as_draws_list(chains))
                ess <- posterior::ess_bulk(posterior::extract_variable_matrix(draws, "a_b"))
                writeLines(format(ess, digits = 15), "ess.txt")
                posterior::variables(draws) <- sub("^grid.(.).(.)$", "grid[\\\\1,\\\\2]", posterior::variables(draws))
                write.csv(draws[order(draws$a_b), ], "back.csv")
                """);
        run(PEERS.resolve("r/bin/Rscript"), "back.R");
        assertThat(Double.parseDouble(Files.readString(folder.resolve("ess.txt"))))
                .isCloseTo(fit.get("a,b").ess(), within(1e-6));
        Map<String, Marginal> back = StanCsv.read(List.of(folder.resolve("back.csv")));
        assertThat(back).hasSize(fit.names().size() + 1).containsKey("lp__");
        assertThat(back.get("grid[0,2]").chains())
                .isDeepEqualTo(fit.get("grid[0,2]").chains());
        assertThat(back.get("a_b").draws()).containsExactly(fit.get("a,b").draws(), within(1e-9));
    }

    @Test
    void rstanReadsOurFilesWithoutAWarning() throws Exception {
        StanCsv.write(diverging(), folder.resolve("fit.csv"));
        Files.writeString(folder.resolve("back.R"), """
                invisible(loadNamespace("rstan"))
                options(warn = 2)
                fit <- rstan::read_stan_csv(Sys.glob("fit_*.csv"))
                stopifnot(sum(rstan::get_sampler_params(fit, inc_warmup = FALSE)[[2]][, "divergent__"]) == 1)
                options(warn = 0)
                write.csv(posterior::as_draws_df(as.array(fit)), "back.csv")
                """);
        run(PEERS.resolve("rstan/bin/Rscript"), "back.R");
        assertThat(StanCsv.read(List.of(folder.resolve("back.csv")))
                        .get("grid[0,2]")
                        .chains())
                .isDeepEqualTo(fit.get("grid[0,2]").chains());
    }

    @Test
    void drawsAndDivergencesComeBackFromCmdStanPy() throws Exception {
        StanCsv.write(diverging(), folder.resolve("fit.csv"));
        run(PEERS.resolve("cmdstanpy/bin/python"), "-c", """
                import cmdstanpy
                fit = cmdstanpy.from_csv(["fit_1.csv", "fit_2.csv"])
                assert fit.stan_variable("grid").shape == (400, 2, 3)
                fit.draws_pd().sort_values("a_b").to_csv("back.csv")
                """);
        Map<String, Marginal> back = StanCsv.read(List.of(folder.resolve("back.csv")));
        assertThat(back.get("grid[0,2]").chains())
                .isDeepEqualTo(fit.get("grid[0,2]").chains());
        assertThat(back.get("a_b").chains()).isDeepEqualTo(fit.get("a,b").chains());
        assertThat(back.get("divergent__").chains()[1][7]).isOne();
    }

    /** With one divergence, at the eighth draw of the second chain. */
    private Posterior diverging() {
        BitSet divergent = new BitSet();
        divergent.set(207);
        return Fit.posterior(fit.model(), Fit.of(fit).draws(), fit.seed(), new History("", divergent));
    }

    private void run(Path program, String... arguments) throws IOException, InterruptedException {
        assumeTrue(Files.isExecutable(program), () -> "Not installed: " + program);
        List<String> command = new ArrayList<>(List.of(program.toString()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }
}
