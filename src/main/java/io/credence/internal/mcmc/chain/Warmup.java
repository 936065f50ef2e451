package io.credence.internal.mcmc.chain;

import io.credence.internal.sampler.Tuning;
import java.util.List;

/** Runs chains in rounds, in which their moves learn, until all have settled; then freezes them. */
final class Warmup {
    private static final int FEWEST_SWEEPS = 50;

    /** With no check to lengthen it, a warm-up must be generous. */
    private static final int FEWEST_SWEEPS_UNCHECKED = 1000;

    private static final int FIRST_RESCUE = 100;

    private Warmup() {}

    static void run(Chains chains, List<Tuning> tunings, Settings settings, int drawsToFollow) {
        Integer fixed = settings.warmup;

        long end =
                chains.sweeps() + (fixed != null ? fixed : settings.checked ? FEWEST_SWEEPS : FEWEST_SWEEPS_UNCHECKED);
        // Tunings that an earlier fit has taught need no sweeps but those that they ask for.
        long learnUntil = chains.hasRecalled() && fixed == null && !tunings.isEmpty() ? chains.sweeps() : end;
        long nextRescue = chains.sweeps() + FIRST_RESCUE;
        Runnable rescueUnmoved = chains.watchStarts();
        while (chains.sweeps() < learnUntil
                || (fixed == null && !tunings.stream().allMatch(Tuning::settled))) {
            int left = (int) (learnUntil - chains.sweeps());
            int round = tunings.stream()
                    .filter(tuning -> left > 0 || !tuning.settled())
                    .mapToInt(Tuning::sweepsWanted)
                    .min()
                    .orElse(left);
            int sweeps = fixed == null ? round : Math.min(round, left);
            chains.skip(sweeps, (long) Math.max(0, left - sweeps) + drawsToFollow);
            tunings.forEach(Tuning::learn);
            if (chains.sweeps() >= nextRescue && !tunings.stream().allMatch(Tuning::settled)) {
                chains.rescue();
                nextRescue *= 2;
            }
        }
        if (settings.checked && fixed == null) {
            rescueUnmoved.run();
        }
        tunings.forEach(Tuning::freeze);
        chains.freeze();
        if (chains.sweeps() < end) {
            chains.skip((int) (end - chains.sweeps()), drawsToFollow);
        }
    }
}
