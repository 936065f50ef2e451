package io.credence.internal.abc.encoding;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The values that one summary can take, as far as simulations show. A learnt density is smooth, and would give some to
 * the values beside these. Plain data.
 *
 * @param lowest infinite unless simulations pile up there, and likewise {@code highest}
 */
record Attainable(boolean isWhole, double lowest, double highest) {
    /** An end is a bound if a tail that went on as it came would have put this many simulations beyond it. */
    private static final double FEWEST_MISSING = 15;

    /** A summary that never varied may be a rare event, so nothing is concluded of it. */
    static Attainable of(double[] values) {
        Tally tally = Tally.of(values);
        int last = tally.size() - 1;
        return new Attainable(
                last > 0 && Arrays.stream(values).allMatch(Attainable::isWhole),
                last > 0 && isBound(tally.count(0), tally.count(1)) ? tally.value(0) : Double.NEGATIVE_INFINITY,
                last > 0 && isBound(tally.count(last), tally.count(last - 1))
                        ? tally.value(last)
                        : Double.POSITIVE_INFINITY);
    }

    private static boolean isBound(double atEnd, double beside) {
        return atEnd * Math.min(1, atEnd / beside) >= FEWEST_MISSING;
    }

    private static boolean isWhole(double value) {
        return value == Math.rint(value);
    }

    /** Why the value cannot be simulated; null if it can. */
    @Nullable
    String objection(double value) {
        if (isWhole && !isWhole(value) && Warps.differ(value, Math.rint(value))) {
            return "every simulation gave a whole number";
        }
        double nearest = Math.max(lowest, Math.min(highest, value));
        return Warps.differ(value, nearest) ? "simulations pile up at " + nearest + " and none goes beyond" : null;
    }
}
