package io.credence.spark;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.mat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.credence.abc.Abc;
import io.credence.abc.SimulationException;
import io.credence.data.Table;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.model.Recipe;
import io.credence.model.Summaries;
import io.credence.posterior.CancelledRunException;
import io.credence.posterior.GroupFits;
import io.credence.random.Rng;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Against two executor processes on loopback, which the test starts. The build sets their environment. The cluster has
 * the strictest serialiser and the lowest limits that an application could set.
 */
class SparkTest {
    private static final AtomicInteger LOST_TASKS = new AtomicInteger();
    private static JavaSparkContext context;

    @BeforeAll
    static void startCluster() throws IOException {
        Files.createDirectories(Path.of(System.getenv("SPARK_HOME"), "jars"));
        context = new JavaSparkContext(onLoopback("local-cluster[2,1,600]")
                .set("spark.executor.memory", "600m")
                .set("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1")
                .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .set("spark.kryo.registrationRequired", "true")
                .set("spark.kryoserializer.buffer.max", "1m")
                .set("spark.driver.maxResultSize", "1m")
                .set("spark.rpc.message.maxSize", "1")
                .set("spark.sql.shuffle.partitions", "4")
                .set("spark.sql.codegen.wholeStage", "false")
                .set("spark.executor.extraClassPath", System.getProperty("java.class.path")));
        context.sc().addSparkListener(new SparkListener() {
            @Override
            public void onTaskEnd(SparkListenerTaskEnd end) {
                LOST_TASKS.addAndGet(end.taskInfo().failed() ? 1 : 0);
            }
        });
    }

    static SparkConf onLoopback(String master) {
        return new SparkConf()
                .setAppName("credence-test")
                .setMaster(master)
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.driver.bindAddress", "127.0.0.1")
                .set("spark.ui.enabled", "false")
                .set("spark.log.level", "OFF")
                .set("spark.master.rest.enabled", "false");
    }

    @AfterAll
    static void stopCluster() {
        context.close();
    }

    static Model counts() {
        return counts(rate -> rate);
    }

    private static Model counts(DoubleUnaryOperator link) {
        var m = Model.builder();
        Real rate = m.prior("rate", gamma(2, 0.5));
        return m.simulator(
                        "y",
                        (values, rng, out) -> {
                            double mean = link.applyAsDouble(values.get(rate));
                            Arrays.setAll(out, i -> rng.nextPoisson(mean));
                        },
                        new double[] {3, 5, 4, 2, 6})
                .summary("y", Summaries.mean(), Summaries.sd())
                .build();
    }

    static Model schools() {
        var m = Model.builder();
        Vec effect = m.prior("effect", normal(m.prior("mu", normal(0, 5)), m.prior("tau", gamma(4, 1))), 4);
        return m.likelihood("y", studentT(4, effect, 3), new double[] {8, -3, 7, 1})
                .build();
    }

    @Test
    void everyAbcEngineGivesItsLocalDraws() {
        for (Abc engine : List.of(
                Abc.rejection().simulations(5_000),
                Abc.smc().simulations(3_000),
                Abc.syntheticLikelihood(10),
                Abc.auto().simulations(420))) {
            Abc seeded = engine.draws(100).seed(1);
            assertThat(Spark.sample(context, SparkTest::counts, seeded).particles())
                    .isDeepEqualTo(seeded.sample(counts()).particles());
        }
    }

    @Test
    void aTableIsTheLocalOne() {
        Abc engine = Abc.rejection().simulations(2_000).seed(2);
        assertThat(Spark.table(context, SparkTest::counts, engine).nearest(50).particles())
                .isDeepEqualTo(engine.table(counts()).nearest(50).particles());
    }

    @Test
    void chainsGiveTheirLocalDraws() {
        Spark.McmcFactory engine = model -> Mcmc.auto().keep(model.real("tau")).seed(3);
        Model local = schools();
        assertThat(Spark.sample(context, SparkTest::schools, engine).get("tau").chains())
                .isDeepEqualTo(engine.build(local).sample(local).get("tau").chains());
    }

    /** Long enough for the kernels that have a form on the Vector API. */
    private static Model logistic() {
        double[][] x = new double[203][];
        Arrays.setAll(x, row -> normal(0, 1).sample(5, row));
        var m = Model.builder();
        Vec beta = m.prior("beta", normal(0, 1), 5);
        return m.likelihood(
                        "y", bernoulliLogit(mat(x).dot(beta)), bernoulli(0.4).sample(x.length, 1))
                .build();
    }

    private static boolean hasVectorModule() {
        return ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
    }

    @Test
    void chainsMoveBetweenAPlainDriverAndExecutorsWithTheVectorModule(@TempDir Path folder) {
        assertThat(context.parallelize(List.of(new byte[0]), 1)
                        .filter(any -> hasVectorModule())
                        .count())
                .isOne();
        Mcmc engine = Mcmc.nuts().chains(2).warmup(100).draws(300).unchecked().seed(7);
        String file = folder.resolve("run").toString();
        Mcmc saving = engine.checkpoint(Path.of(file)).threads(1);
        assertThatThrownBy(() -> saving.progress(progress -> {
                            if (progress.done() > 300 && progress.left() > 0) {
                                Thread.currentThread().interrupt();
                            }
                        })
                        .sample(logistic()))
                .isInstanceOf(CancelledRunException.class);
        assertThat(Thread.interrupted()).isTrue();

        Spark.McmcFactory resuming = model ->
                Mcmc.nuts().chains(2).warmup(100).draws(300).unchecked().checkpoint(Path.of(file));
        assertThat(Spark.sample(context, SparkTest::logistic, resuming)
                        .get("beta[0]")
                        .chains())
                .isDeepEqualTo(engine.sample(logistic()).get("beta[0]").chains());
    }

    @Test
    void drawsFarPastTheLimitOnResultsAllArrive() {
        Spark.McmcFactory engine =
                model -> Mcmc.gibbs().chains(2).draws(40_000).unchecked().seed(8);
        Model local = schools();
        assertThat(Spark.sample(context, SparkTest::schools, engine).get("tau").chains())
                .isDeepEqualTo(engine.build(local).sample(local).get("tau").chains());
        assertThat(context.getPersistentRDDs()).isEmpty();
    }

    @Test
    void jobsPastTheLimitOnMessagesAreSentWhole() {
        byte[] large = new byte[3 << 20];
        new SplittableRandom(1).nextBytes(large);
        List<byte[]> jobs = List.of(large, new byte[] {1});
        byte[][] echoes = new byte[2][];
        Site echoing = Site.checked(SparkTest::counts, model -> job -> job, counts());
        try (SparkCluster cluster = SparkCluster.open(context, echoing)) {
            cluster.run(jobs, (answer, i) -> echoes[i] = answer);
        }
        assertThat(Arrays.deepEquals(echoes, jobs.toArray())).isTrue();
    }

    @Test
    void anExecutorBuildsTheModelOnceForAWholeRun(@TempDir Path folder) {
        String builds = folder.toString();
        Spark.ModelFactory counted = () -> {
            try {
                Files.createTempFile(Path.of(builds), "build", "");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return counts();
        };
        Spark.sample(
                context, counted, Abc.rejection().simulations(5_000).draws(100).seed(1));
        assertThat(folder.toFile().list()).hasSizeBetween(2, 3);
    }

    @Test
    void anExecutorKilledInMidTaskChangesNoDraw(@TempDir Path folder) throws Exception {
        long driver = ProcessHandle.current().pid();
        String marker = folder.resolve("stuck").toString();
        Spark.ModelFactory sticksOnce = () -> counts(rate -> {
            if (rate > 12 && ProcessHandle.current().pid() != driver) {
                stickIfFirst(Path.of(marker));
            }
            return rate;
        });
        Abc engine = Abc.rejection().simulations(5_000).draws(100).seed(4);
        assertThat(killingTheStuck(marker, () -> Spark.sample(context, sticksOnce, engine))
                        .particles())
                .isDeepEqualTo(engine.sample(counts()).particles());
    }

    private record Sale(long shop, LocalDate day, Double price, int units) {
        static final StructType SCHEMA = StructType.fromDDL("shop long, day date, price double, units int");

        Row asRow() {
            return RowFactory.create(shop, java.sql.Date.valueOf(day), price, units);
        }
    }

    /** Simulated. Shop 3 has a gap in a predictor. */
    private static List<Sale> sales(int shops, int days) {
        Rng rng = Rng.of(days);
        return IntStream.range(0, shops * days)
                .mapToObj(i -> new Sale(
                        i % shops,
                        LocalDate.of(2025, 1, 1 + i / shops),
                        i == 3 ? null : 1 + rng.nextDouble(),
                        rng.nextInt(9)))
                .toList();
    }

    private static Dataset<Row> shuffled(List<Sale> sales) {
        SparkSession session = SparkSession.builder().sparkContext(context.sc()).getOrCreate();
        List<Row> rows = new ArrayList<>(sales.stream().map(Sale::asRow).toList());
        Collections.shuffle(rows, new Random(1));
        return session.createDataFrame(rows, Sale.SCHEMA);
    }

    private static GroupFits demand(Runnable onDeclaring) {
        Recipe recipe = (m, data) -> {
            onDeclaring.run();
            m.likelihood(
                    "units", poisson(m.prior("rate", gamma(2, 1)).div(data.numbers("price"))), data.outcome("units"));
        };
        return GroupFits.of(recipe, Mcmc.auto(), "Shop").seed(9);
    }

    private static void assertSame(List<Row> remote, Table local) {
        assertThat(remote.get(0).schema().fieldNames()).containsExactlyElementsOf(local.names());
        assertThat(remote.stream()
                        .map(row -> row.<Long>getAs("shop") + " " + row.getAs("mean") + " " + row.getAs("failure")))
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, local.size())
                        .mapToObj(i -> local.texts("shop")[i] + " "
                                + (local.texts("mean")[i] == null ? null : local.numbers("mean", 0)[i]) + " "
                                + local.texts("failure")[i])
                        .toList());
    }

    @Test
    void groupsGetTheirLocalAnswersThoughAnExecutorIsKilled(@TempDir Path folder) throws Exception {
        String marker = folder.resolve("stuck").toString();
        List<Sale> sales = sales(20, 5);
        GroupFits local = demand(() -> {});
        List<Row> summaries = killingTheStuck(
                marker,
                Spark.summaries(shuffled(sales), () -> demand(() -> stickIfFirst(Path.of(marker))))::collectAsList);
        assertSame(summaries, local.summaries(Table.of(sales)));
        assertThat(summaries)
                .filteredOn(row -> row.getAs("failure") != null)
                .singleElement()
                .asString()
                .contains("price", "gap");

        List<Sale> plans = sales(22, 2);
        assertSame(
                Spark.predictions(shuffled(sales), shuffled(plans), "units", () -> demand(() -> {}))
                        .collectAsList(),
                local.predictions(Table.of(sales), Table.of(plans), "units"));

        assertThatThrownBy(() -> Spark.summaries(shuffled(sales).drop("shop"), () -> demand(() -> {})))
                .hasMessageContaining("no column");
        assertThatThrownBy(() -> Spark.summaries(shuffled(sales), () -> local)).hasMessageContaining("cannot be sent");
    }

    /** Runs a job, and kills the executor that {@link #stickIfFirst} holds. */
    private static <T> T killingTheStuck(String marker, Supplier<T> job) throws Exception {
        int lostBefore = LOST_TASKS.get();
        var run = CompletableFuture.supplyAsync(job);
        while (!run.isDone() && (!Files.exists(Path.of(marker)) || Files.size(Path.of(marker)) == 0)) {
            Thread.sleep(20);
        }
        assertThat(run).isNotDone();
        long stuck = Long.parseLong(Files.readString(Path.of(marker)));
        ProcessHandle executor = ProcessHandle.current()
                .descendants()
                .filter(child -> child.pid() == stuck)
                .findAny()
                .orElseThrow();
        executor.destroyForcibly();

        T result = run.get();
        context.sc().listenerBus().waitUntilEmpty();
        assertThat(LOST_TASKS.get()).isGreaterThan(lostBefore);
        return result;
    }

    /** The first process to come here writes its id, and waits to be killed. */
    private static void stickIfFirst(Path marker) {
        try {
            Files.writeString(
                    Files.createFile(marker),
                    String.valueOf(ProcessHandle.current().pid()));
            Thread.sleep(Long.MAX_VALUE);
        } catch (FileAlreadyExistsException e) {
            return;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    @Test
    void aCancelledRunResumesOnOneMachine(@TempDir Path folder) {
        Abc engine = Abc.smc().draws(100).simulations(3_000).seed(5);
        Abc saving = engine.checkpoint(folder.resolve("run"));
        AtomicBoolean interrupted = new AtomicBoolean();
        Abc cancelled = saving.progress(progress -> {
            if (progress.done() > 1_000 && !interrupted.getAndSet(true)) {
                Thread.currentThread().interrupt();
            }
        });
        var thrown = catchThrowableOfType(
                CancelledRunException.class, () -> Spark.sample(context, SparkTest::counts, cancelled));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(thrown.posterior()).isPresent();
        assertThat(saving.sample(counts()).particles())
                .isDeepEqualTo(engine.sample(counts()).particles());
    }

    @Test
    void anInterruptBeforeOrBetweenJobsCancelsToo() {
        Abc engine = Abc.rejection().simulations(2_000).seed(1);
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> Spark.sample(context, SparkTest::counts, engine))
                .isInstanceOf(CancelledRunException.class);
        assertThat(Thread.interrupted()).isTrue();

        Abc interrupting = engine.progress(progress -> Thread.currentThread().interrupt());
        assertThatThrownBy(() -> Spark.sample(context, SparkTest::counts, interrupting))
                .isInstanceOf(CancelledRunException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    private static final class Unsendable extends RuntimeException {
        private final Object luggage = new Object();

        Unsendable() {
            super("too fast");
        }
    }

    @Test
    void aSimulatorThatThrowsIsReportedAsItIsLocally() {
        Spark.ModelFactory models = () -> counts(rate -> {
            if (rate > 12) {
                throw new Unsendable();
            }
            return rate;
        });
        Abc engine = Abc.rejection().seed(6);
        var local = catchThrowableOfType(SimulationException.class, () -> engine.sample(models.build()));
        var remote = catchThrowableOfType(SimulationException.class, () -> Spark.sample(context, models, engine));
        assertThat(remote.seed()).isEqualTo(local.seed());
        assertThat(remote).hasMessageContaining("too fast");
    }

    @Test
    void aFactoryMustTravelAndBuildTheSameModelEverywhere() {
        Model held = counts();
        assertThatThrownBy(() -> Spark.sample(context, () -> held, Abc.smc())).hasMessageContaining("cannot be sent");
        long driver = ProcessHandle.current().pid();
        assertThatThrownBy(() -> Spark.sample(
                        context, () -> ProcessHandle.current().pid() == driver ? counts() : schools(), Abc.smc()))
                .hasMessageContaining("another model on an executor");
        Spark.ModelFactory onlyHere = () -> {
            if (ProcessHandle.current().pid() != driver) {
                throw new IllegalStateException("no data here");
            }
            return counts();
        };
        assertThatThrownBy(() -> Spark.sample(context, onlyHere, Abc.smc()))
                .hasMessageContaining("no data here")
                .hasMessageContaining("Spark gave up");
    }
}
