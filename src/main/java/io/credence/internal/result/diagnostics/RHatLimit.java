package io.credence.internal.result.diagnostics;

import io.credence.internal.numeric.kernel.Normals;

/**
 * The largest R-hat that chance explains.
 *
 * <p>For h halves of sound chains, R-hat² − 1 is about (h / ESS)·χ²/(h − 1), with h − 1 degrees of freedom. The limit
 * takes the χ² that the worst of all quantities exceeds once in 10,000 runs. It is never below the customary 1.01, and
 * never above 1.05, because chains that disagree lower the ESS and would so excuse themselves.
 */
final class RHatLimit {
    private static final double FALSE_ALARM_RATE = 1e-4;
    private static final double FLOOR = 1.01;
    private static final double CEILING = 1.05;

    private final double normalBound;

    RHatLimit(int quantities) {
        int tests = 2 * Math.max(1, quantities); // Plain and folded.
        normalBound = -Normals.quantile(FALSE_ALARM_RATE / tests);
    }

    double at(int chains, double ess) {
        double halves = 2.0 * chains;
        double variance = 2 / (9 * (halves - 1));
        double root = 1 - variance + normalBound * Math.sqrt(variance); // Wilson and Hilferty's cube root of χ².
        double byChance = Math.sqrt(1 + halves / ess * root * root * root);
        // One chain of many in a mode of its own adds more than 4 / chains to R-hat².
        double ceiling = Math.min(CEILING, Math.sqrt(1 + 4.0 / chains));
        return Math.min(ceiling, Math.max(FLOOR, byChance));
    }
}
