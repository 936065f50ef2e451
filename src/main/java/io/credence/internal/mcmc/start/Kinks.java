package io.credence.internal.mcmc.start;

import io.credence.internal.sampler.Target;
import io.credence.internal.sampler.metropolis.Ellipsoid;
import io.credence.internal.sampler.mode.Summit;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Measures modes without their curvature, which a kink does not have, as under a Laplace prior. Pilot chains cannot
 * stand in: they soon leave a mode with little mass, and then nothing would lead back to it.
 */
final class Kinks {
    /** As far as a normal's log density falls within one sd. */
    private static final double FALL = 0.5;

    private static final double NARROWEST = 1e-9;
    private static final double WIDEST = 1e9;

    private record Hill(Modes.Region region, double logMass) {}

    private Kinks() {}

    /** The regions of the summits that hold mass, if several do. */
    static List<Modes.Region> regionsOf(List<Summit> summits, Target density) {
        List<Hill> hills = summits.stream()
                .map(summit -> measure(summit, density))
                .filter(hill -> Double.isFinite(hill.logMass))
                .toList();
        double greatest = hills.stream().mapToDouble(Hill::logMass).max().orElse(0);
        List<Modes.Region> regions = hills.stream()
                .filter(hill -> hill.logMass > greatest - ModeSearch.NEGLIGIBLE)
                .map(Hill::region)
                .toList();
        return regions.size() > 1 ? regions : List.of();
    }

    private static Hill measure(Summit summit, Target density) {
        double[] widths = IntStream.range(0, density.dimension())
                .mapToDouble(i -> (reach(summit, density, i, -1) + reach(summit, density, i, 1)) / 2)
                .toArray();
        return new Hill(
                new Modes.Region(Ellipsoid.alongAxes(summit.position(), widths), summit.position()),
                summit.logDensity() + Arrays.stream(widths).map(Math::log).sum());
    }

    /** How far the density keeps its height; NaN if it rises or never falls, since that is no top. */
    private static double reach(Summit summit, Target density, int coordinate, int side) {
        double[] position = summit.position().clone();
        for (double distance = NARROWEST; distance < WIDEST; distance *= 2) {
            position[coordinate] = summit.position()[coordinate] + side * distance;
            double fall = summit.logDensity() - density.logDensity(position);
            if (!(Math.abs(fall) < FALL)) {
                return fall > 0 ? distance : Double.NaN;
            }
        }
        return Double.NaN;
    }
}
