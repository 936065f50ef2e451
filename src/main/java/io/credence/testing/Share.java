package io.credence.testing;

import io.credence.internal.numeric.kernel.Normals;
import io.credence.posterior.Marginal;
import java.util.function.DoublePredicate;

/** How often an event occurred in some draws, and how many independent trials they are worth. */
record Share(double value, double trials) {
    static Share of(Marginal marginal, DoublePredicate event, FalseAlarms alarms) {
        Marginal indicator = marginal.map(x -> event.test(x) ? 1 : 0);
        double effective = indicator.sd() > 0 ? Math.pow(indicator.sd() / indicator.mcse(), 2) : marginal.essTail();
        return new Share(indicator.mean(), alarms.trials(effective));
    }

    boolean isAbove(double p, FalseAlarms alarms) {
        return alarms.rejects(FalseAlarms.atLeast(value * trials, trials, p));
    }

    boolean isBelow(double p, FalseAlarms alarms) {
        return alarms.rejects(FalseAlarms.atMost(value * trials, trials, p));
    }

    boolean differsFrom(double p, FalseAlarms alarms) {
        return isAbove(p, alarms) || isBelow(p, alarms);
    }

    /** The two-sample test on the arcsine scale, where the variance does not depend on the probability. */
    boolean differsFrom(Share other, FalseAlarms alarms) {
        double gap = 2 * Math.abs(Math.asin(Math.sqrt(value)) - Math.asin(Math.sqrt(other.value)));
        double halfATrial = 0.5 / Math.min(trials, other.trials);
        return Math.abs(value - other.value) > halfATrial
                && alarms.rejects(Normals.cdf(-gap / Math.sqrt(1 / trials + 1 / other.trials)));
    }

    /** Whether so many trials would notice if an event of this probability never happened, or always did. */
    boolean canTest(double p, FalseAlarms alarms) {
        return p == 0 || p == 1 || alarms.rejects(Math.pow(Math.max(p, 1 - p), trials));
    }
}
