package io.credence.internal.abc.learning;

import io.credence.internal.abc.encoding.Encoding;
import io.credence.internal.abc.network.CompiledNetwork;
import io.credence.internal.abc.network.Network;
import io.credence.internal.abc.simulation.Comparison;
import io.credence.model.Summaries;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether an observation is unlike the simulations as a whole: no parameters then make it nearly as likely as
 * those that were held out. Plain data.
 *
 * @param least the log density below which it is
 */
public record Misfit(Network likelihood, double least) {
    /** Few simulations span little, so the limit lies at least this far below them. */
    private static final double LEAST_GAP = 8;

    /** As far below the least of these log densities of held-out simulations as that is below their median. */
    static Misfit of(Network likelihood, double[] heldOut) {
        double[] levels = Summaries.quantiles(0, 0.5).of(heldOut);
        return new Misfit(
                likelihood,
                levels[0]
                        - Math.max(
                                levels[1] - levels[0],
                                LEAST_GAP + Math.sqrt(likelihood.sizes().outputs())));
    }

    /** The highest log density that any of these inputs give to the features. */
    static double plausibility(CompiledNetwork likelihood, double[] features, double[][] inputs) {
        return Arrays.stream(likelihood.logDensities(new double[][] {features}, inputs)[0])
                .max()
                .orElseThrow();
    }

    boolean isShownBy(double plausibility) {
        return plausibility < least;
    }

    /** Null unless the observation is out of reach in one value, or {@code inCombination}. */
    static @Nullable String fault(Encoding encoding, Comparison comparison, boolean inCombination) {
        String value = encoding.outOfReach(comparison);
        if (value != null) {
            return "The observation lies outside what the model simulates: " + value
                    + " is far beyond every simulation."
                    + " Widen the priors, or check the simulator and the data's units.";
        }
        return inCombination
                ? "The observation lies outside what the model simulates: its values, taken together, are far less"
                        + " likely than any simulation, whatever parameters the priors allow. Widen the priors, or"
                        + " check the simulator for a tie between its outputs, or noise that it leaves out."
                : null;
    }
}
