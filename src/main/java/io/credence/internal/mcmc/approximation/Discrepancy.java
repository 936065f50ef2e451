package io.credence.internal.mcmc.approximation;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/**
 * By how much a mean or an sd of the draws seems to be off, in units of the sd.
 *
 * @param error the standard error of that estimate
 */
record Discrepancy(String what, double estimate, double error, double errorsOfRoom) {
    /** The promise. */
    static final double LIMIT = 0.1;

    private static final double LEAST_ROOM = 3;

    /** One of so many. The more they are, the further the worst of them strays. */
    static Discrepancy among(int count, String what, double estimate, double error) {
        return new Discrepancy(
                what, Math.abs(estimate), error, Math.max(LEAST_ROOM, 1 + Math.sqrt(2 * Math.log(count))));
    }

    /** The root mean square of some, which strays the less the more of them share in it. */
    static Discrepancy overall(String what, List<Discrepancy> each) {
        double error = rootMeanSquare(each, Discrepancy::error);
        double sharing = each.size() * Math.pow(error * error / rootMeanSquare(each, one -> one.error * one.error), 2);
        return new Discrepancy(
                what, rootMeanSquare(each, Discrepancy::estimate), error, 1 + (LEAST_ROOM - 1) / Math.sqrt(sharing));
    }

    private static double rootMeanSquare(List<Discrepancy> each, ToDoubleFunction<Discrepancy> part) {
        return Math.sqrt(
                each.stream().mapToDouble(part).map(x -> x * x).average().orElse(0));
    }

    /** The most that it could be. What is not a number could be anything. */
    double bound() {
        double bound = estimate + errorsOfRoom * error;
        return Double.isNaN(bound) ? Double.POSITIVE_INFINITY : bound;
    }

    @Override
    public String toString() {
        return Double.isFinite(bound())
                ? String.format(Locale.ROOT, "The %s may be off by %.2f sd.", what, bound())
                : "The " + what + " could not be measured.";
    }
}
