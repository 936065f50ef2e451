package io.credence.internal.abc.simulation;

import io.credence.internal.numeric.kernel.Reductions;
import io.credence.model.Summary;
import java.util.Arrays;
import java.util.function.Consumer;

/** One thread's arrays for reducing data sets to their summaries. */
public final class Summariser {
    private final Summary[][] summaries;
    private final double[][][] parts;
    private final double[][] copies;
    private final double[] values;
    private final double[] whole;
    private final Consumer<double[]> reduction;

    public Summariser(Comparison comparison) {
        this.summaries = comparison.sets().stream()
                .map(set -> comparison.summaries(set).toArray(new Summary[0]))
                .toArray(Summary[][]::new);
        this.parts = comparison.newParts();
        this.copies = comparison.newData();
        this.values = new double[comparison.observed().length];
        this.whole = new double
                [comparison.isReduced()
                        ? Arrays.stream(copies).mapToInt(set -> set.length).sum()
                        : 0];
        this.reduction = comparison.reduction().bind(whole);
    }

    /** Fills {@link #values}. False for a failed run: one with NaN in its data, or a summary that is not finite. */
    public boolean summarise(double[][] data) {
        int filled = 0;
        for (int set = 0; set < data.length; set++) {
            if (Reductions.hasNaN(data[set])) {
                return false;
            }
            for (int k = 0; k < summaries[set].length; k++) {
                Summary summary = summaries[set][k];
                summary.write(summary.changesData() ? copy(data[set], copies[set]) : data[set], parts[set][k]);
                for (double value : parts[set][k]) {
                    values[filled++] = value;
                }
            }
        }
        if (whole.length > 0) {
            Elements.gather(data, whole);
            reduction.accept(values);
        }
        for (double value : values) {
            if (!Double.isFinite(value)) {
                return false;
            }
        }
        return true;
    }

    public double[] values() {
        return values;
    }

    public static double[] copy(double[] from, double[] to) {
        System.arraycopy(from, 0, to, 0, to.length);
        return to;
    }
}
