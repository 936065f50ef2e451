package io.credence.internal.sampler;

import io.credence.random.Rng;
import java.util.Arrays;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;

/** Hand-written densities whose moments are known. Chains on one thread can share one. */
public final class Targets {
    private Targets() {}

    /** A target from a function that returns the log density and adds to a zeroed gradient. */
    public static Target of(int dimension, ToDoubleBiFunction<double[], double[]> density) {
        return new Target() {
            private final double[] unusedGradient = new double[dimension];

            @Override
            public int dimension() {
                return dimension;
            }

            @Override
            public double logDensity(double[] position) {
                return logDensity(position, unusedGradient);
            }

            @Override
            public double logDensity(double[] position, double[] gradient) {
                Arrays.fill(gradient, 0);
                double value = density.applyAsDouble(position, gradient);
                return Double.isNaN(value) ? Double.NEGATIVE_INFINITY : value;
            }
        };
    }

    /** Standard deviations spread evenly on the log scale from 1/widest to widest. */
    public static double[] scales(int dimension, double widest) {
        return IntStream.range(0, dimension)
                .mapToDouble(i -> Math.pow(widest, 2.0 * i / (dimension - 1) - 1))
                .toArray();
    }

    /** A normal with one mean throughout, and correlation ρ between neighbours. */
    public static Target normal(double mean, double[] sds, double rho) {
        return of(sds.length, (x, g) -> {
            double sum = 0;
            double previous = 0;
            for (int i = 0; i < x.length; i++) {
                double z = (x[i] - mean) / sds[i];
                double residual = z - rho * previous;
                double slope = i == 0 ? residual : residual / (1 - rho * rho);
                sum -= residual * slope / 2;
                g[i] -= slope / sds[i];
                if (i > 0) {
                    g[i - 1] += rho * slope / sds[i - 1];
                }
                previous = z;
            }
            return sum;
        });
    }

    /** x ~ N(0, 10) and y ~ N(0.03·(x² − 100), 1), so y has mean 0 and variance 19. */
    public static Target banana() {
        return of(2, (x, g) -> {
            double residual = x[1] - 0.03 * (x[0] * x[0] - 100);
            g[0] = -x[0] / 100 + 0.06 * x[0] * residual;
            g[1] = -residual;
            return -x[0] * x[0] / 200 - residual * residual / 2;
        });
    }

    /** a, b ~ N(0, priorSd) and 1 ~ N(a + b, 0.01). */
    public static Target ridge(double priorSd) {
        double precision = 1 / (priorSd * priorSd);
        return of(2, (x, g) -> {
            double residual = 1 - x[0] - x[1];
            g[0] = 1e4 * residual - precision * x[0];
            g[1] = 1e4 * residual - precision * x[1];
            return -(1e4 * residual * residual + precision * (x[0] * x[0] + x[1] * x[1])) / 2;
        });
    }

    /** The standard Cauchy. */
    public static Target cauchy() {
        return of(1, (x, g) -> {
            g[0] = -2 * x[0] / (1 + x[0] * x[0]);
            return -Math.log1p(x[0] * x[0]);
        });
    }

    /** Gamma(shape, 1), untransformed, so that it is undefined below 0. */
    public static Target gamma(double shape) {
        return of(1, (x, g) -> {
            g[0] = (shape - 1) / x[0] - 1;
            return (shape - 1) * Math.log(x[0]) - x[0];
        });
    }

    /** v ~ N(0, sd) and nine x ~ N(0, exp(v/2)). */
    public static Target funnel(double sd) {
        return of(10, (x, g) -> {
            double precision = Math.exp(-x[0]);
            double squares = 0;
            for (int i = 1; i < 10; i++) {
                squares += x[i] * x[i];
                g[i] = -precision * x[i];
            }
            g[0] = -x[0] / (sd * sd) - 4.5 + precision * squares / 2;
            return -x[0] * x[0] / (2 * sd * sd) - 4.5 * x[0] - precision * squares / 2;
        });
    }

    /** x ~ N(priorMean, 3) and 16 ~ N(x², 0.5). */
    public static Target twoModes(double priorMean) {
        return of(1, (x, g) -> {
            double residual = 16 - x[0] * x[0];
            g[0] = (priorMean - x[0]) / 9 + 8 * residual * x[0];
            return -Math.pow(x[0] - priorMean, 2) / 18 - 2 * residual * residual;
        });
    }

    /** A logistic regression with flat priors, on simulated predictors that are all near 1. */
    public static Target logistic(int rows, int columns) {
        Rng rng = Rng.of(7, 0);
        double[][] signed = new double[rows][columns];
        for (double[] row : signed) {
            Arrays.setAll(row, j -> j == 0 ? 1 : 1 + rng.nextGaussian());
            double sign = rng.nextDouble() < 1 / (1 + Math.exp(0.5 - row[1])) ? 1 : -1;
            Arrays.setAll(row, j -> sign * row[j]);
        }
        return of(columns, (b, g) -> {
            double sum = 0;
            for (double[] row : signed) {
                double eta = 0;
                for (int j = 0; j < columns; j++) {
                    eta += row[j] * b[j];
                }
                double tail = Math.exp(-Math.abs(eta));
                sum += Math.min(eta, 0) - Math.log1p(tail);
                for (int j = 0; j < columns; j++) {
                    g[j] += row[j] * (eta > 0 ? tail : 1) / (1 + tail);
                }
            }
            return sum;
        });
    }
}
