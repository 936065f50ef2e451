package io.credence.internal.language.regression;

import io.credence.expr.Vec;

/**
 * An addend of a linear predictor that brings its own parameters. Those with a structure are listed in {@link
 * Structures}.
 */
@FunctionalInterface
interface PredictorTerm {
    /** Declares its priors, and gives its value in each row. */
    Vec declare(Site site);
}
