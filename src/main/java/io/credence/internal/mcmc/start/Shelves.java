package io.credence.internal.mcmc.start;

import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.sampler.Target;
import io.credence.internal.sampler.metropolis.Ellipsoid;
import io.credence.internal.sampler.mode.Lbfgs;
import io.credence.internal.sampler.mode.Summit;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds mass far out along one coordinate from a peak. Under a vague prior on the log of a scale, the density levels
 * off where the data no longer tell that scale from 0. Such a shelf has no top for a climb to find, and is so low that
 * chains seldom step onto it, but it is long.
 */
final class Shelves {
    /** A shelf begins this far from the peak, in its sds or in units, whichever are wider. */
    private static final double NEAREST = 6;

    private static final double FURTHEST = 2000;
    private static final double GROWTH = 1.3;

    /** No length makes up for so much height, even once the other coordinates have adjusted. */
    private static final double DEEPEST = 40;

    /** Its mass lies on average this much further. That of an ordinary tail of a log scale lies 1 further. */
    private static final double SHORTEST = 2.5;

    private static final int STEPS = 15;

    private final Target density;
    private final Summit.Peak peak;

    private Shelves(Target density, Summit.Peak peak) {
        this.density = density;
        this.peak = peak;
    }

    static List<Modes.Region> beside(Summit.Peak peak, Target density) {
        Shelves shelves = new Shelves(density, peak);
        return IntStream.range(0, density.dimension())
                .boxed()
                .flatMap(i -> Stream.of(-1, 1).flatMap(side -> shelves.along(i, side).stream()))
                .toList();
    }

    private Optional<Modes.Region> along(int coordinate, int side) {
        double sd = peak.shape().scale(coordinate);
        double unit = Math.max(1, sd);
        double[] position = peak.position().clone();
        position[coordinate] += side * NEAREST * unit;
        if (!(density.logDensity(position) > peak.logDensity() - DEEPEST)) {
            return Optional.empty();
        }
        position = adjusted(position, coordinate);
        double[] moments = new double[3];
        double height = 0;
        for (double distance = NEAREST * unit; distance < FURTHEST * unit && height > -DEEPEST; distance *= GROWTH) {
            double middle = distance * (1 + GROWTH) / 2;
            position[coordinate] = peak.position()[coordinate] + side * middle;
            height = density.logDensity(position) - peak.logDensity();
            double mass = Double.isFinite(height) ? Math.exp(height) * distance * (GROWTH - 1) : 0;
            for (int power = 0; power < moments.length; power++) {
                moments[power] += mass * Math.pow(middle, power);
            }
        }
        double mean = moments[1] / moments[0];
        boolean weighty = moments[0] > Math.exp(-ModeSearch.NEGLIGIBLE) * Math.sqrt(2 * Math.PI) * sd;
        if (!weighty || mean < (NEAREST + SHORTEST) * unit) {
            return Optional.empty();
        }
        position[coordinate] = peak.position()[coordinate] + side * mean;
        double[] sds = IntStream.range(0, position.length)
                .mapToDouble(peak.shape()::scale)
                .toArray();
        sds[coordinate] = Math.sqrt(Math.max(unit * unit, moments[2] / moments[0] - mean * mean));
        return Optional.of(new Modes.Region(Ellipsoid.alongAxes(position, sds), position));
    }

    /** With the other coordinates at their best, as when the noise takes up what a scale has lost. */
    private double[] adjusted(double[] start, int held) {
        double[] scales = IntStream.range(0, start.length)
                .mapToDouble(peak.shape()::scale)
                .toArray();
        Target others = new Target() {
            @Override
            public int dimension() {
                return start.length;
            }

            @Override
            public double logDensity(double[] position) {
                return density.logDensity(position);
            }

            @Override
            public double logDensity(double[] position, double[] gradient) {
                double logDensity = density.logDensity(position, gradient);
                gradient[held] = 0;
                return logDensity;
            }
        };
        Lbfgs climber = new Lbfgs(others, start, LinearMap.diagonal(scales));
        climber.climb(STEPS);
        return climber.position().clone();
    }
}
