package io.credence.internal.mcmc.start;

import io.credence.internal.mcmc.move.Move;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.problem.Problem;
import io.credence.internal.sampler.mode.Summit;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a chain stays that is put on a peak unlike a normal. The top of a funnel lies deep in its neck, and the
 * curvature there says nothing of where its mass is.
 */
final class Basins {
    private static final int MOST_PEAKS = 4;
    private static final int ROUNDS = 3;
    private static final int SWEEPS = 20;
    private static final long FIRST_STREAM = 1L << 36;

    private Basins() {}

    static List<Modes.Region> of(
            List<Summit.Peak> peaks, Problem problem, List<Move> moves, long seed, Workers workers) {
        List<Modes.Region> basins = new ArrayList<>();
        peaks.stream().filter(peak -> !peak.nearNormal()).limit(MOST_PEAKS).forEach(peak -> {
            Pilot pilot = new Pilot(problem, moves, peak.position(), Rng.of(seed, FIRST_STREAM + basins.size()));
            for (int round = 0; round < ROUNDS; round++) {
                pilot.advance(SWEEPS, workers);
                basins.add(new Modes.Region(pilot.region(pilot), pilot.position()));
            }
        });
        return basins;
    }
}
