package io.credence.internal.mcmc.chain;

import java.util.Optional;
import java.util.OptionalInt;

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

    /** Giving up wastes all that was spent, so a run goes on while it seems to need fewer budgets than this. */
    private static final double OVERRUN = 4;

    /** Until this share of the budget is spent, one excursion can mislead more, and the factor grows in proportion. */
    private static final double FORECAST_SETTLES = 0.125;

    /** Chains that have settled apart seldom meet, so they go on only if this share of the budget should do. */
    private static final double AFFORDABLE_IF_APART = 0.25;

    /** Less arithmetic than this, some tens of milliseconds' worth, is not worth a change of plan. */
    private static final double TRIFLING_WORK = WORK / 64;

    /** A second warm-up is as long as all before it. It must be followed by this many times as many sweeps. */
    private static final double RUN_PER_RETUNING = 12;

    private static final int LONGEST_RETUNING = 2000;

    /** A run of a fixed length may spend this many times that length on getting away from its start. */
    private static final int MOST_REDRAWS = 4;

    /** That length counts as so many sweeps more, since a short run's start takes no less time to forget. */
    private static final int REDRAW_ALLOWANCE = 1000;

    /** A round after few effective draws, or of dear sweeps, is at most this many times the last. */
    private static final double CAUTIOUS_GROWTH = 4;

    private static final double DEAR_SWEEP = 1e5;
    private static final double MOST_GROWTH = 1000;

    /** Ten times the arithmetic in diagnosing one draw of one quantity. */
    private static final double DEAR_ELEMENT = 1000;

    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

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
        long kept = keptSweeps(chains, assessment);
        boolean done = assessment.shortfall() <= 1 && kept == chains.span();
        if (done || !assessment.isCurable() || !isWorthGoingOn(chains, assessment)) {
            return Optional.empty();
        }
        return settings.draws == null ? Optional.of(longerRound(chains, assessment, kept)) : redraw(chains, kept);
    }

    /** How many of the latest sweeps are far enough from the start. A warm-up that the user set is trusted. */
    private long keptSweeps(Chains chains, Assessment assessment) {
        double time = autocorrelationTime(chains, assessment);
        double tooEarly = settings.warmup != null ? 0 : TIMES_DISCARDED * time - chains.discarded();
        return tooEarly <= 0 ? chains.span() : (long) Math.max(0, chains.span() - tooEarly - SPARE_TIMES * time - 1);
    }

    /** Where the length is fixed, all that can help is to draw it again further from the start. */
    private static Optional<Round> redraw(Chains chains, long kept) {
        boolean mayHelp = kept < chains.span() && chains.spent() < MOST_REDRAWS * (chains.span() + REDRAW_ALLOWANCE);
        return mayHelp ? Optional.of(new Round(kept, 1, chains.length())) : Optional.empty();
    }

    /** As many sweeps as should make up the shortfall and the budget allows, thinned where that loses nothing. */
    private Round longerRound(Chains chains, Assessment assessment, long kept) {
        double affordable = kept + budget(chains) * (settings.maxDraws == null ? OVERRUN : 1) - chains.spent();
        double span = Math.min(affordable, chains.span() * growth(chains, assessment));
        double stride = Math.min(autocorrelationTime(chains, assessment) / DRAWS_IN_TIME, span / LONGEST_FIRST_ROUND);
        int thinning = (int) Math.max(1, stride / chains.stride());
        return new Round(kept, thinning, (int) Math.min(LONGEST_ARRAY, Math.ceil(span / chains.stride() / thinning)));
    }

    /** The sweeps that one effective draw takes. */
    static double autocorrelationTime(Chains chains, Assessment assessment) {
        return (double) chains.span() * chains.count() / assessment.effectiveDraws();
    }

    /** Whether so much work is still to come that another plan might repay a fresh warm-up. */
    boolean isFarFromDone(Chains chains, Assessment assessment) {
        double sweeps = chains.span() * (assessment.shortfall() - 1);
        return settings.draws == null
                && settings.maxDraws == null
                && !assessment.chainsAreApart()
                && sweeps > chains.sweeps()
                && sweeps * chains.sweepCost() > TRIFLING_WORK;
    }

    /** The sweeps for a second warm-up, if the run will be so long that they are a small part of it. */
    OptionalInt retuning(Chains chains, Assessment assessment) {
        long sweeps = chains.sweeps();
        boolean pays =
                settings.warmup == null && chains.span() * (assessment.shortfall() - 1) > RUN_PER_RETUNING * sweeps;
        return pays ? OptionalInt.of((int) Math.min(LONGEST_RETUNING, sweeps)) : OptionalInt.empty();
    }

    /** Few effective draws say little of the sweeps still needed, and a long round is lost if it needs repair. */
    private static double growth(Chains chains, Assessment assessment) {
        if (assessment.shortfall() <= 1) {
            return 1;
        }
        boolean dear = chains.sweepCost() > DEAR_SWEEP;
        boolean cautious = dear || assessment.effectiveDraws() < FEWEST_EFFECTIVE_DRAWS;
        // The least of many noisy estimates is too low, so where another look costs little, go only part of the way.
        boolean looksAgain = dear
                && chains.sweepCost() * chains.stride()
                        > DEAR_ELEMENT * chains.drawn().traces().size();
        double shortfall = looksAgain ? Math.sqrt(assessment.shortfall()) : assessment.shortfall();
        return Math.min(MARGIN * shortfall, cautious ? CAUTIOUS_GROWTH : MOST_GROWTH);
    }

    /** After its grace, a run is given up once the share of the budget that it seems to need is out of reach. */
    private boolean isWorthGoingOn(Chains chains, Assessment assessment) {
        double share = (double) chains.spent() / budget(chains);
        if (settings.maxDraws != null) {
            return share < 1;
        }
        double needed = share * Math.max(1, assessment.shortfall());
        return assessment.chainsAreApart()
                ? share < GRACE_IF_APART || needed < AFFORDABLE_IF_APART
                : share < GRACE || needed < OVERRUN * Math.max(1, FORECAST_SETTLES / share);
    }

    /** The budget: the sweeps of each chain after warm-up, at what a sweep has cost so far. */
    private long budget(Chains chains) {
        if (settings.maxDraws != null) {
            return settings.maxDraws;
        }
        double sweeps = Math.max(FEWEST_SWEEPS, Math.min(MOST_SWEEPS, WORK / chains.sweepCost()));
        double demand = Math.max(1, settings.effectiveDraws / 1000.0) * Math.max(1, 4.0 / settings.chains);
        return (long) (sweeps * demand * (settings.precisions.isEmpty() ? 1 : PRECISION_ALLOWANCE));
    }
}
