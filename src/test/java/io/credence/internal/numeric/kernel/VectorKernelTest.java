package io.credence.internal.numeric.kernel;

import static io.credence.distribution.Distributions.bernoulli;
import static io.credence.distribution.Distributions.bernoulliLogit;
import static io.credence.distribution.Distributions.normal;
import static io.credence.expr.Functions.mat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.credence.Forks;
import io.credence.Interruptions;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Both forms of every kernel, in JVMs of their own, with and without the Vector API. */
class VectorKernelTest {
    private static final int[] LENGTHS = {63, 64, 65, 66, 67, 79, 80, 1000, 1063, 2111};
    private static final String MODULE = "--add-modules=jdk.incubator.vector";
    private static final Mcmc RUN =
            Mcmc.nuts().seed(1).chains(2).warmup(50).draws(50).unchecked();

    @TempDir
    private Path folder;

    @Test
    void neitherTheModuleNorTheWidthOfVectorsChangesABit() throws Exception {
        List<String> plain = resultsOn("plain");
        assertEquals(plain, resultsOn("vector", MODULE));
        assertEquals(plain, resultsOn("vector", MODULE, "-XX:MaxVectorSize=16"));
    }

    /** Each JVM is also handed a run that this one began. */
    private List<String> resultsOn(String form, String... options) throws Exception {
        Path file = Files.createTempDirectory(folder, form).resolve("results");
        Mcmc saving = RUN.threads(1).checkpoint(file.resolveSibling("checkpoint"));
        Interruptions.cancelAt(130, listener -> draws(saving.progress(listener)));
        Forks.assertEndsWell(Forks.of(List.of(options), VectorKernelTest.class, form, file.toString()), folder);
        return Files.readAllLines(file);
    }

    /** Writes the results of the plain forms. With "vector", it also changes over and demands the same again. */
    public static void main(String[] args) throws IOException {
        List<double[]> plain = results(1);
        Files.write(
                Path.of(args[1]),
                plain.stream().map(result -> "" + Arrays.hashCode(result)).toList());
        for (VectorKernel kernel : VectorKernel.values()) {
            assertFalse(kernel.takes(100), "So short a job stays with the plain form.");
            kernel.choose();
            assertEquals(args[0].equals("vector"), kernel.takes(100));
        }
        List<double[]> chosen = results(2);
        for (int k = 0; k < plain.size(); k++) {
            assertArrayEquals(plain.get(k), chosen.get(k), "result " + k);
        }
        assertArrayEquals(draws(RUN), draws(RUN.checkpoint(Path.of(args[1]).resolveSibling("checkpoint"))));
    }

    private static List<double[]> results(int threads) {
        List<double[]> results = new ArrayList<>();
        SplittableRandom random = new SplittableRandom(1);
        for (int length : LENGTHS) {
            double[] x = random.doubles(length, -8, 8).toArray();
            results.add(sums(x, random));
            results.addAll(elementwise(x));
            results.addAll(elementwise(
                    Arrays.stream(x).map(value -> Math.exp(40 * value)).toArray()));
        }
        for (double edge : BlockKernelsTest.EDGES) {
            double[] x = random.doubles(70).toArray();
            x[random.nextInt(64)] = edge;
            results.addAll(elementwise(x));
        }
        results.add(draws(RUN.threads(threads)));
        return results;
    }

    private static List<double[]> elementwise(double[] x) {
        double[][] out = new double[5][x.length];
        Exponentials.exp(x, out[0], x.length);
        Exponentials.expOfMinusAbs(x, out[1], x.length);
        Logarithms.log(x, out[2], x.length);
        Logarithms.log1p(x, out[3], x.length);
        out[4][0] = Logistics.sumOfSoftplus(x, out[1]);
        return List.of(out);
    }

    /** Two forms could be wrong alike, so they are also held to their definitions. */
    private static double[] sums(double[] x, SplittableRandom random) {
        double[][] columns = new double[9][];
        Arrays.setAll(columns, j -> random.doubles(x.length).toArray());
        double[] dots = new double[columns.length];
        Arrays.fill(dots, 0.1);
        Reductions.addDots(x, columns, dots);
        for (int j = 0; j < columns.length; j++) {
            double[] column = columns[j];
            assertEquals(
                    IntStream.range(0, x.length)
                            .mapToDouble(i -> x[i] * column[i])
                            .sum(),
                    dots[j] - 0.1,
                    1e-11);
        }
        double[] decay =
                Arrays.stream(x).map(value -> Math.exp(-Math.abs(value))).toArray();
        double softplus =
                Arrays.stream(x).map(value -> Math.log1p(Math.exp(value))).sum();
        assertEquals(softplus, Logistics.sumOfSoftplus(x, decay), 1e-11);
        return dots;
    }

    private static double[] draws(Mcmc run) {
        double[][] x = new double[101][];
        Arrays.setAll(x, row -> normal(0, 1).sample(5, row));
        var m = Model.builder();
        var beta = m.prior("beta", normal(0, 1), 5);
        Model model = m.likelihood(
                        "y", bernoulliLogit(mat(x).dot(beta)), bernoulli(0.4).sample(x.length, 1))
                .build();
        return run.sample(model).get(beta.at(0)).draws();
    }
}
