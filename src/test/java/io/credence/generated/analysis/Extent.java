package io.credence.generated.analysis;

/**
 * The centre c and spread s of the manual, which scale the default priors.
 *
 * @param saturates whether the link is a log or a logit
 */
record Extent(double centre, double spread, boolean saturates) {
    double reach() {
        return 2.5 * spread;
    }
}
