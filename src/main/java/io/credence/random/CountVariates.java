package io.credence.random;

import io.credence.internal.kernel.Logs;
import io.credence.internal.kernel.SaddlePoint;

/**
 * Poisson and binomial variates: inversion for small means, and otherwise Hörmann's (1993) transformed rejection, PTRS
 * and BTRS, whose constants and letters these are. The exact test uses masses that do not cancel for huge counts.
 */
final class CountVariates {
    private static final double SMALL_MEAN = 10;

    private CountVariates() {}

    static long poisson(Rng rng, double rate) {
        if (rate < SMALL_MEAN) {
            return invert(rng, Math.exp(-rate), rate, 0);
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
            if (Math.log(v * hat) <= SaddlePoint.logPoisson(k, rate)) {
                return (long) k;
            }
        }
    }

    /** For p ≤ 1/2. */
    static long binomial(Rng rng, long trials, double p) {
        double n = (double) trials;
        double mean = n * p;
        if (mean < SMALL_MEAN) {
            double odds = p / (1 - p);
            return invert(rng, Math.exp(n * Logs.log1p(-p)), (n + 1) * odds, odds);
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
            if (Math.log(v * hat) <= SaddlePoint.logBinomial(k, n, p) - SaddlePoint.logBinomial(mode, n, p)) {
                return (long) k;
            }
        }
    }

    /** Walks up from 0 through masses with P(k) / P(k − 1) = scale / k − offset. */
    private static long invert(Rng rng, double massAtZero, double scale, double offset) {
        while (true) {
            double u = rng.nextDouble();
            double mass = massAtZero;
            for (int k = 0; mass > 0x1p-60; k++) {
                if (u < mass) {
                    return k;
                }
                u -= mass;
                mass *= scale / (k + 1) - offset;
            }
            // Rounding left the masses a hair short of u, so draw again.
        }
    }
}
