package io.credence.internal.abc.simulation;

import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.linear.Rows;
import io.credence.model.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One thread's arrays for reducing data sets to their summaries. */
public final class Summariser {
    /** A summary of the data from an offset on, which reads a copy unless it leaves all of them as they are. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Step(Summary summary, int from, double[] in, double[] out) {}

    private final double[] data;
    private final Step[] steps;
    private final double[] values;
    private final Consumer<double[]> reduction;

    /** {@code data} is the live array of all data sets in turn. */
    public Summariser(Comparison comparison, double[] data) {
        List<Step> all = new ArrayList<>();
        int from = 0;
        for (int k = 0; k < comparison.sets().size(); k++) {
            DataSet set = comparison.sets().get(k);
            List<Summary> summaries = comparison.summaries(set);
            double[] copy = new double[summaries.isEmpty() ? 0 : set.size()];
            for (int j = 0; j < summaries.size(); j++) {
                boolean inPlace = set.size() == data.length && !summaries.get(j).changesData();
                all.add(new Step(summaries.get(j), from, inPlace ? data : copy, new double[comparison.width(k, j)]));
            }
            from += set.size();
        }
        this.data = data;
        this.steps = all.toArray(new Step[0]);
        this.values = new double[comparison.observed().length];
        this.reduction = comparison.reduction().bind(data);
    }

    /** Fills {@link #values}. False for a failed run: one with NaN in its data, or a summary that is not finite. */
    public boolean summarise() {
        if (Reductions.hasNaN(data)) {
            return false;
        }
        int filled = 0;
        for (Step step : steps) {
            if (step.in != data) {
                System.arraycopy(data, step.from, step.in, 0, step.in.length);
            }
            step.summary.write(step.in, step.out);
            for (double value : step.out) {
                values[filled++] = value;
            }
        }
        reduction.accept(values);
        return Rows.isFinite(values);
    }

    public double[] values() {
        return values;
    }

    public static double[] copy(double[] from, double[] to) {
        System.arraycopy(from, 0, to, 0, to.length);
        return to;
    }
}
