package io.credence.internal.sampler.nuts;

/** How small NUTS keeps its steps. Divergences call for more care, and care is never taken back. */
enum Care {
    USUAL(0.8, false),
    /** In few dimensions the usual step is near the limit of stability, which varying curvature then crosses. */
    FOR_ROUGHNESS(0.88, false),
    CAUTIOUS(0.9, false),
    /** Not from the start: a chain then lingers in necks that hold next to no mass, where nothing diverged anyway. */
    IN_PARTS(0.9, true),
    UTMOST(0.98, true);

    /** The mean acceptance that the step size seeks. */
    final double acceptance;

    /** Whether {@link Leapfrog} may split a step. */
    final boolean splitsSteps;

    Care(double acceptance, boolean splitsSteps) {
        this.acceptance = acceptance;
        this.splitsSteps = splitsSteps;
    }

    /** The step that this takes, as a share of another's. Rejections fall about as the square of the step. */
    double stepRelativeTo(Care other) {
        return Math.sqrt((1 - acceptance) / (1 - other.acceptance));
    }
}
