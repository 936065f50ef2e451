package io.credence.internal.graph.compile;

import io.credence.internal.graph.Node;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.parallel.SharedWork;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/**
 * Runs a loop's tiles in stripes, which spare threads may take. Each stripe sums from zero, and the stripes' sums are
 * added in order, so no bit of the result depends on who made them.
 */
final class Stripes implements Runnable {
    /** One thread's code for a stripe, and the sums that it adds to. */
    record Lane(IntConsumer stripe, double[][] sums) {
        void run(int index) {
            clear(sums);
            stripe.accept(index);
        }
    }

    private static final int MOST = 32;

    /** A stripe does this much work for each sum that it must clear and add, so one thread hardly pays for the cuts. */
    private static final int WORK_PER_SUM = 32;

    private final double[][] totals;
    private final Lane own;
    private final SharedWork shared;

    /** Each stripe's sums. They are made when threads first help. */
    private final double[][][] kept;

    Stripes(int count, double[][] totals, Supplier<Lane> lanes) {
        this.totals = totals;
        this.own = lanes.get();
        this.kept = new double[count][][];
        this.shared = new SharedWork(count, keeping(own), () -> keeping(lanes.get()));
    }

    /** It depends on the graph alone, and is a power of two, which the usual numbers of cores divide. */
    static int count(List<Node> body, List<Node> summed, int tiles, int leastWork) {
        double work = body.stream()
                .mapToDouble(node -> Math.max(node.op().work(node), node.size()))
                .sum();
        double sums = summed.stream().mapToDouble(Node::size).sum();
        double affordable = work / Math.max(leastWork, WORK_PER_SUM * sums);
        return Integer.highestOneBit((int) Math.max(1, Math.min(affordable, Math.min(MOST, tiles))));
    }

    static void clear(double[][] arrays) {
        for (double[] array : arrays) {
            Arrays.fill(array, 0);
        }
    }

    private static double[][] zerosLike(double[][] arrays) {
        return Arrays.stream(arrays).map(array -> new double[array.length]).toArray(double[][]::new);
    }

    private IntConsumer keeping(Lane lane) {
        return stripe -> {
            lane.run(stripe);
            if (kept[stripe] == null) {
                kept[stripe] = zerosLike(totals);
            }
            for (int k = 0; k < totals.length; k++) {
                System.arraycopy(lane.sums[k], 0, kept[stripe][k], 0, totals[k].length);
            }
        };
    }

    @Override
    public void run() {
        clear(totals);
        boolean helped = shared.runWithHelp();
        for (int stripe = 0; stripe < kept.length; stripe++) {
            if (!helped) {
                own.run(stripe);
            }
            double[][] sums = helped ? kept[stripe] : own.sums;
            for (int k = 0; k < totals.length; k++) {
                Blocks.addScaled(sums[k], 1, totals[k]);
            }
        }
    }
}
