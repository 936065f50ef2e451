package io.credence.mcmc;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.credence.expr.Vec;
import io.credence.model.Model;
import io.credence.posterior.Posterior;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SparseRegressionTest {
    private static final int COLUMNS = 10;
    private static final double[] Y = {9, 1, 8};

    /** The reference weighs a million draws from the priors, which are worth some twenty thousand. */
    @Test
    void eachColumnOfAHorseshoeGetsItsShareOfTheLargeCoefficients() {
        Random random = new Random(1);
        double[][] x = Arrays.stream(Y)
                .mapToObj(y -> random.doubles(COLUMNS, -1.5, 1.5).toArray())
                .toArray(double[][]::new);
        double total = 0;
        double[] large = new double[COLUMNS];
        double[] b = new double[COLUMNS];
        for (int draw = 0; draw < 1_000_000; draw++) {
            Arrays.setAll(b, j -> random.nextGaussian() * 0.2 * Math.tan(Math.PI / 2 * random.nextDouble()));
            double weight = 1;
            for (int i = 0; i < Y.length; i++) {
                double[] row = x[i];
                double p = 1
                        / (1
                                + Math.exp(-IntStream.range(0, COLUMNS)
                                        .mapToDouble(j -> row[j] * b[j])
                                        .sum()));
                weight *= Math.pow(p, Y[i]) * Math.pow(1 - p, 10 - Y[i]);
            }
            total += weight;
            for (int j = 0; j < COLUMNS; j++) {
                large[j] += Math.abs(b[j]) > 0.5 ? weight : 0;
            }
        }

        var m = Model.builder();
        Vec beta = m.prior("z", normal(0, 1), COLUMNS).times(m.prior("scale", halfCauchy(0.2), COLUMNS));
        Model model = m.likelihood("y", binomialLogit(10, mat(x).dot(beta)), Y).build();
        Posterior fit = Mcmc.auto().seed(1).sample(model);

        assertTrue(fit.plan().orElseThrow().toString().contains("swaps between columns"));
        for (int j = 0; j < COLUMNS; j++) {
            assertThat(fit).hasProbability(abs(beta.at(j)).gt(0.5), large[j] / total);
        }
    }
}
