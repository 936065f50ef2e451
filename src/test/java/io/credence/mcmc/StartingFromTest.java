package io.credence.mcmc;

import static io.credence.distribution.Distributions.beta;
import static io.credence.distribution.Distributions.binomial;
import static io.credence.distribution.Distributions.cauchy;
import static io.credence.distribution.Distributions.gamma;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.poisson;
import static io.credence.expr.Functions.pow;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.credence.data.Table;
import io.credence.distribution.Distribution;
import io.credence.expr.Real;
import io.credence.io.PosteriorFile;
import io.credence.model.Model;
import io.credence.model.Recipe;
import io.credence.posterior.Estimate;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.regression.Regression;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever the earlier fit was, the posterior is the exact one. The data are simulated. */
class StartingFromTest {
    private static final Mcmc ENGINE = Mcmc.auto().seed(2);

    /** Its precision is gamma, and slice steps take it once the mean is integrated out. */
    private static Model spread(double[] y) {
        var m = Model.builder();
        Real precision = m.prior("precision", gamma(2, 2));
        Real sd = pow(precision, -0.5);
        return m.likelihood("y", normal(m.prior("mu", normal(0, sd)), sd), y).build();
    }

    private static Distribution precisionGiven(double[] y) {
        double squares = StatUtils.sumSq(y) - Math.pow(StatUtils.sum(y), 2) / (y.length + 1);
        return gamma(2 + y.length / 2.0, 2 + squares / 2);
    }

    /** The sweeps of all chains before the first draw. */
    private static long warmUp(Mcmc engine, Model model) {
        AtomicLong sweeps = new AtomicLong(-1);
        engine.progress(report -> sweeps.compareAndSet(-1, report.phase().equals("sampling") ? report.done() : -1))
                .sample(model);
        return sweeps.get();
    }

    @Test
    void aFewMoreRowsNeedLessWarmUpAndContraryOnesAreStillRight(@TempDir Path folder) throws IOException {
        double[] y = normal(1, 2).sample(202, 1);
        Model before = spread(Arrays.copyOf(y, 200));
        PosteriorFile.save(Mcmc.auto().seed(1).sample(before), folder.resolve("fit"));
        Mcmc updating = ENGINE.startingFrom(PosteriorFile.load(folder.resolve("fit"), before));
        assertThat(updating.sample(spread(y)).get("precision")).follows(precisionGiven(y));
        assertTrue(warmUp(updating, spread(y)) < warmUp(ENGINE, spread(y)));

        double[] contrary = MathArrays.concatenate(y, normal(500, 1).sample(50, 2));
        assertThat(updating.sample(spread(contrary)).get("precision")).follows(precisionGiven(contrary));
    }

    private static Model chances(int[] successes, int trials) {
        var m = Model.builder();
        return m.likelihood("k", binomial(trials, m.prior("p", beta(2, 2), successes.length)), successes)
                .build();
    }

    @Test
    void nutsLearnsItsMetricFromAFitOrIgnoresIt() {
        Mcmc updating = Mcmc.nuts().seed(2).startingFrom(ENGINE.sample(chances(new int[] {3, 50, 90}, 100)));
        Map.of(101, new int[] {3, 51, 91}, 9000, new int[] {8000, 60, 4000}, 102, new int[] {4, 51, 91, 20})
                .forEach((trials, successes) -> {
                    Posterior fit = updating.sample(chances(successes, trials));
                    for (int i = 0; i < successes.length; i++) {
                        assertThat(fit.get("p[" + i + "]")).follows(beta(2 + successes[i], 2 + trials - successes[i]));
                    }
                });
    }

    private static Model location(double[] y) {
        var m = Model.builder();
        return m.likelihood("y", cauchy(m.prior("x", normal(0, 100)), 0.5), y).build();
    }

    @Test
    void aModeThatNewRowsMakeGetsItsWeight() {
        Posterior earlier = ENGINE.sample(location(new double[] {-20.2, -20, -19.7, -20.4}));
        Posterior fit = ENGINE.startingFrom(earlier)
                .sample(location(new double[] {-20.2, -20, -19.7, -20.4, 20.2, 20, 19.7, 20.4}));
        Estimate right = fit.estimate(((Real) fit.model().quantities().get("x")).gt(0));
        assertEquals(0.5, right.value(), 4 * right.standardError());
    }

    /** Counts by group, and by day: the later rows bring a new one of each. */
    @Test
    void newGroupsAndDaysAgreeWithAFreshFitOnAnyThreads() {
        Table data = Table.empty()
                .with("day", IntStream.range(0, 122).map(row -> row / 10).toArray())
                .with(
                        "shop",
                        IntStream.range(0, 122)
                                .map(row -> row < 120 ? row % 10 : 10)
                                .toArray())
                .with(
                        "n",
                        MathArrays.ebeAdd(
                                poisson(3).sample(122, 1),
                                IntStream.range(0, 122)
                                        .mapToDouble(row -> row % 10 / 2 + row / 30)
                                        .toArray()));
        Recipe recipe = Regression.poisson("n ~ level(day) + (1 | shop)");
        Mcmc updating = ENGINE.startingFrom(Mcmc.auto().seed(1).sample(recipe.model(data.rows(0, 120))));
        Model model = recipe.model(data);
        Posterior updated = updating.sample(model);
        Posterior fresh = Mcmc.auto().seed(3).sample(model);
        for (String name : List.of("sd_level(day)", "sd_shop[Intercept]", "r_shop[10]", "level(day)[12]")) {
            Marginal one = updated.get(name);
            Marginal other = fresh.get(name);
            assertEquals(other.mean(), one.mean(), 4 * Math.hypot(one.mcse(), other.mcse()), name);
        }
        assertArrayEquals(
                updated.get("r_shop[10]").draws(),
                updating.threads(1).sample(model).get("r_shop[10]").draws());
    }

    @Test
    void aCheckpointBelongsToOneEarlierFit(@TempDir Path folder) {
        Model model = spread(normal(1, 2).sample(20, 1));
        Mcmc saving = ENGINE.checkpoint(folder.resolve("run"));
        Mcmc updating = saving.startingFrom(Mcmc.auto().seed(1).sample(model));
        assertArrayEquals(
                updating.sample(model).get("mu").draws(),
                updating.sample(model).get("mu").draws());
        Mcmc other = saving.startingFrom(Mcmc.auto().seed(5).sample(model));
        assertThrows(IllegalArgumentException.class, () -> other.sample(model));
    }
}
