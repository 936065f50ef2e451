package io.credence.model;

/** Reduces a data set to a few numbers that ABC compares. It may be called from several threads at once. */
@FunctionalInterface
public interface Summary {
    /** The summary's values: as many for simulated data as for the observed. A matrix arrives row by row. */
    double[] of(double[] data);

    /** Puts the values in {@code out}, which has their length. Override this to allocate nothing. */
    default void write(double[] data, double[] out) {
        Summaries.copy(of(data), out);
    }

    /** Whether {@link #write} may change the data, as sorting does. If so, ABC hands it a copy. */
    default boolean changesData() {
        return true;
    }
}
