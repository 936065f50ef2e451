package io.credence.model;

/** How far simulated summaries lie from the observed ones. It may be called from several threads at once. */
@FunctionalInterface
public interface Distance {
    /** The distance, from 0. NaN marks the run as failed. ABC passes copies, so the arguments may be changed. */
    double between(double[] simulated, double[] observed);
}
