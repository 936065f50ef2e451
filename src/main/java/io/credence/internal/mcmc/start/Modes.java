package io.credence.internal.mcmc.start;

import io.credence.internal.sampler.metropolis.Ellipsoid;
import io.credence.internal.sampler.mode.Summit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a search found, in the coordinates of the problem's density.
 *
 * @param starts positions that chains are to start from in turn, at least one in each mode; none if any will do
 * @param regions where each mode that may hold mass lies; it may be empty if there is only one
 * @param onlyPeak the one mode, if its curvature describes the mass around it
 * @param obstacle what no plan can overcome, as a sentence
 * @param incomplete whether there seem to be modes that it did not find
 */
public record Modes(
        List<double[]> starts,
        List<Region> regions,
        Summit.@Nullable Peak onlyPeak,
        @Nullable String obstacle,
        boolean incomplete) {
    public static final Modes UNSEARCHED = new Modes(List.of(), List.of(), null, null, false);

    /** Where some mass may lie, and a position there. */
    public record Region(Ellipsoid extent, double[] position) {}

    public List<Ellipsoid> extents() {
        return regions.stream().map(Region::extent).toList();
    }

    public List<double[]> oneStartInEach() {
        return starts.stream().limit(Math.max(1, regions.size())).toList();
    }

    public boolean areSeveral() {
        return regions.size() > 1;
    }
}
