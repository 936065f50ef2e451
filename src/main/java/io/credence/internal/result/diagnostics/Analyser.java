package io.credence.internal.result.diagnostics;

import org.jspecify.annotations.Nullable;

/** Working memory for diagnostics, which one thread reuses from quantity to quantity. */
public final class Analyser {
    private @Nullable SplitDraws draws;

    SplitDraws load(double[][] chains) {
        if (draws == null || !draws.fits(chains)) {
            draws = new SplitDraws(chains.length, chains[0].length);
        }
        draws.load(chains);
        return draws;
    }
}
