package io.credence.internal.result.draws;

import java.util.BitSet;

/**
 * How draws were made, where the engine says.
 *
 * @param plan the updates of a sweep, one a line; empty if unknown
 * @param divergent the draws that follow a divergent trajectory, counted chain after chain. Never write to it.
 */
public record History(String plan, BitSet divergent) {
    public static final History UNKNOWN = new History("", new BitSet());

    private static final String APPROXIMATE = "Approximate: ";

    /** The same, with a first line that says how near to the posterior the draws are. */
    public History approximate(String promise) {
        return new History(APPROXIMATE + promise + "\n" + plan, divergent);
    }

    /** That line with its line break, or nothing. */
    public String caveat() {
        return plan.startsWith(APPROXIMATE) ? plan.substring(0, plan.indexOf('\n') + 1) : "";
    }

    /** Whether so few divergences among so many sweeps do no harm. */
    public static boolean areStray(long divergences, long sweeps) {
        return divergences <= 3 + sweeps / 1000;
    }
}
