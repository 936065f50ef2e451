package io.credence.internal.language.process;

import io.credence.internal.graph.Notation;
import io.credence.internal.numeric.kernel.Exponentials;
import java.util.Arrays;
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

        /** Takes the squared distances of some pairs into their exponents, and the polynomials before those. */
        private void apply(double[] squared, double[] exponents, double[] polynomials, int count) {
            if (form == Form.SE || form == Form.PERIODIC) {
                for (int i = 0; i < count; i++) {
                    exponents[i] -= squared[i] / 2;
                }
                return;
            }
            double order = form == Form.MATERN52 ? 5 : form == Form.MATERN32 ? 3 : 1;
            double linear = form == Form.MATERN12 ? 0 : 1;
            double quadratic = form == Form.MATERN52 ? 1.0 / 3 : 0;
            for (int i = 0; i < count; i++) {
                double root = Math.sqrt(order * squared[i]);
                exponents[i] -= root;
                polynomials[i] *= 1 + root * (linear + root * quadratic);
            }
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

    /** Works out the correlations of one point with many, in loops that vectorise. For one thread. */
    final class Correlations {
        private final double[][] coordinates;
        private final double[] squared;
        private final double[] exponents;
        private final double[] polynomials;

        Correlations(int most) {
            coordinates = new double[dimension][most];
            squared = new double[most];
            exponents = new double[most];
            polynomials = new double[most];
        }

        void set(int index, double[] point) {
            for (int axis = 0; axis < dimension; axis++) {
                coordinates[axis][index] = point[axis];
            }
        }

        /** With the first few points that were set. */
        void of(double[] point, int count, double[] lengths, double[] out) {
            Arrays.fill(exponents, 0, count, 0);
            Arrays.fill(polynomials, 0, count, 1);
            for (int f = 0; f < factors.size(); f++) {
                Factor factor = factors.get(f);
                Arrays.fill(squared, 0, count, 0);
                for (int axis = 0; axis < dimension; axis++) {
                    addSquares(factor, point[axis], coordinates[axis], 1 / length(lengths, f, axis), count);
                }
                factor.apply(squared, exponents, polynomials, count);
            }
            Exponentials.exp(exponents, out, count);
            for (int i = 0; i < count; i++) {
                out[i] = exponents[i] < -FAR ? 0 : out[i] * polynomials[i];
            }
        }

        private void addSquares(Factor factor, double from, double[] to, double scale, int count) {
            for (int i = 0; i < count; i++) {
                double scaled = factor.distance(to[i] - from) * scale;
                squared[i] += scaled * scaled;
            }
        }
    }

    private double length(double[] lengths, int factor, int axis) {
        return lengths[isotropic ? factor : factor * dimension + axis];
    }

    /** Grows as the correlation falls, and still tells points apart where that has reached 0. */
    double remoteness(double[] a, double[] b, double[] lengths) {
        double squared = 0;
        for (int f = 0; f < factors.size(); f++) {
            for (int axis = 0; axis < dimension; axis++) {
                double scaled = factors.get(f).distance(a[axis] - b[axis]) / length(lengths, f, axis);
                squared += scaled * scaled;
            }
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
