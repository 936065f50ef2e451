package io.credence.internal.abc.simulation;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Vec;
import io.credence.model.Summary;
import java.util.List;

/** Observed data, and the summaries that the user gave for them. */
public record DataSet(String name, Vec observed, List<Summary> summaries) {
    public DataSet {
        summaries = List.copyOf(summaries);
    }

    public int size() {
        return observed.length();
    }

    /** The values of some summaries for the observed data. */
    double[][] summarised(List<Summary> used) {
        double[][] values = new double[used.size()][];
        for (int k = 0; k < values.length; k++) {
            values[k] = used.get(k).of(nodeOf(observed).values().clone()).clone();
            for (double value : values[k]) {
                if (!Double.isFinite(value)) {
                    throw new IllegalArgumentException("Summary " + k + " of " + name + " is " + value
                            + " for the observed data, so no simulation can be near it. Check the data and that"
                            + " summary.");
                }
            }
        }
        return values;
    }
}
