package io.credence.model;

/** Reduces a data set to a few numbers that ABC compares. */
public interface Summary {
    /** The summary's values. */
    double[] of(double[] data);
}
