package io.credence.generated.wild;

import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** A density, not normalised, over one unknown's coordinate. */
interface Margin {
    double logIntegral();

    double cdf(double u);

    /** A point between each mode and the next. */
    List<Double> valleys();

    /** Where any CDF reaches p, by bisection on a scale that serves sizes from 1e-12 to 1e12. */
    static double quantile(DoubleUnaryOperator cdf, double p) {
        double low = -40;
        double high = 40;
        for (int i = 0; i < 60; i++) {
            double middle = 0.5 * (low + high);
            if (cdf.applyAsDouble(1e-5 * Math.sinh(middle)) < p) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return 1e-5 * Math.sinh(high);
    }
}
