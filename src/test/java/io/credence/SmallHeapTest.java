package io.credence;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.expr.Functions.vec;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.credence.abc.Abc;
import io.credence.data.Table;
import io.credence.distribution.MarkovChain;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.model.Summaries;
import io.credence.montecarlo.MonteCarlo;
import io.credence.posterior.Posterior;
import io.credence.regression.Regression;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Large models in a JVM of their own with 256 MB, which ends at the first OutOfMemoryError, even a caught one. */
class SmallHeapTest {
    private static final int TURNS = 100_000;
    private static final Mcmc ENGINE = Mcmc.auto().effectiveDraws(400).seed(1);

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"refusals", "formulas"})
    void endsWell(String scenario) throws Exception {
        Forks.assertEndsWell(
                Forks.of(List.of("-Xmx256m", "-XX:+ExitOnOutOfMemoryError"), SmallHeapTest.class, scenario), folder);
    }

    @Tag("thorough")
    @ParameterizedTest
    @ValueSource(strings = {"loop", "chain", "mixed", "sum", "rows", "simulated"})
    void endsWellToo(String scenario) throws Exception {
        endsWell(scenario);
    }

    public static void main(String[] arguments) throws IOException {
        switch (arguments[0]) {
            case "loop" -> loop();
            case "chain" -> chain();
            case "mixed" -> mixed();
            case "sum" -> sum();
            case "rows" -> rows();
            case "simulated" -> simulated();
            case "formulas" -> formulas();
            default -> refusals();
        }
    }

    private static void loop() {
        double[] y = normal(1, 2).sample(TURNS, 1);
        var m = Model.builder();
        Real mu = m.prior("mu", flat());
        Real last = mu;
        for (int i = 0; i < TURNS; i++) {
            last = m.prior("x" + i, normal(mu, 1));
            m.likelihood("y" + i, normal(last, 1), y[i]);
        }
        Posterior posterior = ENGINE.keep(mu, last).sample(m.build());
        double mean = Arrays.stream(y).average().orElseThrow();
        assertThat(posterior.get(mu)).hasMean(mean).hasSd(Math.sqrt(2.0 / TURNS));
        assertThat(posterior.get(last)).hasMean((mean + y[TURNS - 1]) / 2);
    }

    /** The Kalman filter gives the last state's posterior. */
    private static void chain() {
        double[] y = normal(0, 2).sample(TURNS, 1);
        var m = Model.builder();
        Real level = real(0);
        double mean = 0;
        double variance = 0;
        for (int t = 0; t < TURNS; t++) {
            level = m.prior("x" + t, normal(level, 0.5));
            m.likelihood("y" + t, normal(level, 1), y[t]);
            variance = 1 / (1 / (variance + 0.25) + 1);
            mean += variance * (y[t] - mean);
        }
        assertThat(ENGINE.keep(level).sample(m.build()).get(level))
                .hasMean(mean)
                .hasSd(Math.sqrt(variance));
    }

    private static void mixed() {
        var m = Model.builder();
        Real[] last = new Real[3];
        for (int i = 0; i < TURNS; i++) {
            Real x = m.prior("x" + i, i % 3 == 0 ? gamma(2, 1) : i % 3 == 1 ? beta(2, 2) : normal(0, 1));
            m.likelihood("y" + i, i % 3 == 0 ? poisson(x) : i % 3 == 1 ? bernoulli(x) : normal(x, 1), 1);
            last[i % 3] = x;
        }
        Posterior posterior = ENGINE.keep(last).sample(m.build());
        assertThat(posterior.get(last[0])).hasMean(1.5);
        assertThat(posterior.get(last[1])).hasMean(0.6);
        assertThat(posterior.get(last[2])).hasMean(0.5);
    }

    private static void sum() {
        double[] x = uniform(0, 2).sample(TURNS, 1);
        var m = Model.builder();
        Real slope = m.prior("slope", flat());
        Real total = real(0);
        for (double one : x) {
            total = total.plus(slope.times(one));
        }
        double sum = Arrays.stream(x).sum();
        Model model = m.likelihood("y", logistic(total, 1), 5).build();
        assertThat(ENGINE.sample(model).get(slope)).follows(logistic(5 / sum, 1 / sum));
    }

    /** Every engine that takes a density, on data that were declared row by row. */
    private static void rows() throws IOException {
        double[] y = normal(1, 1).sample(TURNS, 1);
        var m = Model.builder();
        Real mu = m.prior("mu", normal(0, 1));
        for (int i = 0; i < TURNS; i++) {
            m.likelihood("y" + i, normal(mu, 1), y[i]);
        }
        Model model = m.build();
        double mean = Arrays.stream(y).sum() / (TURNS + 1);
        Path checkpoint = Files.createTempDirectory("rows").resolve("run");
        assertThat(ENGINE.checkpoint(checkpoint).sample(model).get(mu)).hasMean(mean);
        Files.delete(checkpoint);
        Files.delete(checkpoint.getParent());
        assertThat(Mcmc.tempering().seed(1).sample(model).get(mu)).hasMean(mean);
    }

    /** The engines that simulate, on priors that were declared one by one. */
    private static void simulated() {
        Model model = scalars(TURNS);
        Real last = model.real("x" + (TURNS - 1));
        Model observed =
                model.toBuilder().likelihood("y", normal(last, 1), TURNS - 1).build();
        assertThat(MonteCarlo.draws(20)
                        .seed(1)
                        .sample(model)
                        .get(last)
                        .unchecked()
                        .mean())
                .isCloseTo(TURNS - 1, within(4.5 / Math.sqrt(20)));
        Posterior near =
                Abc.rejection().draws(5).simulations(100).unchecked().seed(1).sample(observed);
        assertThat(near.get(last).unchecked().mean()).isCloseTo(TURNS - 1, within(4.5 * Math.sqrt(0.5 / 5)));
    }

    private static Model walk(int steps) {
        var m = Model.builder();
        Real level = real(0);
        for (int t = 0; t < steps; t++) {
            level = m.prior("x" + t, normal(level, 1));
        }
        return m.build();
    }

    private static void refusals() {
        var m = Model.builder();
        Real mu = m.prior("mu", normal(0, 1));
        Model small = m.likelihood("y", normal(mu, 1), new double[50_000]).build();
        Posterior fit = Mcmc.auto().seed(1).sample(small);
        Model summarised = m.summary("y", Summaries.mean()).build();
        List<Runnable> tooLarge = List.of(
                () -> Mcmc.auto().draws(10_000_000).sample(small),
                () -> Mcmc.auto().sample(wide(1_000_000)),
                () -> Mcmc.nuts().draws(10).sample(wide(100_000)),
                () -> Mcmc.tempering().sample(wide(5_000)),
                () -> MonteCarlo.draws(100_000_000).sample(small),
                () -> Abc.smc().draws(5_000_000).sample(summarised),
                () -> Abc.rejection().draws(10_000).threshold(1).sample(small),
                () -> Abc.rejection().simulations(10_000).table(small),
                () -> fit.predict(normal(mu, 1), 50_000),
                () -> fit.extend(more -> more.prior("new", normal(mu, 1), 50_000)),
                () -> fit.logLikelihood("y"),
                () -> wide(1_000_000_000),
                () -> identity(30_000),
                () -> normal(0, 1).sample(1_000_000_000, 1),
                () -> scalars(Integer.MAX_VALUE),
                () -> MonteCarlo.draws(2).sample(walk(TURNS)));
        tooLarge.forEach(SmallHeapTest::assertTooLarge);
        Model opaque = scalars(10_001).toBuilder().factor("mine", values -> 0).build();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Mcmc.auto().sample(opaque))
                .withMessageContaining("at most 10,000");
    }

    private static void formulas() {
        int rows = 100_000;
        Table table = Table.empty()
                .with("y", normal(0, 1).sample(rows, 1))
                .with("x", normal(0, 1).sample(rows, 2))
                .with("t", IntStream.range(0, rows).toArray())
                .with("g", IntStream.range(0, rows).map(row -> row % 2_000).toArray());
        Map.of(
                        "y ~ factor(g)",
                        rows,
                        "y ~ x + factor(g)",
                        2_000,
                        "y ~ (factor(g) | t)",
                        1_000,
                        "y ~ s(x, k = 200)",
                        rows,
                        "y ~ season(t, 500, k = 200)",
                        rows,
                        "y ~ gp(x, t, k = 100000)",
                        30_000)
                .forEach((formula, size) ->
                        assertTooLarge(() -> Regression.normal(formula).model(table.rows(0, size))));
        assertTooLarge(() -> Regression.categorical("g ~ x").model(table));
        assertTooLarge(() -> MarkovChain.of(vec(0.5, 0.5), identity(2), 2_000_000_000));
        Table tall = Table.empty().with("x", new double[7_000_000]);
        assertTooLarge(() -> tall.append(tall));
    }

    private static void assertTooLarge(Runnable work) {
        assertThatIllegalArgumentException()
                .isThrownBy(work::run)
                .withMessageMatching("(?s).* would need [\\d,]+ MB.* heap of 2\\d\\d MB.*");
    }

    private static Model wide(int size) {
        var m = Model.builder();
        Vec x = m.prior("x", normal(0, 1), size);
        return m.factor("f", tanh(x)).build();
    }

    private static Model scalars(int count) {
        var m = Model.builder();
        for (int i = 0; i < count; i++) {
            m.prior("x" + i, normal(i, 1));
        }
        return m.build();
    }
}
