package io.credence.spark;

import static io.credence.spark.Interrupts.cancellable;
import static io.credence.spark.Interrupts.tidy;

import io.credence.internal.run.Cluster;
import java.io.ByteArrayOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;

/**
 * Answers each list of jobs in batches, one to a partition. Jobs are pure, so Spark may repeat those of a lost
 * executor. Spark limits the size of a task and of a job's results, so large batches are broadcast, and large replies
 * wait on their executors to be fetched in slices.
 */
record SparkCluster(JavaSparkContext context, Broadcast<byte[]> site) implements Cluster, AutoCloseable {
    private interface Batch extends Serializable {
        byte[][] jobs();
    }

    /** Enough for slow simulations to even out, and few enough that scheduling them costs little. */
    private static final int BATCHES_PER_CORE = 4;

    private static final int FEWEST_BATCHES = 16;

    /** Half of the least that {@code spark.rpc.message.maxSize} can be. */
    private static final int MOST_BYTES_IN_TASK = 1 << 19;

    static SparkCluster open(JavaSparkContext context, Site site) {
        return new SparkCluster(context, cancellable(() -> context.broadcast(Bytes.of(site))));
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
        List<Interrupts.Action> releases = new ArrayList<>();
        try {
            List<byte[]> batches = IntStream.range(0, count)
                    .mapToObj(b -> Bytes.of(batchOf(jobs.subList(starts[b], starts[b + 1]), releases)))
                    .toList();
            JavaRDD<byte[]> replies = cancellable(() -> repliesTo(batches));
            releases.add(() -> replies.unpersist(false));
            collect(replies, starts, answered);
        } finally {
            releases.forEach(this::release);
        }
    }

    @Override
    public void close() {
        release(site::destroy);
    }

    private Batch batchOf(List<byte[]> jobs, List<Interrupts.Action> releases) {
        byte[][] all = jobs.toArray(byte[][]::new);
        if (Arrays.stream(all).mapToLong(job -> job.length).sum() <= MOST_BYTES_IN_TASK) {
            return () -> all;
        }
        Broadcast<byte[][]> broadcast = cancellable(() -> context.broadcast(all));
        releases.add(broadcast::destroy);
        return broadcast::value;
    }

    private JavaRDD<byte[]> repliesTo(List<byte[]> batches) {
        Broadcast<byte[]> shared = site; // So that the closure does not hold the context.
        return context.parallelize(batches, batches.size())
                .map(batch -> Bytes.of(Site.of(shared.value())
                        .answer(List.of(Bytes.read(batch, Batch.class).jobs()))))
                .persist(StorageLevel.MEMORY_AND_DISK());
    }

    private void collect(JavaRDD<byte[]> partitions, int[] starts, ObjIntConsumer<byte[]> answered) {
        Site.Reply[] replies = new Site.Reply[starts.length - 1];
        int share = Math.max(1, bytesInJob() / replies.length);
        List<Integer> all = IntStream.range(0, replies.length).boxed().toList();
        try (SliceJob job = new SliceJob(partitions, all, 0, share)) {
            for (int settled = 0; settled < replies.length; ) {
                SliceJob.Arrival head = job.next();
                byte[] bytes = head.slice().length < share ? head.slice() : withRest(partitions, head);
                Site.Reply reply = Bytes.read(bytes, Site.Reply.class);
                replies[head.partition()] = reply;
                int index = starts[head.partition()];
                for (byte[] answer : reply.answers()) {
                    answered.accept(answer, index++);
                }
                for (; settled < replies.length && replies[settled] != null; settled++) {
                    RuntimeException failure = replies[settled].failure();
                    if (failure != null) {
                        throw failure;
                    }
                }
            }
        }
    }

    private byte[] withRest(JavaRDD<byte[]> partitions, SliceJob.Arrival head) {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        whole.writeBytes(head.slice());
        int length = bytesInJob();
        byte[] slice;
        do {
            try (SliceJob job = new SliceJob(partitions, List.of(head.partition()), whole.size(), length)) {
                slice = job.next().slice();
            }
            whole.writeBytes(slice);
        } while (slice.length == length);
        return whole.toByteArray();
    }

    /** Half of Spark's limit, which also counts its own figures on each task, and the results of repeated ones. */
    private int bytesInJob() {
        long limit = context.getConf().getSizeAsBytes("spark.driver.maxResultSize", "1g");
        return (int) Math.min(Integer.MAX_VALUE, limit > 0 ? limit / 2 : Long.MAX_VALUE);
    }

    private void release(Interrupts.Action action) {
        if (!context.sc().isStopped()) {
            tidy(action);
        }
    }
}
