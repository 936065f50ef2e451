package io.credence.random;

import io.credence.internal.numeric.kernel.Logs;
import io.credence.internal.numeric.kernel.SaddlePoint;

/**
 * Poisson and binomial variates: waiting times for small means, and otherwise Hörmann's (1993) transformed rejection,
 * PTRS and BTRS, in the papers' letters. The exact test uses masses that do not cancel for huge counts.
 */
final class CountVariates {
    private static final double SMALL_MEAN = 10;
    /** This many factors below 2⁵⁰ cannot overflow. */
    private static final double FEW_STEPS = 20;

    private CountVariates() {}

    static long poisson(Rng rng, double rate) {
        if (rate < SMALL_MEAN) {
            return arrivals(rng, rate);
        }
        if (rate >= 0x1p64) {
            return Long.MAX_VALUE;
        }
        double b = 0.931 + 2.53 * Math.sqrt(rate);
        double a = -0.059 + 0.02483 * b;
        double squeeze = 0.9277 - 3.6224 / (b - 2);
        while (true) {
            double u = rng.nextOpenDouble() - 0.5;
            double v = rng.nextOpenDouble();
            double us = 0.5 - Math.abs(u);
            double k = Math.floor((2 * a / us + b) * u + rate + 0.43);
            if (us >= 0.07 && v <= squeeze) {
                return (long) k;
            }
            if (k < 0 || (us < 0.013 && v > us)) {
                continue;
            }
            double hat = (1.1239 + 1.1328 / (b - 3.4)) / (a / (us * us) + b);
            if (isUnderPoisson(v * hat, k, rate)) {
                return (long) k;
            }
        }
    }

    /** Near a large rate the normal density, with a bound on its error, settles nearly every case. */
    private static boolean isUnderPoisson(double height, double k, double rate) {
        double share = Math.abs(k - rate) / rate;
        if (share < 0.1) {
            double square = share * share * rate;
            double excess = Math.log(height * Math.sqrt(2 * Math.PI * rate)) + square / 2;
            if (Math.abs(excess) > share * (0.6 + 0.2 * square) + 0.1 / rate) {
                return excess < 0;
            }
        }
        return Math.log(height) <= SaddlePoint.logPoisson(k, rate);
    }

    /** For p ≤ 1/2. */
    static long binomial(Rng rng, long trials, double p) {
        double n = (double) trials;
        double mean = n * p;
        if (mean < SMALL_MEAN) {
            return deaths(rng, n, -Logs.log1p(-p));
        }
        double sd = Math.sqrt(mean * (1 - p));
        double b = 1.15 + 2.53 * sd;
        double a = -0.0873 + 0.0248 * b + 0.01 * p;
        double squeeze = 0.92 - 4.2 / b;
        while (true) {
            double u = rng.nextOpenDouble() - 0.5;
            double v = rng.nextOpenDouble();
            double us = 0.5 - Math.abs(u);
            double k = Math.floor((2 * a / us + b) * u + mean + 0.5);
            if (k < 0 || k > n) {
                continue;
            }
            if (us >= 0.07 && v <= squeeze) {
                return (long) k;
            }
            double hat = (2.83 + 5.1 / b) * sd / (a / (us * us) + b);
            double mode = Math.floor((n + 1) * p);
            if (v * hat <= massRatio(k, mode, n, p)) {
                return (long) k;
            }
        }
    }

    /** The binomial's mass at k over that at the mode. Nearby, a few ratios of neighbours cost less than logarithms. */
    private static double massRatio(double k, double mode, double n, double p) {
        if (Math.abs(k - mode) > FEW_STEPS || n > 0x1p50) {
            return Math.exp(SaddlePoint.logBinomial(k, n, p) - SaddlePoint.logBinomial(mode, n, p));
        }
        double higher = 1;
        double lower = 1;
        for (double j = Math.min(k, mode); j < Math.max(k, mode); j++) {
            higher *= (n - j) * p;
            lower *= (j + 1) * (1 - p);
        }
        return k > mode ? higher / lower : lower / higher;
    }

    /** The events of a unit Poisson process before a time. */
    private static long arrivals(Rng rng, double time) {
        long count = 0;
        for (double clock = rng.nextExponential(); clock < time; clock += rng.nextExponential()) {
            count++;
        }
        return count;
    }

    /** How many of n exponential lifetimes end before a time: Devroye's (1986) second waiting-time method. */
    private static long deaths(Rng rng, double n, double time) {
        double count = 0;
        for (double clock = rng.nextExponential() / n; clock < time; clock += rng.nextExponential() / (n - count)) {
            count++; // with nobody left the next wait is infinite
        }
        return (long) count;
    }
}
