package io.credence.mcmc;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.credence.data.Table;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import io.credence.regression.Regression;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fields under counts, whose scales are known by quadrature. */
class WhitenedFieldsTest {
    private static Posterior whitened(Model model) {
        Posterior fit = Mcmc.auto().seed(1).sample(model);
        Assertions.assertThat(fit.plan().orElseThrow()).contains("whitened");
        return fit;
    }

    /** The log of ∫ N(u; 0, sd)·exp(f(u)) du. */
    private static double integrated(double sd, DoubleUnaryOperator logLikelihood) {
        return Math.log(IntStream.rangeClosed(-100, 100)
                .mapToDouble(k -> Math.exp(-k * k / 800.0 + logLikelihood.applyAsDouble(sd * k / 20)))
                .sum());
    }

    /** With large counts, whole draws from the stand-in are taken; with small ones, the chain goes step by step. */
    @ParameterizedTest
    @ValueSource(doubles = {0.7, 40})
    void theScaleOfPoissonGroups(double rate) {
        Rng rng = Rng.of(3);
        double[] y = DoubleStream.generate(() -> rng.nextPoisson(rate * Math.exp(0.3 * rng.nextGaussian())))
                .limit(40)
                .toArray();
        Grid exact = new Grid(
                0,
                2,
                400,
                sd -> -sd * sd / 2
                        + Arrays.stream(y)
                                .map(count -> integrated(sd, u -> count * u - rate * Math.expm1(u)))
                                .sum());
        var m = Model.builder();
        Real sd = m.prior("sd", halfNormal(1));
        Vec u = m.prior("u", normal(0, sd), y.length);
        assertThat(whitened(m.likelihood("y", poissonLog(u.plus(Math.log(rate))), y)
                                .build())
                        .get(sd))
                .hasMean(exact.mean(x -> x))
                .hasProbability(x -> x < 0.25, exact.probability(x -> x < 0.25));
    }

    /**
     * The factor of crossed groups is dense, and so is interpolated. The logs of such large counts are normal, so each
     * scale is known from its grouping's means.
     */
    @Test
    @Tag("thorough")
    void theScalesOfLargeCrossedGroups(@TempDir Path folder) {
        int levels = 320;
        double rate = 2000;
        double error = 1 / Math.sqrt(rate * levels);
        Rng rng = Rng.of(5);
        double[][] effects = {
            normal(0, error).sample(levels, 1), normal(0, 2 * error).sample(levels, 2)
        };
        int[][] groups = {
            IntStream.range(0, levels * levels).map(k -> k / levels).toArray(),
            IntStream.range(0, levels * levels).map(k -> k % levels).toArray()
        };
        double[] y = new double[levels * levels];
        Arrays.setAll(y, k -> rng.nextPoisson(rate * Math.exp(effects[0][groups[0][k]] + effects[1][groups[1][k]])));
        var m = Model.builder();
        Real[] sds = {m.prior("rows", halfNormal(1)), m.prior("columns", halfNormal(1))};
        Vec eta = m.prior("a", normal(0, sds[0]), levels)
                .at(groups[0])
                .plus(m.prior("b", normal(0, sds[1]), levels).at(groups[1]))
                .plus(m.prior("mean", normal(0, 1)));
        Model model = m.likelihood("y", poissonLog(eta.plus(Math.log(rate))), y).build();
        Posterior fit = whitened(model);
        Mcmc saving = Mcmc.auto().seed(1).checkpoint(folder.resolve("run"));
        assertArrayEquals(
                saving.sample(model).get(sds[0]).draws(),
                saving.sample(model).get(sds[0]).draws());
        double mean = Arrays.stream(y).average().orElseThrow();
        for (int g = 0; g < 2; g++) {
            double[] means = new double[levels];
            for (int k = 0; k < y.length; k++) {
                means[groups[g][k]] += (y[k] / mean - 1) / levels / error;
            }
            double squares = Arrays.stream(means).map(x -> x * x).sum();
            Grid exact =
                    new Grid(0, 4, 4000, sd -> -(levels - 1) * Math.log(sd * sd + 1) / 2 - squares / (sd * sd + 1) / 2);
            double centre = exact.mean(sd -> sd);
            assertThat(fit.get(sds[g]))
                    .hasMean(error * centre)
                    .hasSd(error * Math.sqrt(exact.mean(sd -> Math.pow(sd - centre, 2))));
        }
    }

    /** NUTS took up to a hundred times as long on such models. {@code AnalysesTest} holds their answers. */
    @Test
    void heavyTailedRowsAndAFewGroupsAreWhitenedToo() {
        Table data = Table.empty()
                .with("t", IntStream.range(0, 60).toArray())
                .with("g", IntStream.range(0, 60).map(i -> i % 2).toArray())
                .with("y", IntStream.range(0, 60).map(i -> i * i % 17).toArray());
        for (Regression regression : List.of(
                Regression.studentT("y ~ t + (1 | g) + level(t)"), Regression.poisson("y ~ t + (1 + t || g)"))) {
            String plan = Mcmc.auto().plan(regression.model(data)).toString();
            assertTrue(plan.matches("(?s).*slice steps with b, r_g, .* whitened.*"), plan);
        }
    }
}
