package io.credence.model;

/** How far simulated summaries lie from the observed ones. */
@FunctionalInterface
public interface Distance {
    /** The distance, from 0. */
    double between(double[] simulated, double[] observed);
}
