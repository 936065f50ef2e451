package io.credence.internal.sampler.mode;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.numeric.linear.Spectrum;
import io.credence.internal.sampler.Target;
import java.util.Optional;

/**
 * The second derivatives of a log density, by central differences of its gradient.
 *
 * @param shape makes them 1 in every direction, as far as differences can resolve them; an upward bend counts as if it
 *     were downward
 * @param logDeterminant of that shape
 * @param weakest the least eigenvalue of the negated Hessian, scaled to a unit diagonal: negative at a saddle
 * @param weakestDirection its eigenvector
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Curvature(LinearMap shape, double logDeterminant, double weakest, double[] weakestDirection) {
    /** Eigenvalues below this may be rounding. */
    private static final double RESOLUTION = 1e-8;

    private static final double STEP_IN_SDS = 1e-3;
    private static final double LARGEST_CHANGE = 1e3;
    private static final int MAX_TRIALS = 12;

    /** The curvature at the origin; empty if the density is undefined however near. */
    static Optional<Curvature> atOrigin(Target target) {
        int dimension = target.dimension();
        double[][] rows = new double[dimension][];
        double[] scales = new double[dimension];
        double logDeterminant = 0;
        for (int i = 0; i < dimension; i++) {
            rows[i] = row(target, i);
            scales[i] = rows[i][i] == 0 ? 1 : 1 / Math.sqrt(Math.abs(rows[i][i]));
            logDeterminant += Math.log(scales[i]);
        }
        double[][] scaled = new double[dimension][dimension];
        for (int i = 0; i < dimension; i++) {
            for (int j = 0; j < dimension; j++) {
                scaled[i][j] = (rows[i][j] + rows[j][i]) / 2 * (scales[i] * scales[j]);
            }
        }
        Spectrum spectrum = Spectrum.of(scaled).orElse(null);
        if (spectrum == null) {
            return Optional.empty();
        }
        double[] values = spectrum.values();
        double[] stretches = new double[dimension];
        int weakest = 0;
        for (int j = 0; j < dimension; j++) {
            stretches[j] = stretch(values[j]);
            logDeterminant += Math.log(stretches[j]);
            weakest = values[j] < values[weakest] ? j : weakest;
        }
        LinearMap shape = LinearMap.stretched(scales, spectrum.vectors(), stretches);
        return Optional.of(new Curvature(shape, logDeterminant, values[weakest], spectrum.vectors()[weakest]));
    }

    static double stretch(double eigenvalue) {
        return 1 / Math.sqrt(Math.max(RESOLUTION, Math.abs(eigenvalue)));
    }

    /** One row of the negated Hessian, with a step that is a small share of that coordinate's own scale. */
    private static double[] row(Target target, int coordinate) {
        double step = STEP_IN_SDS;
        double tooShort = 0;
        double tooLong = Double.POSITIVE_INFINITY;
        double[] row = difference(target, coordinate, step);
        for (int trial = 0; trial < MAX_TRIALS; trial++) {
            double change = Rows.isFinite(row) ? STEP_IN_SDS / Math.sqrt(Math.abs(row[coordinate])) / step : 0.03;
            if (change > 0.03 && change < 100) {
                break;
            }
            tooShort = change > 1 ? step : tooShort;
            tooLong = change > 1 ? tooLong : step;
            // Bisection, since a level stretch beside a wall would throw the step from one to the other for ever.
            step = tooShort > 0 && Double.isFinite(tooLong)
                    ? Math.sqrt(tooShort * tooLong)
                    : step * Math.max(1 / LARGEST_CHANGE, Math.min(LARGEST_CHANGE, change));
            row = difference(target, coordinate, step);
        }
        return row;
    }

    private static double[] difference(Target target, int coordinate, double step) {
        double[] point = new double[target.dimension()];
        double[] below = new double[point.length];
        double[] above = new double[point.length];
        point[coordinate] = -step;
        double sum = target.logDensity(point, below);
        point[coordinate] = step;
        sum += target.logDensity(point, above);
        Blocks.addScaled(above, -1, below);
        return Rows.scaled(Double.isFinite(sum) ? 0.5 / step : Double.NaN, below);
    }
}
