package io.credence.internal.abc.engine;

/**
 * What a run looks for: the first {@code draws} simulations within the threshold or, failing that, the nearest.
 *
 * @param threshold 0 where none was given, since no simulation can better an exact match
 * @param hasThreshold whether missing the threshold is a failure
 * @param hasBudget whether the user chose the budget, so that all of it may be spent
 */
public record Goal(int draws, double threshold, boolean hasThreshold, long budget, boolean hasBudget) {
    /** The nearest draws out of a budget. */
    public static Goal nearest(int draws, long budget) {
        return new Goal(draws, 0, false, budget, true);
    }

    /** Whether the run must find out for itself how near is near enough. */
    public boolean isOpen() {
        return !hasThreshold && !hasBudget;
    }

    Goal withBudget(long simulations) {
        return new Goal(draws, threshold, hasThreshold, simulations, hasBudget);
    }

    Goal withDraws(int count) {
        return new Goal(count, threshold, hasThreshold, budget, hasBudget);
    }
}
