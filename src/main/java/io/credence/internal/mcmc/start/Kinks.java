package io.credence.internal.mcmc.start;

import io.credence.internal.sampler.Target;
import io.credence.internal.sampler.metropolis.Ellipsoid;
import io.credence.internal.sampler.mode.Summit;
import io.credence.internal.sampler.mode.Widths;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Measures modes without their curvature, which a kink does not have, as under a Laplace prior. Pilot chains cannot
 * stand in: they soon leave a mode with little mass, and then nothing would lead back to it.
 */
final class Kinks {
    private static final double NARROWEST = 1e-9;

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
                .mapToDouble(i -> Widths.along(i, summit, density, NARROWEST))
                .toArray();
        return new Hill(
                new Modes.Region(Ellipsoid.alongAxes(summit.position(), widths), summit.position()),
                summit.logDensity() + Arrays.stream(widths).map(Math::log).sum());
    }
}
