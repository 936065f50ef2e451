package io.credence.internal.language.process;

import io.credence.internal.graph.Notation;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * The correlation of a stationary process: a product of factors. Each has a length scale in the units of the
 * coordinates or, unless it is isotropic, one for each coordinate.
 *
 * @param nugget the variance that each knot has to itself. It keeps close knots apart by more than rounding.
 */
public record Kernel(List<Kernel.Factor> factors, int dimension, boolean isotropic, double nugget) {
    /** By the names that formulas call them. */
    public enum Form {
        SE,
        MATERN12,
        MATERN32,
        MATERN52,
        PERIODIC;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** @param period infinite unless it is periodic */
    public record Factor(Form form, double period) {
        /** A periodic factor is the squared exponential of the chord, on a circle that is one period round. */
        private double distance(double gap) {
            return form == Form.PERIODIC ? period / Math.PI * StrictMath.sin(Math.PI * gap / period) : gap;
        }

        private double exponent(double squared) {
            return switch (form) {
                case SE, PERIODIC -> squared / 2;
                case MATERN12 -> Math.sqrt(squared);
                case MATERN32 -> Math.sqrt(3 * squared);
                case MATERN52 -> Math.sqrt(5 * squared);
            };
        }

        private double polynomial(double exponent) {
            return form == Form.MATERN52 ? 1 + exponent * (1 + exponent / 3) : form == Form.MATERN32 ? 1 + exponent : 1;
        }

        @Override
        public String toString() {
            return form + (form == Form.PERIODIC ? "(" + Notation.of(period) + ")" : "");
        }
    }

    /** Beyond this exponent a correlation counts as 0, which keeps slow subnormal numbers out of the algebra. */
    private static final double FAR = 100;

    /** With a smaller nugget, the precision of a smooth process has too few digits for the quickest algebra. */
    public Kernel(List<Factor> factors, int dimension, boolean isotropic) {
        this(factors, dimension, isotropic, 1e-6);
    }

    Kernel withNugget(double other) {
        return new Kernel(factors, dimension, isotropic, other);
    }

    /** How many length scales each factor has. */
    public int lengthsEach() {
        return isotropic ? 1 : dimension;
    }

    double correlation(double[] a, double[] b, double[] lengths) {
        double exponent = 0;
        double polynomial = 1;
        for (int f = 0; f < factors.size(); f++) {
            Factor factor = factors.get(f);
            double own = factor.exponent(squaredDistance(factor, a, b, lengths, f * lengthsEach()));
            exponent += own;
            polynomial *= factor.polynomial(own);
        }
        return exponent > FAR ? 0 : polynomial * Math.exp(-exponent);
    }

    /** Grows as the correlation falls, and still tells points apart where that has reached 0. */
    double remoteness(double[] a, double[] b, double[] lengths) {
        double squared = 0;
        for (int f = 0; f < factors.size(); f++) {
            squared += squaredDistance(factors.get(f), a, b, lengths, f * lengthsEach());
        }
        return squared;
    }

    private double squaredDistance(Factor factor, double[] a, double[] b, double[] lengths, int first) {
        double squared = 0;
        for (int axis = 0; axis < dimension; axis++) {
            double scaled = factor.distance(a[axis] - b[axis]) / lengths[isotropic ? first : first + axis];
            squared += scaled * scaled;
        }
        return squared;
    }

    /** The same place in the first period, if the process repeats exactly. */
    public double folded(double coordinate) {
        double period = factors.get(0).period();
        boolean repeats = factors.size() == 1 && Double.isFinite(period);
        return (repeats ? coordinate - period * Math.floor(coordinate / period) : coordinate) + 0.0;
    }

    @Override
    public String toString() {
        return factors.stream().map(Factor::toString).collect(Collectors.joining(" * "));
    }
}
