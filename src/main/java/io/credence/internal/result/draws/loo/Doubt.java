package io.credence.internal.result.draws.loo;

/** Why the estimate for a row cannot be trusted. */
public enum Doubt {
    INFLUENTIAL("Each sways the fit strongly. Check them, try heavier tails, or refit without them."),
    FLEXIBLE("The rows share a vector with nearly a value for each, so the fit follows every row closely, and no value"
            + " is one row's own to integrate out. Declare the values that the rows read, as with randomWalk in place"
            + " of a cumulativeSum of steps, or refit without each row."),
    BEYOND_THE_DRAWS("Each sways the fit so strongly that, without it, much of the posterior lies where there are no"
            + " draws. Check them, try heavier tails, or refit without them."),
    BOUNDING("Each alone rules out values of a parameter, as by setting its bound, so no draw shows the fit without"
            + " it. Refit without them."),
    NOT_INTEGRATED("Each has latent values of its own that could not be integrated out: they are too many, tied to too"
            + " many others, or have an improper prior. Use a family that sums them out, or refit without each row."),
    INCOMPLETE("Each has latent values of its own that could not be integrated out, which takes a density for every"
            + " statement and the draws of every parameter. Run without keep(...)."),
    UNFORESEEN("Each is a new row that is likely under only a handful of the draws. Check them, try heavier tails,"
            + " or draw more."),
    OF_THE_PRIOR("The draws are from the prior. Fit the model first."),
    UNVERIFIED("The file holds only some parameters and no fingerprint, so it may be a fit to other data. Fit again.");

    private final String explanation;

    Doubt(String explanation) {
        this.explanation = explanation;
    }

    /** Whether the row's own Pareto k shows it. */
    public boolean showsInParetoK() {
        return this == INFLUENTIAL || this == FLEXIBLE;
    }

    /** Sentences that follow a list of such rows. */
    public String explanation() {
        return explanation;
    }
}
