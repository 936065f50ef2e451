package io.credence.model;

import java.util.Arrays;
import java.util.Locale;

/**
 * Common distances. The default is {@link #euclidean} for one summary value and {@link #scaled} for several. Those that
 * are fitted to a run's first simulations work only inside ABC.
 */
public final class Distances {
    private enum Fixed implements Distance {
        EUCLIDEAN,
        MANHATTAN,
        CHEBYSHEV,
        WASSERSTEIN;

        @Override
        public double between(double[] simulated, double[] observed) {
            if (simulated.length != observed.length) {
                throw new IllegalArgumentException("simulated has " + simulated.length + " values, but observed has "
                        + observed.length + ". Give both the same length.");
            }
            return switch (this) {
                case EUCLIDEAN ->
                    simulated.length == 1
                            ? Math.abs(simulated[0] - observed[0])
                            : Math.sqrt(squares(simulated, observed));
                case MANHATTAN -> total(simulated, observed);
                case CHEBYSHEV -> largest(simulated, observed);
                case WASSERSTEIN -> total(sorted(simulated), sorted(observed)) / observed.length;
            };
        }
    }

    private enum Fitted implements Distance {
        SCALED,
        MAHALANOBIS,
        LEARNT;

        @Override
        public double between(double[] simulated, double[] observed) {
            throw new UnsupportedOperationException("Distances." + name().toLowerCase(Locale.ROOT)
                    + "() is fitted to simulations, so it has no value by itself."
                    + " Pass it to the builder's distance(...).");
        }
    }

    private Distances() {}

    /** The square root of the summed squared differences. */
    public static Distance euclidean() {
        return Fixed.EUCLIDEAN;
    }

    /** The sum of the absolute differences. */
    public static Distance manhattan() {
        return Fixed.MANHATTAN;
    }

    /** The largest absolute difference. */
    public static Distance chebyshev() {
        return Fixed.CHEBYSHEV;
    }

    /** The 1-Wasserstein distance between two samples of numbers, whose order is ignored. For one data set. */
    public static Distance wasserstein() {
        return Fixed.WASSERSTEIN;
    }

    /** Euclidean, with each summary in units of its spread over simulations: 1.4826 median absolute deviations. */
    public static Distance scaled() {
        return Fitted.SCALED;
    }

    /** Euclidean, after removing the summaries' scales and correlations over simulations. */
    public static Distance mahalanobis() {
        return Fitted.MAHALANOBIS;
    }

    /**
     * Compares learnt summaries (Fearnhead and Prangle 2012): predictions of each parameter and of its square, by
     * regression on the declared summaries and their products. Summaries that say nothing of the parameters drop out.
     */
    public static Distance learnt() {
        return Fitted.LEARNT;
    }

    private static double squares(double[] a, double[] b) {
        double total = 0;
        for (int i = 0; i < a.length; i++) {
            total += (a[i] - b[i]) * (a[i] - b[i]);
        }
        return total;
    }

    private static double total(double[] a, double[] b) {
        double total = 0;
        for (int i = 0; i < a.length; i++) {
            total += Math.abs(a[i] - b[i]);
        }
        return total;
    }

    private static double largest(double[] a, double[] b) {
        double largest = 0;
        for (int i = 0; i < a.length; i++) {
            largest = Math.max(largest, Math.abs(a[i] - b[i]));
        }
        return largest;
    }

    private static double[] sorted(double[] values) {
        double[] copy = values.clone();
        Arrays.sort(copy);
        return copy;
    }
}
