package io.credence.internal.abc.learning;

import io.credence.internal.abc.encoding.Encoding;
import io.credence.internal.abc.network.CompiledNetwork;
import io.credence.internal.abc.network.Network;
import io.credence.internal.abc.simulation.Comparison;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether an observation is unlike the simulations as a whole: no parameters then make it nearly as likely as
 * they are. Plain data.
 *
 * @param least the log density below which it is
 */
public record Misfit(Network likelihood, double least) {
    /** Few simulations span little, so the limit lies at least this far below them. */
    private static final double LEAST_GAP = 8;

    /** So many of the least likely simulations show how heavy their tail is. */
    private static final int TAIL = 12;

    /** In that tail, the limit is this many times as rare as the least likely simulation. */
    private static final double TIMES_AS_RARE = 30;

    /**
     * At least as far below the least likely example as that is below their median, and further where noise has heavy
     * tails (Hill 1975).
     *
     * @param others more log densities that sound data had
     */
    static Misfit of(CompiledNetwork likelihood, Examples examples, double... others) {
        double[] own = likelihood.logDensities(Examples.joined(examples.inputs(), examples.features(), examples.all()));
        double[] sorted = DoubleStream.concat(Arrays.stream(own), Arrays.stream(others))
                .sorted()
                .toArray();
        double median = sorted[sorted.length / 2];
        double gap = LEAST_GAP + Math.sqrt(likelihood.network().sizes().outputs());
        double heaviness = IntStream.range(0, TAIL)
                .mapToDouble(i -> Math.log((gap + median - sorted[i]) / (gap + median - sorted[TAIL])))
                .average()
                .orElseThrow();
        double times = Math.max(2, Math.pow(TIMES_AS_RARE, heaviness));
        return new Misfit(likelihood.network(), Math.min(sorted[0] - gap, median - times * (median - sorted[0])));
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
                    + ". Widen the priors, or check the simulator and the data's units.";
        }
        return inCombination
                ? "The observation lies outside what the model simulates: its values, taken together, are far less"
                        + " likely than any simulation, whatever parameters the priors allow. Widen the priors, or"
                        + " check the simulator for a tie between its outputs, or noise that it leaves out."
                : null;
    }
}
