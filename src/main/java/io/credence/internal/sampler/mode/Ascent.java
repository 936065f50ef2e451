package io.credence.internal.sampler.mode;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.sampler.Target;
import io.credence.internal.sampler.metropolis.Ellipsoid;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds a mode within a bounded number of gradients. Bursts of L-BFGS alternate with measurements of the curvature,
 * each made in the coordinates that the last one whitened, so neither the search nor its verdict depends on units.
 */
public final class Ascent {
    /** Beyond this, a Hessian costs more than it saves. */
    public static final int MAX_EXAMINED_DIMENSION = 200;

    private static final int MAX_PASSES = 12;
    private static final int SEEDING_HESSIAN_ROWS = 200;
    private static final int BURST = 60;
    private static final int LONG_BURST = 2000;
    private static final double STATIONARY = 1e-6;
    private static final double WELL_RESOLVED = 1e-4;
    private static final int PROBES = 16;
    private static final double FAR = 10;

    /** No smooth mode keeps its height for so many of its sds on both sides. */
    private static final double KINKED = 4;

    /** A ridge that is so many times longer than it is wide cannot be told from a flat one in doubles. */
    private static final double GREATEST_ELONGATION = 1e7;

    private final Target target;
    private final int dimension;
    private double[] position;
    private double logDensity;
    private LinearMap shape;
    private double logDeterminant;

    private Ascent(Target target, double[] start) {
        this.target = target;
        dimension = start.length;
        position = start;
        shape = LinearMap.unit(dimension);
    }

    /** Climbs from one start. The generator is for probing the mass around the mode. */
    public static Summit from(Target target, double[] start, Rng rng) {
        if (start.length <= MAX_EXAMINED_DIMENSION) {
            return new Ascent(target, start).run(MAX_PASSES, rng);
        }
        var climber = new Lbfgs(target, start);
        return climber.climb(LONG_BURST)
                ? new Summit.Unexamined(climber.position(), climber.logDensity())
                : new Summit.Slope(climber.position(), climber.logDensity());
    }

    /** A mode fit to seed starts and a metric, if one is found for a small part of what a warm-up costs. */
    public static Optional<Summit.Peak> seed(Target target, double[] start, Rng rng) {
        int passes = Math.min(MAX_PASSES, 1 + SEEDING_HESSIAN_ROWS / start.length);
        return start.length <= MAX_EXAMINED_DIMENSION
                        && new Ascent(target, start).run(passes, rng) instanceof Summit.Peak peak
                        && peak.nearNormal()
                ? Optional.of(peak)
                : Optional.empty();
    }

    private Summit run(int passes, Rng rng) {
        double elongation = 1;
        for (int pass = 0; pass < passes; pass++) {
            var climber = new Lbfgs(target, position, shape);
            climber.climb(BURST + dimension);
            position = climber.position();
            logDensity = climber.logDensity();
            Curvature curvature = Curvature.atOrigin(whitened()).orElse(null);
            if (curvature == null) {
                break;
            }
            shape = shape.after(curvature.shape(), dimension);
            logDeterminant += curvature.logDeterminant();
            boolean resolved = Math.abs(curvature.weakest()) > WELL_RESOLVED;
            elongation = resolved ? 1 : elongation * Curvature.stretch(curvature.weakest());
            if (!isStationary()) {
                continue;
            }
            if (resolved && curvature.weakest() < 0) {
                stepAside(rng);
                continue;
            }
            double[] level = resolved ? levelAxis() : levelRidge(curvature, elongation);
            if (level == null && resolved) {
                return peak(rng);
            }
            if (level != null && staysLevel(level)) {
                return plateau(level);
            }
            if (level != null) {
                // Rounding passed for curvature and shrank an axis to nothing.
                shape = LinearMap.unit(dimension);
                logDeterminant = 0;
                elongation = 1;
            }
        }
        return new Summit.Slope(position, logDensity);
    }

    private WhitenedTarget whitened() {
        return new WhitenedTarget(target, position, shape);
    }

    /** Whether a Newton step promises no rise beyond the density's own rounding. */
    private boolean isStationary() {
        double[] gradient = new double[dimension];
        whitened().logDensity(new double[dimension], gradient);
        return Reductions.dot(gradient, gradient) < STATIONARY + 1e-12 * Math.abs(logDensity);
    }

    /** Leaves a saddle, where the gradient gives no lead. */
    private void stepAside(Rng rng) {
        double[] white = new double[dimension];
        rng.fillGaussian(white);
        position = whitened().outer(Rows.scaled(0.1, white));
    }

    /** A long move along some axis that leaves the density as it is, if there is one. */
    private double @Nullable [] levelAxis() {
        for (double[] axis : shape.columns(dimension)) {
            for (double[] move : List.of(Rows.scaled(FAR, axis), Rows.scaled(-FAR, axis))) {
                if (isLevel(move)) {
                    return move;
                }
            }
        }
        return null;
    }

    private double @Nullable [] levelRidge(Curvature curvature, double elongation) {
        double[] move = new double[dimension];
        shape.colour(Rows.scaled(Math.max(FAR, GREATEST_ELONGATION / elongation), curvature.weakestDirection()), move);
        return isLevel(move) ? move : null;
    }

    /** Whether the density is still level when the move is lengthened to the size of the position itself. */
    private boolean staysLevel(double[] move) {
        double size = 0;
        for (int i = 0; i < dimension; i++) {
            size = Math.max(size, Math.abs(move[i]) / (1 + Math.abs(position[i])));
        }
        return size >= 1 || (size > 0 && isLevel(Rows.scaled(1 / size, move)));
    }

    /** Differences across a kink find a curvature as great as their step is short, so its real width is added. */
    private void widenKinks() {
        Summit top = new Summit.Slope(position, logDensity);
        double[][] units = Rows.identity(dimension);
        double[][] white = shape.whitenAll(units);
        List<double[]> added = new ArrayList<>();
        for (int i = 0; i < dimension; i++) {
            double sd = 1 / Math.sqrt(Reductions.dot(white[i], white[i]));
            double width = Widths.along(i, top, target, sd);
            if (width > KINKED * sd) {
                added.add(Rows.scaled(width, units[i]));
            }
        }
        if (!added.isEmpty()) {
            added.addAll(List.of(shape.columns(dimension)));
            Ellipsoid widened = Ellipsoid.spannedBy(position, added.toArray(double[][]::new));
            shape = widened.shape();
            logDeterminant = widened.logDeterminant();
        }
    }

    private Summit peak(Rng rng) {
        widenKinks();
        WhitenedTarget whitened = whitened();
        double[] white = new double[dimension];
        int misses = 0;
        for (int probe = 0; probe < PROBES; probe++) {
            rng.fillGaussian(white);
            double error = whitened.logDensity(white) - logDensity + Reductions.dot(white, white) / 2;
            misses += Math.abs(error) < 1 + dimension / 4.0 ? 0 : 1;
        }
        double logEvidence = logDensity + logDeterminant + dimension * Math.log(2 * Math.PI) / 2;
        return new Summit.Peak(position, logDensity, shape, logEvidence, misses <= PROBES / 4);
    }

    private boolean isLevel(double[] move) {
        double[] point = position.clone();
        Blocks.addScaled(move, 1, point);
        return Math.abs(target.logDensity(point) - logDensity) < 0.1;
    }

    /** Names the coordinates whose spread is mostly along this move. */
    private Summit plateau(double[] move) {
        double[] white = new double[dimension];
        shape.whiten(move, white);
        double length = Math.sqrt(Reductions.dot(white, white));
        List<Integer> coordinates = new ArrayList<>();
        for (int i = 0; i < dimension; i++) {
            if (Math.abs(move[i]) / length > 0.1 * shape.scale(i)) {
                coordinates.add(i);
            }
        }
        return new Summit.Plateau(position, logDensity, List.copyOf(coordinates));
    }
}
