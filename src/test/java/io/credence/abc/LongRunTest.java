package io.credence.abc;

import static io.credence.Interruptions.cancelAt;
import static io.credence.distribution.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.credence.Interruptions;
import io.credence.expr.Real;
import io.credence.internal.abc.RemoteAbc;
import io.credence.internal.abc.task.RemoteRunner;
import io.credence.internal.run.Cluster;
import io.credence.model.Distance;
import io.credence.model.Distances;
import io.credence.model.Model;
import io.credence.model.Summaries;
import io.credence.posterior.Posterior;
import io.credence.posterior.Progress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LongRunTest {
    private static final double[] DATA = {3, 5, 4, 2, 6};
    private static final Abc SMC = Abc.smc().draws(200).simulations(20_000);

    private final AtomicLong calls = new AtomicLong();
    private final Model model = counts(DATA, 1, Distances.mahalanobis());

    @TempDir
    private Path folder;

    private Model counts(double[] data, double exposure, Distance distance) {
        var m = Model.builder();
        Real rate = m.prior("rate", gamma(2, 0.5));
        return m.simulator(
                        "y",
                        (values, rng, out) -> {
                            calls.incrementAndGet();
                            Arrays.setAll(out, i -> rng.nextPoisson(exposure * values.get(rate)));
                        },
                        data)
                .summary("y", Summaries.mean(), Summaries.sd())
                .distance(distance)
                .build();
    }

    static Stream<Abc> engines() {
        return Stream.of(
                        Abc.rejection().simulations(20_000),
                        Abc.rejection().threshold(0.3),
                        SMC,
                        Abc.smc(),
                        Abc.smc().threshold(0.2),
                        Abc.mcmc().threshold(0.5),
                        Abc.syntheticLikelihood(10))
                .map(engine -> engine.draws(200).seed(1));
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aRunStoppedAgainAndAgainEndsLikeOneThatWasNot(Abc engine) {
        AbcPosterior whole = engine.sample(model);
        Abc saving = engine.checkpoint(folder.resolve("run"));
        for (double share : new double[] {0.01, 0.3, 0.55, 0.8}) {
            cancelAt((long) (share * whole.simulations()), listener -> saving.threads(share < 0.5 ? 3 : 1)
                    .progress(listener)
                    .sample(model));
        }
        calls.set(0);
        AbcPosterior resumed = saving.sample(model);
        assertThat(calls.get()).isLessThan(whole.simulations() / 4);
        assertSame(resumed, whole);

        calls.set(0);
        assertSame(saving.sample(model), whole);
        assertThat(calls.get()).as("only the replays").isEqualTo(8);
    }

    @ParameterizedTest
    @MethodSource("engines")
    void jobsAnsweredElsewhereAndInAnyOrderGiveTheSameDraws(Abc engine) {
        UnaryOperator<byte[]> server = RemoteRunner.server(counts(DATA, 1, Distances.mahalanobis()));
        Cluster backwards = (jobs, answered) -> {
            for (int i = jobs.size() - 1; i >= 0; i--) {
                answered.accept(server.apply(jobs.get(i)), i);
            }
        };
        assertSame(RemoteAbc.on(engine, backwards).sample(model), engine.sample(model));
    }

    @Test
    void inferredStatisticsAreTheSameElsewhereAndAfterAStop() {
        var m = Model.builder();
        Model plain = m.likelihood("y", gamma(m.prior("shape", gamma(4, 1)), m.prior("rate", gamma(2, 2))), DATA)
                .build();
        Abc engine = Abc.smc().draws(100).seed(1);
        AbcPosterior whole = engine.sample(plain);
        UnaryOperator<byte[]> server = RemoteRunner.server(plain);
        Cluster elsewhere = (jobs, answered) ->
                IntStream.range(0, jobs.size()).forEach(i -> answered.accept(server.apply(jobs.get(i)), i));
        assertSame(RemoteAbc.on(engine, elsewhere).sample(plain), whole);

        Abc saving = engine.checkpoint(folder.resolve("run"));
        cancelAt(whole.simulations() * 3 / 4, listener -> saving.progress(listener)
                .sample(plain));
        assertSame(saving.sample(plain), whole);
    }

    /** The run that is killed. It has no seed. */
    public static void main(String[] args) {
        Path file = Path.of(args[0]);
        SMC.checkpoint(file).progress(Interruptions.crawlFrom(10_000, file)).sample(new LongRunTest().model);
    }

    @Test
    void aKilledRunResumesWithTheSeedInItsFile() throws Exception {
        Path file = folder.resolve("run");
        Interruptions.kill(LongRunTest.class, file);
        AbcPosterior resumed = SMC.checkpoint(file).sample(model);
        assertThat(calls.get()).isBetween(1_000L, 10_008L);
        assertSame(resumed, SMC.seed(resumed.seed()).sample(model));
    }

    @Test
    void aTableResumes() {
        Abc engine = Abc.rejection().simulations(4_000).seed(1);
        Abc saving = engine.checkpoint(folder.resolve("run"));
        cancelAt(3_000, listener -> saving.progress(listener).table(model));
        calls.set(0);
        ReferenceTable resumed = saving.table(model);
        assertThat(calls.get()).isLessThanOrEqualTo(1_008);
        assertSame(resumed.nearest(100), engine.table(model).nearest(100));
    }

    @Test
    void anotherRunsFileIsRefusedAndLeftAlone() throws IOException {
        Path file = folder.resolve("run");
        Abc saving = SMC.seed(1).checkpoint(file);
        cancelAt(5_000, listener -> saving.progress(listener).sample(model));
        byte[] before = Files.readAllBytes(file);
        Map<String, Runnable> others = Map.of(
                "other settings: ABC smc draws(200)", () -> saving.draws(201).sample(model),
                "the seed 1, not 2", () -> saving.seed(2).sample(model),
                "other data", () -> saving.sample(counts(new double[] {3, 5, 4, 6, 2}, 1, Distances.mahalanobis())),
                "another model", () -> saving.sample(counts(DATA, 1, Distances.scaled())),
                "lambdas", () -> saving.sample(counts(DATA, 1.1, Distances.mahalanobis())));
        others.forEach((why, run) -> assertThatThrownBy(run::run)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(why));
        assertThat(file).hasBinaryContent(before);
    }

    @Test
    void theFileDoesNotGrowWithTheBudget() throws IOException {
        Abc.rejection()
                .draws(100)
                .simulations(300_000)
                .seed(1)
                .checkpoint(folder.resolve("run"))
                .sample(model);
        assertThat(Files.size(folder.resolve("run"))).isLessThan(12_000);
    }

    @Test
    void aPathThatCannotBeWrittenCostsNoSimulation() {
        assertThatThrownBy(() -> SMC.checkpoint(folder.resolve("no/such")).sample(model))
                .isInstanceOf(UncheckedIOException.class);
        assertThat(calls.get()).isZero();
    }

    @Test
    void aCancelledRunHandsOverItsLastPopulation() {
        var early = cancelAt(10, listener -> SMC.seed(1).progress(listener).sample(model));
        assertThat(early.posterior()).isEmpty();
        Posterior late = cancelAt(
                        15_000, listener -> SMC.seed(1).progress(listener).sample(model))
                .posterior()
                .orElseThrow();
        assertThat(late.get("rate").sd()).as("the prior's is 2.8").isLessThan(1.5);
    }

    @ParameterizedTest
    @MethodSource("engines")
    void progressCountsEverySimulationAndEndsOnce(Abc engine) {
        List<Progress> reports = new ArrayList<>();
        AbcPosterior posterior = engine.progress(reports::add).sample(model);
        assertThat(reports.stream().map(Progress::done)).isSorted();
        assertThat(reports.remove(reports.size() - 1)).isEqualTo(new Progress("ended", posterior.simulations(), 0));
        assertThat(reports).allMatch(report -> report.left() > 0);
    }

    private static void assertSame(AbcPosterior actual, AbcPosterior expected) {
        assertThat(actual.particles()).isDeepEqualTo(expected.particles());
        assertThat(actual.get("rate").draws()).isEqualTo(expected.get("rate").draws());
        assertThat(actual).hasToString(expected.toString());
    }
}
