package io.credence.internal.step.nuts;

/** A position with its log density and gradient. Mutable, so that sampling allocates nothing. */
final class Point {
    final double[] position;
    final double[] gradient;
    double logDensity;

    Point(int dimension) {
        position = new double[dimension];
        gradient = new double[dimension];
    }

    void copy(Point other) {
        System.arraycopy(other.position, 0, position, 0, position.length);
        System.arraycopy(other.gradient, 0, gradient, 0, gradient.length);
        logDensity = other.logDensity;
    }
}
