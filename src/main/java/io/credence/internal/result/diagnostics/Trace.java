package io.credence.internal.result.diagnostics;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The draws of one quantity, chain by chain, and whatever has been computed from them so far. Safe to share between
 * threads: two that race compute the same result.
 */
public final class Trace {
    /** The shortest chains that have diagnostics. */
    public static final int MIN_LENGTH = 6;

    private final double[][] chains;
    private final boolean wholeNumbers;
    private final double essCap;
    private volatile @Nullable Moments moments;
    private volatile @Nullable Diagnostics diagnostics;
    private volatile @Nullable Double essOfMean;
    private volatile double @Nullable [] sorted;
    private volatile @Nullable Boolean dominated;

    /**
     * Wraps chains of one length, without copying: nobody may change them afterwards.
     *
     * @param wholeNumbers whether quantiles must be values that were drawn
     * @param essCap the most effective draws to report, as when draws were resampled from fewer; infinite for no cap
     */
    public Trace(double[][] chains, boolean wholeNumbers, double essCap) {
        requireRectangular(chains);
        if (!(essCap > 0)) {
            throw new IllegalArgumentException("essCap is " + essCap + ", but must be positive.");
        }
        this.chains = chains;
        this.wholeNumbers = wholeNumbers;
        this.essCap = essCap;
    }

    /** Wraps chains without copying; the quantity counts as whole-numbered if all its draws are. */
    public static Trace of(double[][] chains) {
        return of(chains, Double.POSITIVE_INFINITY);
    }

    /** The same for one chain. */
    public static Trace ofChain(double[] draws) {
        return of(new double[][] {draws});
    }

    /** As {@link #of(double[][])}, reporting at most {@code essCap} effective draws. */
    public static Trace of(double[][] chains, double essCap) {
        return new Trace(chains, areWholeNumbers(chains), essCap);
    }

    /** The chains themselves, not a copy. */
    public double[][] chains() {
        return chains;
    }

    /** One draw, counted one chain after another. */
    public double at(int draw) {
        return chains[draw / length()][draw % length()];
    }

    /** A new array of all draws, one chain after another. */
    public double[] draws() {
        double[] draws = new double[size()];
        for (int chain = 0; chain < chains.length; chain++) {
            System.arraycopy(chains[chain], 0, draws, chain * length(), length());
        }
        return draws;
    }

    /** The draws in each chain. */
    public int length() {
        return chains[0].length;
    }

    /** The draws in all chains. */
    public int size() {
        return chains.length * length();
    }

    public boolean wholeNumbers() {
        return wholeNumbers;
    }

    public double essCap() {
        return essCap;
    }

    public double mean() {
        return moments().mean();
    }

    public double sd() {
        return moments().sd();
    }

    /** Whether the mean, and with it the sd and the error, rests on a few draws from a {@link HeavyTail}. */
    public boolean isDominatedByFew() {
        Boolean known = dominated;
        if (known == null) {
            double farthest = moments().largestDeviation();
            known = HeavyTail.isSuspect(farthest, sd(), worth())
                    && HeavyTail.outruns(farthest, diagnostics(), worth())
                    && hasHeavyTail();
            dominated = known;
        }
        return known;
    }

    /** Notes that the quantity cannot leave [−1, 1], so that draws which were missed move its mean by little. */
    public void markAsProbability() {
        dominated = false;
    }

    private boolean hasHeavyTail() {
        HeavyTail tail = new HeavyTail(diagnostics().median(), worth());
        for (double[] chain : chains) {
            tail.add(chain, chain.length);
        }
        return tail.dominatesTheMean(sd());
    }

    private double worth() {
        return Math.min(size(), essCap);
    }

    /** The quantile at p in [0, 1]; NaN if any draw is. */
    public double quantile(double p) {
        return Quantiles.of(sorted(), p, wholeNumbers);
    }

    /** The ends of the shortest interval that holds this share of the draws; NaN if any draw is. */
    public double[] shortestInterval(double mass) {
        double[] draws = sorted();
        int span = Quantiles.countHolding(mass, draws.length) - 1;
        int best = 0;
        double shortest = Double.POSITIVE_INFINITY;
        for (int i = 0; i + span < draws.length; i++) {
            double width = draws[i + span] - draws[i];
            if (width < shortest) {
                shortest = width;
                best = i;
            }
        }
        return new double[] {draws[best], draws[best + span]};
    }

    public Diagnostics diagnostics() {
        return diagnostics(new Analyser());
    }

    /** The diagnostics, computed in the analyser's memory unless they are known already. */
    public Diagnostics diagnostics(Analyser analyser) {
        Diagnostics known = diagnostics;
        if (known == null) {
            known = canBeDiagnosed()
                    ? analyser.load(chains).diagnose(wholeNumbers, essCap)
                    : new Diagnostics(
                            quantile(0.05), quantile(0.5), quantile(0.95), Double.NaN, Double.NaN, Double.NaN);
            diagnostics = known;
        }
        return known;
    }

    /** The standard error of the mean: 0 for a constant, and NaN where the diagnostics are. */
    public double mcse() {
        return mcse(new Analyser());
    }

    /** As {@link #mcse()}, in the analyser's memory. A {@link Verdict} has no use for it, so it is computed apart. */
    public double mcse(Analyser analyser) {
        Double ess = essOfMean;
        if (ess == null) {
            ess = canBeDiagnosed() ? analyser.load(chains).essOfMean(moments().scale()) : Double.NaN;
            essOfMean = ess;
        }
        return sd() / Math.sqrt(Math.min(ess, essCap));
    }

    /** The chains whose draws are all the same. */
    public BitSet constantChains() {
        BitSet constant = new BitSet();
        for (int c = 0; c < chains.length; c++) {
            double[] chain = chains[c];
            int same = 1;
            while (same < chain.length && chain[same] == chain[0]) {
                same++;
            }
            constant.set(c, same == chain.length);
        }
        return constant;
    }

    boolean isFinite() {
        for (double[] chain : chains) {
            for (double draw : chain) {
                if (!Double.isFinite(draw)) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean canBeDiagnosed() {
        return length() >= MIN_LENGTH && isFinite();
    }

    private Moments moments() {
        Moments known = moments;
        if (known == null) {
            known = Moments.of(chains);
            moments = known;
        }
        return known;
    }

    private double[] sorted() {
        double[] known = sorted;
        if (known == null) {
            known = new double[] {Double.NaN};
            if (!Double.isNaN(mean()) || Arrays.stream(draws()).noneMatch(Double::isNaN)) {
                known = Quantiles.sort(draws(), wholeNumbers);
            }
            sorted = known;
        }
        return known;
    }

    private static boolean areWholeNumbers(double[][] chains) {
        for (double[] chain : chains) {
            for (double draw : chain) {
                if (draw != Math.rint(draw)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static void requireRectangular(double[][] chains) {
        if (chains.length == 0 || chains[0].length == 0) {
            throw new IllegalArgumentException("chains is empty. Give one row for each chain, with at least one draw.");
        }
        for (int chain = 1; chain < chains.length; chain++) {
            if (chains[chain].length != chains[0].length) {
                throw new IllegalArgumentException("chains[" + chain + "] has " + chains[chain].length
                        + " draws, but chains[0] has " + chains[0].length + ". Cut them to one length.");
            }
        }
    }
}
