package io.credence.mcmc;

import static io.credence.Interruptions.cancelAt;
import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.credence.Interruptions;
import io.credence.data.Table;
import io.credence.distribution.Distribution;
import io.credence.expr.Real;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.language.distribution.Law;
import io.credence.internal.language.model.Ancestral;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.mcmc.RemoteMcmc;
import io.credence.internal.result.posterior.Fit;
import io.credence.internal.run.Cluster;
import io.credence.model.Model;
import io.credence.model.Recipe;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Posterior;
import io.credence.posterior.Progress;
import io.credence.random.Rng;
import io.credence.regression.Regression;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LongRunTest {
    private static final Mcmc LONG = Mcmc.metropolis().warmup(200).draws(20_000);

    private final AtomicLong calls = new AtomicLong();
    private final Model model = bump(1, 0);

    @TempDir
    private Path folder;

    private Model bump(double width, double datum) {
        var m = Model.builder();
        Real x = m.prior("x", normal(0, 3));
        m.likelihood("y", normal(x, 5), datum);
        return m.factor("bump", values -> {
                    calls.incrementAndGet();
                    return -Math.abs(values.get(x)) / width;
                })
                .build();
    }

    /** Fails if a move keeps state between sweeps that it does not carry. */
    @ParameterizedTest
    @MethodSource("io.credence.mcmc.CalibrationTest#moves")
    void everyKindOfMoveResumesExactly(Generated kind) {
        assertResumes(kind, 1);
    }

    @Tag("thorough")
    @ParameterizedTest
    @MethodSource("io.credence.mcmc.CalibrationTest#moves")
    void everyKindOfMoveResumesExactlyOnManyModels(Generated kind) {
        for (long seed = 2; seed <= 10; seed++) {
            assertResumes(kind, seed);
        }
    }

    private void assertResumes(Generated kind, long seed) {
        Model generated = generate(kind, seed);
        Mcmc engine = kind.engine()
                .chains(2)
                .threads(1)
                .effectiveDraws(300)
                .maxDraws(3_000)
                .unchecked()
                .seed(seed);
        AtomicLong work = new AtomicLong();
        Posterior whole = engine.progress(progress -> work.set(progress.done())).sample(generated);
        Mcmc saving = engine.checkpoint(folder.resolve("run" + seed));
        cancelAt(work.get() - Fit.of(whole).draws().length() * 3L / 2, listener -> saving.progress(listener)
                .sample(generated));
        List<Progress> reports = new ArrayList<>();
        assertSame(saving.progress(reports::add).sample(generated), whole);
        assertThat(reports).noneMatch(report -> report.phase().equals("warm-up"));
    }

    private static Model generate(Generated kind, long seed) {
        Rng rng = Rng.of(seed);
        var m = Model.builder();
        Distribution distribution = kind.priors().apply(m, rng);
        Model priors = m.build();
        Point truth = Declarations.of(priors).point(rng);
        Routine drawn = truth.evaluate(Ancestral.of(Declarations.of(priors).priors()));
        drawn.run();
        for (int k = 0; k < truth.parameters().length; k++) {
            System.arraycopy(drawn.output(k), 0, truth.parameters()[k], 0, drawn.output(k).length);
        }
        Routine data = truth.evaluate(List.of(new Law(distribution).draw(Shape.vector(Generated.ROWS))));
        data.run();
        return m.likelihood("y", distribution, data.output(0)).build();
    }

    /** A funnel that the data hide from the planner, so that NUTS diverges, is repaired and warms up again. */
    private static Model funnel() {
        var m = Model.builder();
        Real scale = m.prior("scale", normal(0, 1.5));
        Real x = m.prior("x", flat());
        return m.factor("neck", normal(0, exp(scale)).logDensity(x)).build();
    }

    @Test
    void aRunThatNeedsRepairResumesExactlyHereAndOnOtherMachines() {
        // A longer warm-up would meet the divergences itself, and leave nothing to repair.
        Mcmc engine = Mcmc.nuts().warmup(60).seed(1);
        List<Progress> reports = new ArrayList<>();
        Posterior whole = drawsOf(engine.progress(reports::add), funnel());
        assertThat(reports.stream().map(Progress::phase).dropWhile(phase -> !phase.equals("sampling")))
                .contains("warm-up");

        Mcmc saving = engine.checkpoint(folder.resolve("run"));
        for (double share : new double[] {0.1, 0.4, 0.8}) {
            cancelAt((long) (share * reports.get(reports.size() - 1).done()), listener -> saving.progress(listener)
                    .sample(funnel()));
        }
        assertSame(drawsOf(saving, funnel()), whole);
        reports.clear();
        assertSame(drawsOf(saving.progress(reports::add), funnel()), whole);
        assertThat(reports).noneMatch(report -> report.phase().equals("warm-up"));
        assertSame(drawsOf(RemoteMcmc.on(engine, servedBy(Mcmc.nuts().warmup(60), funnel())), funnel()), whole);
    }

    /** Two modes, whose density counts its evaluations. */
    private Model twoModes() {
        var m = Model.builder();
        Real x = m.prior("x", normal(0, 3));
        return m.factor("bumps", values -> {
                    calls.incrementAndGet();
                    return -4 * Math.pow(Math.abs(values.get(x)) - 4, 2);
                })
                .build();
    }

    @Test
    void neitherResumingNorAnotherMachineSearchesForModesAgain() {
        Mcmc engine =
                Mcmc.metropolis().chains(1).warmup(10).draws(10).unchecked().seed(1);
        Posterior whole = engine.sample(twoModes());
        long withSearch = calls.get();
        Mcmc saving = engine.checkpoint(folder.resolve("run"));
        saving.sample(twoModes());
        calls.set(0);
        List<Progress> reports = new ArrayList<>();
        assertSame(saving.progress(reports::add).sample(twoModes()), whole);
        assertThat(reports).noneMatch(report -> report.phase().contains("modes"));
        assertThat(calls.getAndSet(0)).isLessThan(withSearch / 4);
        assertSame(RemoteMcmc.on(engine, servedBy(engine, twoModes())).sample(twoModes()), whole);
        assertThat(calls.get()).isLessThan(withSearch + withSearch / 4);
    }

    /** NUTS learns a normal's metric and proposals in the first, centrings in the second, and correlated rows' too. */
    static Stream<Recipe> tunedByNuts() {
        return Stream.of(
                Regression.normal("y ~ x"), Regression.normal("y ~ (1 | g)"), Regression.normal("y ~ x + (1 + x | g)"));
    }

    @ParameterizedTest
    @MethodSource("tunedByNuts")
    void nutsResumesWithoutWarmingUpAgain(Recipe recipe) {
        Rng rng = Rng.of(1);
        double[] x = normal(0, 1).sample(60, 2);
        Model simulated = recipe.model(Table.empty()
                .with("x", x)
                .with("g", IntStream.range(0, 60).map(i -> i % 6).toArray())
                .with(
                        "y",
                        IntStream.range(0, 60)
                                .mapToDouble(i -> i % 6 + i % 3 * x[i] + rng.nextGaussian())
                                .toArray()));
        Mcmc engine = Mcmc.nuts()
                .chains(2)
                .warmup(200)
                .draws(50)
                .unchecked()
                .threads(1)
                .seed(1);
        Posterior whole = engine.sample(simulated);
        Mcmc saving = engine.checkpoint(folder.resolve("run"));
        cancelAt(410, listener -> saving.progress(listener).sample(simulated));
        List<Progress> reports = new ArrayList<>();
        assertSame(saving.progress(reports::add).sample(simulated), whole);
        assertThat(reports.stream().map(Progress::phase)).containsOnly("resuming", "sampling", "ended");
        assertThat(reports).last().isEqualTo(new Progress("ended", 500, 0));
        assertSame(RemoteMcmc.on(engine, servedBy(engine, simulated)).sample(simulated), whole);
    }

    private static Posterior drawsOf(Mcmc engine, Model model) {
        try {
            return engine.sample(model);
        } catch (ConvergenceException e) {
            return e.posterior();
        }
    }

    private static Cluster servedBy(Mcmc engine, Model copy) {
        return (jobs, answered) -> IntStream.range(0, jobs.size())
                .forEach(i -> answered.accept(RemoteMcmc.serve(engine, copy, jobs.get(i)), i));
    }

    @Test
    void aMachineWhoseLambdaDiffersIsFoundOut() {
        assertThatThrownBy(
                        () -> RemoteMcmc.on(LONG, servedBy(LONG, bump(1.01, 0))).sample(model))
                .hasMessageContaining("differ from the driver's");
    }

    /** The run that is killed. It has no seed. */
    public static void main(String[] args) {
        Path file = Path.of(args[0]);
        LONG.threads(1)
                .checkpoint(file)
                .progress(Interruptions.crawlFrom(41_000, file))
                .sample(new LongRunTest().model);
    }

    @Test
    void aKilledRunResumesWithTheSeedInItsFile() throws Exception {
        Path file = folder.resolve("run");
        Interruptions.kill(LongRunTest.class, file);
        Posterior resumed = LONG.checkpoint(file).sample(model);
        long resumedCalls = calls.getAndSet(0);
        assertSame(resumed, LONG.seed(resumed.seed()).sample(model));
        assertThat(calls.get() - resumedCalls).isBetween(39_000L, 79_000L);
    }

    @Test
    void anotherRunsFileIsRefusedAndLeftAlone() throws IOException {
        Path file = folder.resolve("run");
        Mcmc saving = LONG.seed(1).checkpoint(file);
        cancelAt(5_000, listener -> saving.progress(listener).sample(model));
        byte[] before = Files.readAllBytes(file);
        Map<String, Runnable> others = Map.of(
                "other settings: MCMC metropolis chains(4)",
                        () -> saving.chains(3).sample(model),
                "not MCMC nuts", () -> Mcmc.nuts().checkpoint(file).sample(model),
                "the seed 1, not 2", () -> saving.seed(2).sample(model),
                "other data", () -> saving.sample(bump(1, 1e-9)),
                "lambdas", () -> saving.sample(bump(1 + 1e-9, 0)));
        others.forEach((why, run) -> assertThatThrownBy(run::run)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(why));
        assertThat(file).hasBinaryContent(before);
    }

    @Test
    void aCancelledRunHandsOverTheDrawsSoFar() {
        Mcmc engine = LONG.seed(1).threads(1);
        assertThat(cancelAt(10, listener -> engine.progress(listener).sample(model))
                        .posterior())
                .isEmpty();
        Posterior soFar = cancelAt(41_000, listener -> engine.progress(listener).sample(model))
                .posterior()
                .orElseThrow();
        assertThat(Fit.of(soFar).history().plan()).isEqualTo(engine.plan(model).toString());
        assertThat(soFar.get("x").chains())
                .isDeepEqualTo(Arrays.copyOf(engine.sample(model).get("x").chains(), 2));
    }

    @Test
    void progressCountsTheSweepsOfAllChains() {
        List<Progress> reports = new ArrayList<>();
        LONG.seed(1).progress(reports::add).sample(model);
        assertThat(reports).first().isEqualTo(new Progress("search for modes, step 1", 0, 1));
        assertThat(reports).contains(new Progress("warm-up", 0, 80_800));
        assertThat(reports).last().isEqualTo(new Progress("ended", 80_800, 0));
        assertThat(reports.stream().map(Progress::done)).isSorted();
    }

    private static void assertSame(Posterior actual, Posterior expected) {
        assertThat(Fit.of(actual).history()).isEqualTo(Fit.of(expected).history());
        for (String name : expected.names()) {
            assertThat(Arrays.deepEquals(
                            actual.get(name).chains(), expected.get(name).chains()))
                    .as(name)
                    .isTrue();
        }
    }
}
