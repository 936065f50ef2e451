package io.credence.internal.sampler.mode;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.sampler.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Climbs a log density by limited-memory BFGS (Nocedal 1980), with the diagonal scaling of Gilbert and Lemaréchal
 * (1989). Written here because commons-math3 has none.
 */
public final class Lbfgs {
    private static final int MEMORY = 10;
    private static final int MAX_TRIALS = 60;
    private static final double SUFFICIENT_RISE = 1e-4;
    private static final double FLATTENED_SLOPE = 0.9;
    private static final double NEGLIGIBLE_RISE = 1e-10;

    /** A step, the fall of the gradient along it, and their inner product. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Secant(double[] step, double[] change, double curvature) {}

    private final WhitenedTarget target;
    private final List<Secant> secants = new ArrayList<>();
    private final double[] variances;
    private double[] position;
    private double[] gradient;
    private double logDensity;

    public Lbfgs(Target target, double[] start) {
        this(target, start, LinearMap.unit(start.length));
    }

    /** Climbs in the coordinates that a shape whitens. In poor ones, a long thin ridge passes for a top. */
    public Lbfgs(Target density, double[] start, LinearMap shape) {
        this.target = new WhitenedTarget(density, start.clone(), shape);
        position = new double[start.length];
        gradient = new double[start.length];
        logDensity = target.logDensity(position, gradient);
        variances = new double[start.length];
        Arrays.fill(variances, 1 / Math.max(1, Math.sqrt(Reductions.dot(gradient, gradient))));
    }

    /** Takes at most so many steps, and says whether it stopped because no further rise was in sight. */
    public boolean climb(int iterations) {
        for (int i = 0; i < iterations && Double.isFinite(logDensity); i++) {
            double[] direction = direction();
            double slope = Reductions.dot(direction, gradient);
            if (slope < NEGLIGIBLE_RISE || !search(direction, slope)) {
                return true;
            }
        }
        return false;
    }

    /** The highest point so far. */
    public double[] position() {
        return target.outer(position);
    }

    /** The log density there. */
    public double logDensity() {
        return logDensity;
    }

    private double[] direction() {
        double[] direction = gradient.clone();
        double[] weights = new double[secants.size()];
        for (int k = weights.length - 1; k >= 0; k--) {
            Secant secant = secants.get(k);
            weights[k] = Reductions.dot(secant.step(), direction) / secant.curvature();
            Blocks.addScaled(secant.change(), -weights[k], direction);
        }
        Blocks.multiply(variances, direction, direction);
        for (int k = 0; k < weights.length; k++) {
            Secant secant = secants.get(k);
            Blocks.addScaled(
                    secant.step(),
                    weights[k] - Reductions.dot(secant.change(), direction) / secant.curvature(),
                    direction);
        }
        return direction;
    }

    /** Moves by a length that meets the weak Wolfe conditions, or else the best found; false if none rises. */
    private boolean search(double[] direction, double slope) {
        double[] origin = position;
        double[] originGradient = gradient;
        double originLogDensity = logDensity;
        double tooShort = 0;
        double tooLong = Double.POSITIVE_INFINITY;
        double length = 1;
        for (int trial = 0; trial < MAX_TRIALS && tooShort < 0.9 * tooLong; trial++) {
            double[] point = origin.clone();
            double[] pointGradient = new double[point.length];
            Blocks.addScaled(direction, length, point);
            double value = target.logDensity(point, pointGradient);
            double rise = value - originLogDensity;
            if (Double.isFinite(value) && Rows.isFinite(pointGradient) && rise > SUFFICIENT_RISE * length * slope) {
                position = point;
                gradient = pointGradient;
                logDensity = value;
                tooShort = length;
                if (Reductions.dot(direction, gradient) < FLATTENED_SLOPE * slope) {
                    break;
                }
            } else if (length * slope < NEGLIGIBLE_RISE) {
                break;
            } else {
                tooLong = length;
            }
            length = nextLength(tooShort, tooLong, rise / (length * slope));
        }
        if (tooShort > 0) {
            double[] change = originGradient.clone();
            Blocks.addScaled(gradient, -1, change);
            remember(Rows.scaled(tooShort, direction), change);
        }
        return tooShort > 0;
    }

    private static double nextLength(double tooShort, double tooLong, double shareOfPromisedRise) {
        if (Double.isInfinite(tooLong)) {
            return 4 * tooShort;
        }
        if (tooShort > 0) {
            return Math.sqrt(tooShort * tooLong);
        }
        double parabolaPeak = 0.5 / (1 - shareOfPromisedRise);
        return tooLong * (parabolaPeak > 0.05 ? Math.min(0.5, parabolaPeak) : 0.05);
    }

    private void remember(double[] step, double[] change) {
        double curvature = Reductions.dot(step, change);
        if (!(curvature > 0 && Double.isFinite(curvature))) {
            return;
        }
        if (secants.size() == MEMORY) {
            secants.remove(0);
        }
        secants.add(new Secant(step, change, curvature));
        double changeSquare = 0;
        double stepSquare = 0;
        for (int i = 0; i < step.length; i++) {
            changeSquare += change[i] * change[i] * variances[i];
            stepSquare += step[i] * step[i] / variances[i];
        }
        for (int i = 0; i < step.length; i++) {
            double unexplored = 1 - step[i] * step[i] / variances[i] / stepSquare;
            double variance = curvature / (changeSquare / variances[i] * unexplored + change[i] * change[i]);
            if (variance > 0 && Double.isFinite(variance)) {
                variances[i] = variance;
            }
        }
    }
}
