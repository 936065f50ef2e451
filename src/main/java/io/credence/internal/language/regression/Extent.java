package io.credence.internal.language.regression;

/**
 * What is known of a linear predictor before the fit, which its default priors are scaled by.
 *
 * @param centre a likely mean
 * @param spread how much it might vary between rows
 * @param saturates whether the data may fit no worse as it goes to infinity, as when a category has no events
 */
public record Extent(double centre, double spread, boolean saturates) {
    /** For logits, and for the logs of ratios. */
    public static final Extent UNIT = new Extent(0, 1, true);

    /** Default priors reach this many spreads with one sd (Gelman, Jakulin, Pittau and Su 2008). */
    static final double REACH = 2.5;

    public static Extent of(double centre, double spread) {
        if (!Double.isFinite(centre) || !(spread > 0 && Double.isFinite(spread))) {
            throw new IllegalArgumentException("centre is " + centre + " and spread is " + spread
                    + ", but both must be finite, and the spread positive.");
        }
        return new Extent(centre, spread, false);
    }

    double reach() {
        return REACH * spread;
    }
}
