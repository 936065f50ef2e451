package io.credence.internal.mcmc.start;

import java.util.Arrays;

/** When a search for modes has tried enough places. */
record Effort(int fewest, int most) {
    /** Chains weigh no more modes than this. */
    static final int MOST_MODES = 64;

    /** If k modes draw equally many tries, 12·k tries miss one of them in about one search of 10,000. */
    private static final int TRIES_FOR_EACH_MODE = 12;

    /** A mode that was reached fewer times than this suggests others that were not reached at all. */
    private static final int ARRIVALS = 3;

    /** The arithmetic that a search may spend beyond its fewest tries: about a second's worth. */
    private static final double WORK = 2e9;

    static Effort of(int fewest, int most, double workOfOneTry) {
        return new Effort(fewest, (int) Math.max(fewest, Math.min(most, WORK / workOfOneTry)));
    }

    /** {@code arrivals} counts the tries that ended in each mode that holds mass. */
    boolean wantsMore(int tries, int[] arrivals) {
        boolean mayHaveMissed = (arrivals.length > 1 && tries < TRIES_FOR_EACH_MODE * arrivals.length)
                || Arrays.stream(arrivals).anyMatch(count -> count < Math.min(ARRIVALS, fewest / 4));
        return tries < fewest || (tries < most && mayHaveMissed);
    }

    /** Whether so many tries are likely to have found all the modes, given that they found so many. */
    boolean suffices(int tries, int modes) {
        return modes <= 2 || (modes <= MOST_MODES && tries >= TRIES_FOR_EACH_MODE * modes);
    }
}
