package io.credence.posterior;

import io.credence.data.Table;
import io.credence.internal.result.diagnostics.Analyser;
import io.credence.internal.result.diagnostics.HeavyTail;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.posterior.Marginals;
import io.credence.internal.result.posterior.SummaryTable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;

/**
 * The draws of one quantity, with their summaries and diagnostics. Immutable and safe to share between threads; each
 * figure is computed when first asked for.
 *
 * <p>The diagnostics are those of Vehtari et al. (2021) and agree with R's {@code posterior}. Where that has no answer
 * for a constant, here it has an R-hat of 1, an MCSE of 0 and as many effective draws as draws. They are NaN if a draw
 * is not finite, or if the chains have fewer than six draws each.
 *
 * <p>Where a few extreme draws would decide the mean, {@link #mean}, {@link #sd} and {@link #mcse} throw {@link
 * IllegalStateException}, unless you ask for them {@link #unchecked}. Every other figure is always given.
 */
public final class Marginal {
    static {
        Marginals.FACTORY.give((name, trace) -> new Marginal(trace, () -> name, OptionalLong.empty()));
    }

    private final Trace trace;
    private final Supplier<String> name;
    private final OptionalLong seed;
    private final boolean checked;

    Marginal(Trace trace, String name, long seed) {
        this(trace, () -> name, OptionalLong.of(seed));
    }

    Marginal(Trace trace, Supplier<String> name, OptionalLong seed) {
        this(trace, name, seed, true);
    }

    private Marginal(Trace trace, Supplier<String> name, OptionalLong seed, boolean checked) {
        this.trace = trace;
        this.name = name;
        this.seed = seed;
        this.checked = checked;
    }

    /** Summarises draws made elsewhere: finite numbers, one row for each chain, all of one length. They are copied. */
    public static Marginal of(double[][] chains) {
        double[][] copy = copyOf(chains);
        for (int chain = 0; chain < copy.length; chain++) {
            for (int draw = 0; draw < copy[chain].length; draw++) {
                if (!Double.isFinite(copy[chain][draw])) {
                    throw new IllegalArgumentException("chains[" + chain + "][" + draw + "] is " + copy[chain][draw]
                            + ", but draws must be finite. Leave that iteration out of every chain.");
                }
            }
        }
        return new Marginal(Trace.of(copy), () -> "the quantity", OptionalLong.empty());
    }

    /** The quantity's name, or its formula if it has none. */
    public String name() {
        return name.get();
    }

    /** The same draws under another name, which tables and pictures show. */
    public Marginal named(String newName) {
        return new Marginal(trace, () -> newName, seed, checked);
    }

    /** A row for each marginal, with the columns of {@link MarginalSummary}. A figure that is NaN there is a gap. */
    public static Table table(List<Marginal> marginals) {
        return Table.of(MarginalSummary.of(marginals.stream()
                .map(marginal -> Map.entry(marginal.name(), marginal.trace))
                .toList()));
    }

    MarginalSummary summary(Analyser analyser) {
        return MarginalSummary.of(name(), trace, analyser);
    }

    /** The seed of the run that these draws come from; empty for draws made elsewhere. */
    public OptionalLong seed() {
        return seed;
    }

    /** The draws of a function of this quantity. They line up with these, and hold no more information. */
    public Marginal map(DoubleUnaryOperator function) {
        double[][] chains = chains();
        for (double[] chain : chains) {
            Arrays.setAll(chain, i -> function.applyAsDouble(chain[i]));
        }
        return new Marginal(Trace.of(chains, trace.essCap()), () -> "a function of " + name(), seed, checked);
    }

    /** Whether the draws can estimate the mean: false where their tail is so heavy that a few of them decide it. */
    public boolean hasReliableMean() {
        return !trace.isDominatedByFew();
    }

    /** The same, but giving the mean, sd and MCSE of these draws, and of any {@link #map}, however heavy the tail. */
    public Marginal unchecked() {
        return new Marginal(trace, name, seed, false);
    }

    private Trace withReliableMean() {
        if (checked && !hasReliableMean()) {
            throw new IllegalStateException(HeavyTail.refusal(name())
                    + " Use a quantile, an interval or a probability, or give the scales priors with lighter tails."
                    + " To have the figure anyway, call unchecked() on the marginal.");
        }
        return trace;
    }

    /** The mean of all draws. */
    public double mean() {
        return withReliableMean().mean();
    }

    /** The standard deviation of all draws, with divisor n − 1. */
    public double sd() {
        return withReliableMean().sd();
    }

    /**
     * The value with a share p of the draws at or below it. It is interpolated between neighbouring draws, except for
     * a quantity in whole numbers, where it is always a value that was drawn.
     */
    public double quantile(double p) {
        return trace.quantile(Interval.requireShare("p", p));
    }

    /** The central interval with this posterior mass, such as 0.9: it leaves equal tails. */
    public Interval interval(double mass) {
        double tail = (1 - Interval.requireShare("mass", mass)) / 2;
        return new Interval(quantile(tail), quantile(1 - tail));
    }

    /** The highest-density interval: the shortest with this posterior mass. It is one piece, even over two modes. */
    public Interval hdi(double mass) {
        double[] ends = trace.shortestInterval(Interval.requireShare("mass", mass));
        return new Interval(ends[0], ends[1]);
    }

    /** The Monte Carlo standard error of {@link #mean}. */
    public double mcse() {
        return withReliableMean().mcse();
    }

    /** The bulk effective sample size: how many independent draws would locate the centre as well. */
    public double ess() {
        return trace.diagnostics().ess();
    }

    /**
     * The tail effective sample size: the smaller of those at the 5% and 95% quantiles. A quantile that no draw
     * exceeds, as with a discrete quantity, is left out; if both are, this is {@link #ess}.
     */
    public double essTail() {
        return trace.diagnostics().essTail();
    }

    /** The rank-normalised split R-hat: near 1 if the chains agree in location and spread, larger if not. */
    public double rHat() {
        return trace.diagnostics().rHat();
    }

    /** A copy of all draws, one chain after another. */
    public double[] draws() {
        return trace.draws();
    }

    /** A copy of the draws, with one row for each chain. */
    public double[][] chains() {
        return copyOf(trace.chains());
    }

    /** A summary table of one row. */
    @Override
    public String toString() {
        return SummaryTable.format(List.of(""), List.of(trace));
    }

    private static double[][] copyOf(double[][] chains) {
        double[][] copy = new double[chains.length][];
        for (int chain = 0; chain < chains.length; chain++) {
            copy[chain] = chains[chain].clone();
        }
        return copy;
    }
}
