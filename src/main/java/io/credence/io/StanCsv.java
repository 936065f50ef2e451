package io.credence.io;

import io.credence.internal.result.posterior.Marginals;
import io.credence.model.Model;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Draws as CmdStan writes them, for {@code stansummary}, R and Python. Stan counts from 1, so {@code L[1,0]} here is
 * {@code L.2.1} there. Names that Stan's tools cannot take get a plain stand-in, and a comment keeps the real one.
 */
public final class StanCsv {
    private StanCsv() {}

    /**
     * Writes a file for each chain, and returns them: for {@code fit.csv}, {@code fit_1.csv} and so on. The files of
     * further chains that an earlier call wrote under this name are deleted.
     */
    public static List<Path> write(Posterior posterior, Path file) throws IOException {
        return new StanWriter(posterior).write(file);
    }

    /**
     * Reads every column, the sampler's own too, with indices from 0. The files are CmdStan's or rstan's, one for each
     * chain, or a data frame of draws that R or pandas wrote. Saved warmup is dropped.
     */
    public static Map<String, Marginal> read(List<Path> files) throws IOException {
        Map<String, Marginal> marginals = new LinkedHashMap<>();
        StanRun.read(files).traces().forEach((name, trace) -> marginals.put(name, Marginals.of(name, trace)));
        return Collections.unmodifiableMap(marginals);
    }

    /**
     * Reads the columns of this model's parameters as a posterior of it, with its divergences, and computes its tracked
     * quantities. Where the files number a group that the model names, the groups are taken to be in the model's order.
     */
    public static Posterior read(List<Path> files, Model model) throws IOException {
        return new StanMatching(StanRun.read(files), files.get(0)).posteriorOf(model);
    }
}
