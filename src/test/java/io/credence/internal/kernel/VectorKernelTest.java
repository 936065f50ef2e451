package io.credence.internal.kernel;

import static io.credence.distribution.Distributions.bernoulli;
import static io.credence.distribution.Distributions.bernoulliLogit;
import static io.credence.distribution.Distributions.normal;
import static io.credence.expr.Functions.mat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.credence.Forks;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Both forms of every kernel, in a JVM of their own that has the Vector API. */
class VectorKernelTest {
    private static final int[] LENGTHS = {63, 64, 65, 66, 67, 79, 80, 1000, 1063, 2111};

    @Test
    void changingOverChangesNoBit(@TempDir Path folder) throws Exception {
        Forks.assertEndsWell(Forks.of(List.of("--add-modules=jdk.incubator.vector"), VectorKernelTest.class), folder);
    }

    public static void main(String[] args) {
        List<double[]> plain = results(1);
        for (VectorKernel kernel : VectorKernel.values()) {
            assertFalse(kernel.takes(100), "So short a job stays with the plain form.");
            kernel.choose();
            assertTrue(kernel.takes(100));
        }
        List<double[]> vector = results(2);
        for (int k = 0; k < plain.size(); k++) {
            assertArrayEquals(plain.get(k), vector.get(k), "result " + k);
        }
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
        results.add(draws(threads));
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

    /** Their order here is not that of a JVM without the module, so they are also held to their definitions. */
    private static double[] sums(double[] x, SplittableRandom random) {
        double[][] columns = new double[9][];
        Arrays.setAll(columns, j -> random.doubles(x.length).toArray());
        double[] dots = new double[columns.length];
        Reductions.addDots(x, columns, dots);
        for (int j = 0; j < columns.length; j++) {
            double[] column = columns[j];
            assertEquals(
                    IntStream.range(0, x.length)
                            .mapToDouble(i -> x[i] * column[i])
                            .sum(),
                    dots[j],
                    1e-11);
        }
        double[] decay =
                Arrays.stream(x).map(value -> Math.exp(-Math.abs(value))).toArray();
        double softplus =
                Arrays.stream(x).map(value -> Math.log1p(Math.exp(value))).sum();
        assertEquals(softplus, Logistics.sumOfSoftplus(x, decay), 1e-11);
        return dots;
    }

    private static double[] draws(int threads) {
        double[][] x = new double[101][];
        Arrays.setAll(x, row -> normal(0, 1).sample(5, row));
        var m = Model.builder();
        var beta = m.prior("beta", normal(0, 1), 5);
        Model model = m.likelihood(
                        "y", bernoulliLogit(mat(x).dot(beta)), bernoulli(0.4).sample(x.length, 1))
                .build();
        return Mcmc.nuts()
                .seed(1)
                .chains(2)
                .threads(threads)
                .warmup(50)
                .draws(50)
                .unchecked()
                .sample(model)
                .get(beta.at(0))
                .draws();
    }
}
