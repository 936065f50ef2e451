package io.credence.internal.mcmc.chain;

import java.util.Optional;

/** Decides after each round whether the chains go on, and for how long. It counts arithmetic, and never time. */
final class StoppingRule {
    /**
     * The next round.
     *
     * @param keptSweeps the draws of this many of the latest sweeps stay
     * @param thinning they are thinned by this further factor
     * @param length the draws that each chain is then to hold
     */
    record Round(long keptSweeps, int thinning, int length) {}

    /** Fewer effective draws than this give diagnostics that cannot themselves be relied on. */
    static final int FEWEST_EFFECTIVE_DRAWS = 100;

    private static final int SHORTEST_FIRST_ROUND = 50;
    private static final int LONGEST_FIRST_ROUND = 500;

    /** The estimate of the effective draws is noisy, and a round that just misses costs another. */
    private static final double FIRST_MARGIN = 1.4;

    private static final double MARGIN = 1.12;

    /** A start is forgotten, however far out it was, after this many autocorrelation times. */
    private static final double TIMES_DISCARDED = 25;

    /** So many more are dropped that a slightly longer time at the next check costs no round. */
    private static final double SPARE_TIMES = 7.5;

    /** More draws than this in an autocorrelation time add cost and no information. */
    private static final double DRAWS_IN_TIME = 8;

    /** The arithmetic that a chain may spend on each 1,000 effective draws: some seconds' worth. */
    private static final double WORK = 2e10;

    private static final double FEWEST_SWEEPS = 1e4;
    private static final double MOST_SWEEPS = 2e6;

    /** A precision can ask for many times the effective draws. */
    private static final int PRECISION_ALLOWANCE = 16;

    /** The shares of its budget that a run always gets: any run, and one whose chains have settled apart. */
    private static final double GRACE = 1.0 / 16;

    private static final double GRACE_IF_APART = 1.0 / 1024;

    /** A round after so few effective draws, or of sweeps this dear, is at most this many times the last. */
    private static final double CAUTIOUS_GROWTH = 4;

    private static final double DEAR_SWEEP = 1e5;
    private static final double MOST_GROWTH = 1000;

    private final Settings settings;

    StoppingRule(Settings settings) {
        this.settings = settings;
    }

    /** The effective draws that every quantity must have. */
    double wanted() {
        return settings.draws == null ? settings.effectiveDraws : FEWEST_EFFECTIVE_DRAWS;
    }

    /** The draws of each chain before the first check: enough if they are independent, and else enough to tell. */
    int firstLength() {
        if (settings.draws != null) {
            return settings.draws;
        }
        double ifIndependent = FIRST_MARGIN * settings.effectiveDraws / settings.chains;
        int length = (int) Math.min(LONGEST_FIRST_ROUND, Math.max(SHORTEST_FIRST_ROUND, ifIndependent));
        return settings.maxDraws == null ? length : Math.min(length, settings.maxDraws);
    }

    /** Empty if no further round is needed, or none can help. */
    Optional<Round> next(Chains chains, Assessment assessment) {
        long span = chains.span();
        double autocorrelationTime = (double) span * chains.count() / assessment.effectiveDraws();
        double tooEarly = settings.warmup != null ? 0 : TIMES_DISCARDED * autocorrelationTime - chains.discarded();
        long kept = tooEarly <= 0 ? span : (long) Math.max(0, span - tooEarly - SPARE_TIMES * autocorrelationTime - 1);
        boolean done = assessment.shortfall() <= 1 && kept == span;
        if (done || !assessment.isCurable() || !isWorthGoingOn(chains, assessment)) {
            return Optional.empty();
        }
        if (settings.draws != null) {
            // The length is fixed, so all that can help is to draw it again further from the start.
            boolean mayHelp = kept < span && chains.spent() < CAUTIOUS_GROWTH * (span + 1000);
            return mayHelp ? Optional.of(new Round(kept, 1, chains.length())) : Optional.empty();
        }
        double newSpan =
                Math.min((double) kept + mostSweeps(chains) - chains.spent(), span * growth(chains, assessment));
        double stride = Math.min(autocorrelationTime / DRAWS_IN_TIME, newSpan / LONGEST_FIRST_ROUND);
        int thinning = (int) Math.max(1, stride / chains.stride());
        int length = (int) Math.min(Integer.MAX_VALUE - 8, Math.ceil(newSpan / chains.stride() / thinning));
        return Optional.of(new Round(kept, thinning, length));
    }

    /** Whether so much work is still to come that another plan might repay a fresh warm-up. */
    boolean isFarFromDone(Chains chains, Assessment assessment) {
        double sweeps = chains.span() * (assessment.shortfall() - 1);
        return settings.draws == null
                && settings.maxDraws == null
                && !assessment.chainsAreApart()
                && sweeps > chains.sweeps()
                && sweeps * chains.sweepCost() > GRACE * WORK / 4;
    }

    /** Few effective draws say little of the sweeps still needed, and a long round is lost if it needs repair. */
    private static double growth(Chains chains, Assessment assessment) {
        boolean cautious = assessment.effectiveDraws() < FEWEST_EFFECTIVE_DRAWS || chains.sweepCost() > DEAR_SWEEP;
        return assessment.shortfall() <= 1
                ? 1
                : Math.min(MARGIN * assessment.shortfall(), cautious ? CAUTIOUS_GROWTH : MOST_GROWTH);
    }

    /** A run is given up if it could not finish even at twice its pace. Early on, one excursion can mislead more. */
    private boolean isWorthGoingOn(Chains chains, Assessment assessment) {
        double share = (double) chains.spent() / mostSweeps(chains);
        if (share >= 1 || settings.maxDraws != null) {
            return share < 1;
        }
        double needed = share * assessment.shortfall();
        return assessment.chainsAreApart()
                ? share < GRACE_IF_APART || needed < 0.25
                : share < GRACE || needed < Math.max(2, 0.5 / share);
    }

    /** The most sweeps of each chain after warm-up, at what a sweep has cost so far. */
    private long mostSweeps(Chains chains) {
        if (settings.maxDraws != null) {
            return settings.maxDraws;
        }
        double sweeps = Math.max(FEWEST_SWEEPS, Math.min(MOST_SWEEPS, WORK / chains.sweepCost()));
        double demand = Math.max(1, settings.effectiveDraws / 1000.0) * Math.max(1, 4.0 / settings.chains);
        return (long) (sweeps * demand * (settings.precisions.isEmpty() ? 1 : PRECISION_ALLOWANCE));
    }
}
