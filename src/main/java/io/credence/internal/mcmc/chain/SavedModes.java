package io.credence.internal.mcmc.chain;

import io.credence.internal.mcmc.start.Modes;
import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.sampler.metropolis.Ellipsoid;
import io.credence.internal.sampler.mode.Summit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a search for modes found, as plain data that give it back to the bit.
 *
 * @param witness the log density at a chain's first start, by which another model is found out
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record SavedModes(
        double witness,
        List<double[]> starts,
        List<Region> regions,
        @Nullable Peak onlyPeak,
        @Nullable String obstacle,
        boolean incomplete) {
    record Region(double[] centre, double[][][] shape, double logDeterminant, double[] position) {
        static Region of(Modes.Region region) {
            Ellipsoid extent = region.extent();
            return new Region(extent.centre(), extent.shape().parts(), extent.logDeterminant(), region.position());
        }

        Modes.Region restored() {
            return new Modes.Region(new Ellipsoid(centre, LinearMap.ofParts(shape), logDeterminant), position);
        }
    }

    record Peak(double[] position, double logDensity, double[][][] shape, double logEvidence, boolean nearNormal) {
        static Peak of(Summit.Peak peak) {
            return new Peak(
                    peak.position(), peak.logDensity(), peak.shape().parts(), peak.logEvidence(), peak.nearNormal());
        }

        Summit.Peak restored() {
            return new Summit.Peak(position, logDensity, LinearMap.ofParts(shape), logEvidence, nearNormal);
        }
    }

    static SavedModes of(Modes modes, double witness) {
        Summit.Peak peak = modes.onlyPeak();
        return new SavedModes(
                witness,
                modes.starts(),
                modes.regions().stream().map(Region::of).toList(),
                peak == null ? null : Peak.of(peak),
                modes.obstacle(),
                modes.incomplete());
    }

    Modes restored() {
        return new Modes(
                starts,
                regions.stream().map(Region::restored).toList(),
                onlyPeak == null ? null : onlyPeak.restored(),
                obstacle,
                incomplete);
    }
}
