package io.credence.spark;

import static io.credence.spark.Interrupts.cancellable;
import static io.credence.spark.Interrupts.tidy;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import scala.Function1;
import scala.collection.Iterator;
import scala.concurrent.ExecutionContext;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/** One Spark job, which brings the driver a slice of the one array in each of some partitions. Closing cancels it. */
final class SliceJob implements AutoCloseable {
    /** The slice is shorter than was asked for if it ends the array. */
    record Arrival(int partition, byte[] slice) {}

    private record Cut(int from, int length) implements Function1<Iterator<byte[]>, byte[]>, Serializable {
        @Override
        public byte[] apply(Iterator<byte[]> partition) {
            byte[] whole = partition.next();
            return Arrays.copyOfRange(whole, from, from + Math.min(length, whole.length - from));
        }
    }

    private static final String INTERRUPT_ON_CANCEL = "spark.job.interruptOnCancel";

    private final BlockingQueue<Supplier<Arrival>> arrivals = new LinkedBlockingQueue<>();
    private final SimpleFutureAction<?> action;

    SliceJob(JavaRDD<byte[]> arrays, List<Integer> partitions, int from, int length) {
        action = cancellable(() -> submit(arrays, partitions, new Cut(from, length)));
    }

    /** Waits for whichever partition is ready next. */
    Arrival next() {
        return cancellable(arrivals::take).get();
    }

    @Override
    public void close() {
        if (!action.isCompleted()) {
            tidy(action::cancel);
        }
    }

    /** Only the Scala API hands over each partition's result as it comes, which checkpoints and progress need. */
    private SimpleFutureAction<?> submit(JavaRDD<byte[]> arrays, List<Integer> partitions, Cut cut) {
        SparkContext context = arrays.context();
        String before = context.getLocalProperty(INTERRUPT_ON_CANCEL);
        context.setLocalProperty(INTERRUPT_ON_CANCEL, "true");
        try {
            SimpleFutureAction<BoxedUnit> submitted = context.submitJob(
                    arrays.rdd(),
                    cut,
                    CollectionConverters.asScala(List.<Object>copyOf(partitions))
                            .toSeq(),
                    (index, slice) -> {
                        arrivals.add(() -> new Arrival(partitions.get((Integer) index), slice));
                        return BoxedUnit.UNIT;
                    },
                    () -> BoxedUnit.UNIT);
            submitted
                    .failed()
                    .foreach(
                            cause -> arrivals.add(() -> {
                                throw new IllegalStateException("Spark gave up the run: " + cause.getMessage(), cause);
                            }),
                            ExecutionContext.fromExecutor(Runnable::run));
            return submitted;
        } finally {
            context.setLocalProperty(INTERRUPT_ON_CANCEL, before);
        }
    }
}
