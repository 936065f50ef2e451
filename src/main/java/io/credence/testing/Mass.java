package io.credence.testing;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.analysis.integration.gauss.GaussIntegrator;
import org.apache.commons.math3.analysis.integration.gauss.GaussIntegratorFactory;

/** Integrates a density, or sums probabilities, over intervals that may be infinite or end at a pole. */
final class Mass {
    private static final GaussIntegrator RULE = new GaussIntegratorFactory().legendre(10, 0, 1);
    private static final double TOLERANCE = 1e-11;
    private static final int DEEPEST = 60;
    private static final int MOST_PANELS = 200_000;
    private static final int LONGEST_SUM = 256;

    private final DoubleUnaryOperator logDensity;
    private final boolean whole;
    private int panels;

    Mass(DoubleUnaryOperator logDensity, boolean whole) {
        this.logDensity = logDensity;
        this.whole = whole;
    }

    /** Nearer than this to a bound, doubles are too coarse to follow a density. */
    static double resolution(double bound) {
        return Math.max(1e-11 * Math.abs(bound), 1e-280);
    }

    double at(double x) {
        double density = Math.exp(logDensity.applyAsDouble(x));
        return Double.isNaN(density) ? 0 : density;
    }

    /** The mass above {@code from}, up to and including {@code to}. */
    double between(double from, double to) {
        if (to <= from) {
            return 0;
        }
        if ((from > 0 && to > 8 * from) || (to < 0 && from < 8 * to)) {
            double middle = onGrid(Math.copySign(Math.sqrt(Math.abs(from)) * Math.sqrt(Math.abs(to)), to));
            return between(from, middle) + between(middle, to);
        }
        return refined(from, to, panel(from, to), 0);
    }

    /**
     * The mass between a point and a bound of the support, where the density changes over about this scale. Panels grow
     * fourfold away from the point, and then shrink fourfold toward a finite bound.
     */
    double outward(double point, double bound, double scale) {
        double total = 0;
        double near = point;
        double reach = Math.min(Math.abs(bound - point) / 4, whole ? 1e15 : 1e140);
        for (double step = whole ? Math.ceil(scale) : scale; step < reach; step *= 4) {
            double far = near + Math.copySign(step, bound - point);
            total += spanned(near, far);
            near = far;
        }
        if (Double.isInfinite(bound)) {
            return total + remainder(0, near, onGrid(near / 4), -1);
        }
        if (whole) {
            return total + spanned(near, bound);
        }
        while (Math.abs(near - bound) > resolution(bound)) {
            double far = bound + (near - bound) / 4;
            total += spanned(near, far);
            near = far;
        }
        return total + remainder(bound, near, bound + (near - bound) / 4, 1);
    }

    private double spanned(double one, double other) {
        return between(Math.min(one, other), Math.max(one, other));
    }

    /**
     * What lies beyond the reach of doubles, if the density is a power of the distance from an origin through two
     * points.
     *
     * @param inward 1 for the mass between the first point and the origin, and −1 for that beyond the point
     */
    private double remainder(double origin, double point, double second, int inward) {
        double size = at(point) * Math.abs(point - origin);
        double power = Math.log(at(point) / at(second)) / Math.log((point - origin) / (second - origin));
        double decay = inward * (power + 1);
        return decay > 0 ? size / decay : size > TOLERANCE ? Double.POSITIVE_INFINITY : 0;
    }

    private double refined(double from, double to, double estimate, int depth) {
        if (isShort(from, to) || depth == DEEPEST || panels > MOST_PANELS || Double.isInfinite(estimate)) {
            return estimate;
        }
        double middle = onGrid(from + (to - from) / 2);
        double left = panel(from, middle);
        double right = panel(middle, to);
        boolean settled = Math.abs(left + right - estimate) <= TOLERANCE * Math.max(1, estimate);
        // A jump just inside an end lies outside every node, so the ends are looked at too.
        return settled && !endsInJump(from, middle, to)
                ? left + right
                : refined(from, middle, left, depth + 1) + refined(middle, to, right, depth + 1);
    }

    private boolean endsInJump(double from, double middle, double to) {
        double width = to - from;
        return middle > from && middle < to && (bend(from, width) > TOLERANCE || bend(to, -width) > TOLERANCE);
    }

    /** The mass at stake if the density at an end is far from what the points next to it suggest. */
    private double bend(double end, double width) {
        double step = width / 100;
        double atEnd = interpolated(end + 1e-7 * step);
        double near = interpolated(end + step);
        double far = interpolated(end + 2 * step);
        double surprise = Math.abs(atEnd - 2 * near + far);
        return surprise > 0.01 * near && surprise > Math.abs(near - far) ? surprise * Math.abs(step) : 0;
    }

    private double panel(double from, double to) {
        panels++;
        if (isShort(from, to)) {
            return IntStream.rangeClosed(1, (int) (to - from))
                    .mapToDouble(k -> at(from + k))
                    .sum();
        }
        double integral = (to - from) * RULE.integrate(u -> interpolated(from + u * (to - from)));
        // The integral of the lines that join whole numbers is their sum, but for half of each end.
        return whole ? integral + (at(to) - at(from)) / 2 : integral;
    }

    private double interpolated(double x) {
        double below = Math.floor(x);
        return whole ? at(below) * (1 - (x - below)) + at(below + 1) * (x - below) : at(x);
    }

    private boolean isShort(double from, double to) {
        return whole && to - from <= LONGEST_SUM;
    }

    private double onGrid(double x) {
        return whole ? Math.floor(x) : x;
    }
}
