package io.credence.bench;

import io.credence.distribution.Distributions;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.posterior.Fit;
import io.credence.model.Model;
import io.credence.posterior.MarginalSummary;
import io.credence.random.Rng;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * Summarises 10,000 parameters of 4 x 1,000 draws, here and by R's {@code posterior::summarise_draws}, each once from a
 * cold start and on all cores. Arguments: the number of parameters, and the path of Rscript.
 */
public final class SummarySpeed {
    private static final int CHAINS = 4;
    private static final int LENGTH = 1_000;
    private static final String SCRIPT = """
            n <- as.integer(commandArgs(TRUE))
            values <- readBin("draws.bin", "double", prod(n[1:3]), endian = "big")
            draws <- posterior::as_draws_array(array(values, n[1:3]))
            seconds <- system.time(table <- posterior::summarise_draws(draws, .cores = n[4]))[["elapsed"]]
            columns <- c("mean", "sd", "q5", "median", "q95", "ess_bulk", "ess_tail", "rhat")
            writeBin(c(seconds, t(sapply(table[columns], as.numeric))), "summary.bin", endian = "big")
            """;

    private SummarySpeed() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        int parameters = args.length > 0 ? Integer.parseInt(args[0]) : 10_000;
        Path rscript = args.length > 1
                ? Path.of(args[1])
                : Path.of(System.getProperty("user.home"), ".cache", "credence-peers", "r", "bin", "Rscript");
        double[][][] draws = autocorrelated(parameters);
        Model.Builder m = Model.builder();
        m.prior("theta", Distributions.normal(0, 1), parameters);
        Model model = m.build();

        long start = System.nanoTime();
        List<MarginalSummary> rows = Fit.posterior(model, Draws.ofParameters(model, draws, Double.POSITIVE_INFINITY), 1)
                .summary();
        double ours = (System.nanoTime() - start) / 1e9;
        System.out.printf(
                Locale.ROOT,
                "%,d parameters x %,d draws on %d cores%nCredence  %7.2f s%n",
                parameters,
                CHAINS * LENGTH,
                cores(),
                ours);
        if (!Files.isExecutable(rscript)) {
            System.out.println("R was not run: there is no " + rscript);
            return;
        }
        ByteBuffer reference = runR(rscript, draws);
        double theirs = reference.getDouble();
        System.out.printf(
                Locale.ROOT,
                "posterior %7.2f s%n%.1f times as fast (target 5); largest relative difference %.1e%n",
                theirs,
                theirs / ours,
                largestDifference(rows, reference));
    }

    /** Lag-one correlations from 0 to 0.9, since the time to find an effective sample size depends on them. */
    private static double[][][] autocorrelated(int parameters) {
        Rng rng = Rng.of(1);
        double[][][] draws = new double[parameters][CHAINS][LENGTH];
        for (int j = 0; j < parameters; j++) {
            double correlation = j % 10 / 10.0;
            for (double[] chain : draws[j]) {
                rng.fillGaussian(chain);
                for (int i = 1; i < LENGTH; i++) {
                    chain[i] = correlation * chain[i - 1] + Math.sqrt(1 - correlation * correlation) * chain[i];
                }
            }
        }
        return draws;
    }

    private static ByteBuffer runR(Path rscript, double[][][] draws) throws IOException, InterruptedException {
        Path folder = Files.createDirectories(Path.of("target", "summary-speed"));
        Files.writeString(folder.resolve("summarise.R"), SCRIPT);
        try (OutputStream out = Files.newOutputStream(folder.resolve("draws.bin"))) {
            ByteBuffer bytes = ByteBuffer.allocate(LENGTH * Double.BYTES);
            for (double[][] chains : draws) {
                for (double[] chain : chains) {
                    bytes.asDoubleBuffer().put(chain);
                    out.write(bytes.array());
                }
            }
        }
        int status = new ProcessBuilder(
                        rscript.toString(), "summarise.R", "" + LENGTH, "" + CHAINS, "" + draws.length, "" + cores())
                .directory(folder.toFile())
                .inheritIO()
                .start()
                .waitFor();
        Files.delete(folder.resolve("draws.bin"));
        if (status != 0) {
            throw new IllegalStateException("R ended with status " + status);
        }
        return ByteBuffer.wrap(Files.readAllBytes(folder.resolve("summary.bin")));
    }

    private static double largestDifference(List<MarginalSummary> rows, ByteBuffer reference) {
        double largest = 0;
        for (MarginalSummary row : rows) {
            for (double ours : new double[] {
                row.mean(), row.sd(), row.q05(), row.median(), row.q95(), row.ess(), row.essTail(), row.rHat()
            }) {
                double theirs = reference.getDouble();
                largest = Math.max(largest, Math.abs(ours - theirs) / Math.max(1, Math.abs(theirs)));
            }
        }
        return largest;
    }

    private static int cores() {
        return Runtime.getRuntime().availableProcessors();
    }
}
