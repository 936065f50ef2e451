package io.credence.generated.wild;

import io.credence.expr.Real;
import io.credence.posterior.Marginal;
import java.util.Arrays;

/** The values of a coordinate above {@code from} and up to {@code to}, with their exact posterior probability. */
record Region(String name, Real coordinate, double from, double to, double probability, boolean isMode) {
    /** What a run that never varies is taken to be worth. */
    private static final double DEFAULT_DRAWS = 1000;

    boolean holds(double value) {
        return (value > from || from == Double.NEGATIVE_INFINITY) && value <= to;
    }

    double share(Marginal draws) {
        return Arrays.stream(draws.draws())
                .map(value -> holds(value) ? 1 : 0)
                .average()
                .orElseThrow();
    }

    /**
     * How many standard errors the draws' share is too large by. It is the root of a binomial's deviance, which unlike
     * a difference stays normal for a rare region, and for one that was never visited.
     */
    double errors(Marginal draws) {
        double found = share(draws);
        double gap = Math.signum(found - probability) * Math.min(Math.abs(found - probability), Exact.ERROR);
        double p = probability + gap;
        Marginal inside = draws.map(value -> holds(value) ? 1 : 0);
        double effective = inside.ess() > 0 ? Math.min(inside.ess(), effective(draws)) : effective(draws);
        double deviance = 2 * effective * (part(found, p) + part(1 - found, 1 - p));
        return Math.signum(gap) * Math.sqrt(Math.max(0, deviance));
    }

    static double effective(Marginal draws) {
        double least = Math.min(draws.ess(), draws.essTail());
        return least > 0 ? least : DEFAULT_DRAWS;
    }

    private static double part(double found, double expected) {
        return found == 0 ? 0 : found * Math.log(found / expected);
    }

    @Override
    public String toString() {
        String above = from == Double.NEGATIVE_INFINITY ? "" : (float) from + " < ";
        String upTo = to == Double.POSITIVE_INFINITY ? "" : " <= " + (float) to;
        return "P(" + above + name + upTo + ")";
    }
}
