package io.credence.spark;

import io.credence.internal.run.Cluster;
import io.credence.posterior.CancelledRunException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import scala.Function1;
import scala.collection.Iterator;
import scala.concurrent.ExecutionContext;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/** Runs each list of jobs as one Spark job. Jobs are pure, so Spark may repeat those of a lost executor. */
record SparkCluster(JavaSparkContext context, Broadcast<Site> site) implements Cluster, AutoCloseable {
    private interface Blocking<T> {
        T get() throws InterruptedException;
    }

    private interface Action {
        void run() throws InterruptedException;
    }

    private record Batch(List<byte[]> jobs) implements Serializable {}

    private record Work(Broadcast<Site> site) implements Function1<Iterator<Batch>, Site.Reply>, Serializable {
        @Override
        public Site.Reply apply(Iterator<Batch> partition) {
            return site.value().answer(partition.next().jobs);
        }
    }

    /** Enough for slow simulations to even out, and few enough that scheduling them costs little. */
    private static final int BATCHES_PER_CORE = 4;

    private static final int FEWEST_BATCHES = 16;
    private static final String INTERRUPT_ON_CANCEL = "spark.job.interruptOnCancel";

    static SparkCluster open(JavaSparkContext context, Site site) {
        return new SparkCluster(context, cancellable(() -> context.broadcast(site)));
    }

    @Override
    public void run(List<byte[]> jobs, ObjIntConsumer<byte[]> answered) {
        if (jobs.isEmpty()) {
            return;
        }
        int count = Math.min(jobs.size(), Math.max(FEWEST_BATCHES, BATCHES_PER_CORE * context.defaultParallelism()));
        int[] starts = IntStream.rangeClosed(0, count)
                .map(b -> b * jobs.size() / count)
                .toArray();
        List<Batch> batches = IntStream.range(0, count)
                .mapToObj(b -> new Batch(List.copyOf(jobs.subList(starts[b], starts[b + 1]))))
                .toList();
        BlockingQueue<Supplier<Map.Entry<Integer, Site.Reply>>> arrivals = new LinkedBlockingQueue<>();
        SimpleFutureAction<?> action = cancellable(() -> submit(batches, arrivals));
        try {
            Site.Reply[] replies = new Site.Reply[count];
            for (int settled = 0; settled < count; ) {
                Map.Entry<Integer, Site.Reply> arrival =
                        cancellable(arrivals::take).get();
                replies[arrival.getKey()] = arrival.getValue();
                int index = starts[arrival.getKey()];
                for (byte[] answer : arrival.getValue().answers()) {
                    answered.accept(answer, index++);
                }
                for (; settled < count && replies[settled] != null; settled++) {
                    RuntimeException failure = replies[settled].failure();
                    if (failure != null) {
                        throw failure;
                    }
                }
            }
        } finally {
            if (!action.isCompleted()) {
                tidy(action::cancel);
            }
        }
    }

    @Override
    public void close() {
        if (!context.sc().isStopped()) {
            tidy(site::destroy);
        }
    }

    /** Any call into Spark can throw InterruptedException, which Scala does not declare. */
    private static <T> T cancellable(Blocking<T> call) {
        try {
            return call.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledRunException(null);
        }
    }

    /** Tidies up even on an interrupted thread, whose flag is kept. */
    private static void tidy(Action action) {
        boolean interrupted = Thread.interrupted();
        try {
            action.run();
        } catch (InterruptedException e) {
            interrupted = true;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Only the Scala API hands over each partition's result as it comes, which checkpoints and progress need. */
    private SimpleFutureAction<?> submit(
            List<Batch> batches, BlockingQueue<Supplier<Map.Entry<Integer, Site.Reply>>> arrivals) {
        List<Object> partitions =
                IntStream.range(0, batches.size()).<Object>mapToObj(b -> b).toList();
        String before = context.getLocalProperty(INTERRUPT_ON_CANCEL);
        context.setLocalProperty(INTERRUPT_ON_CANCEL, "true");
        try {
            SimpleFutureAction<BoxedUnit> action = context.sc()
                    .submitJob(
                            context.parallelize(batches, batches.size()).rdd(),
                            new Work(site),
                            CollectionConverters.asScala(partitions).toSeq(),
                            (batch, reply) -> {
                                arrivals.add(() -> Map.entry((Integer) batch, reply));
                                return BoxedUnit.UNIT;
                            },
                            () -> BoxedUnit.UNIT);
            action.failed()
                    .foreach(
                            cause -> arrivals.add(() -> {
                                throw new IllegalStateException("Spark gave up the run: " + cause.getMessage(), cause);
                            }),
                            ExecutionContext.fromExecutor(Runnable::run));
            return action;
        } finally {
            context.setLocalProperty(INTERRUPT_ON_CANCEL, before);
        }
    }
}
