package io.credence.internal.abc.engine;

import io.credence.internal.abc.distance.Focus;
import io.credence.internal.abc.result.Blur;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.Comparison;
import org.jspecify.annotations.Nullable;

/**
 * How long the rounds of a run that chooses its own threshold are, and when it ends. It ends once the blur is under the
 * Monte Carlo error of its draws. Where that would cost too much, a tenth of a standard deviation will do, and then
 * caps the effective draws that it reports. Where even that is out of reach, it gives up at once.
 *
 * @param shortest the fewest simulations of a last round, however small the blur seems
 * @param longest the most simulations of any round
 * @param result null until the run has ended
 */
record Schedule(
        Goal goal,
        long shortest,
        long longest,
        Turn turn,
        long spent,
        long failures,
        @Nullable Outcome result) {
    /**
     * The round under way.
     *
     * @param retries how many rounds have been repeated for their uneven weights
     * @param gaps the {@link Round#gaps} to expect of it, unless its proposal or distance is better than the last
     */
    @SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
    record Turn(int number, int retries, long size, double[] gaps) {}

    /** The largest blur that is returned, in standard deviations, unless the Monte Carlo error is larger still. */
    private static final double LARGEST_BLUR = 0.1;
    /** The same for raw values, whose blur can be some times what is measured. */
    private static final double LARGEST_RAW_BLUR = 0.03;
    /** The share of the budget that a round may take to get below that. */
    private static final double SHARE_FOR_POLISH = 0.05;
    /** Gains that go on for more rounds than this are the noise of the fits. */
    private static final int MOST_GAINS = 200;
    /** A proposal catches up with the posterior in a round or two, or never. */
    private static final int MOST_RETRIES = 3;
    /** Rounds grow at least this much, so that the earlier ones cost no more than the last. */
    private static final double LEAST_GROWTH = 2;
    /** A forecast is not trusted further than this. */
    private static final double MOST_GROWTH = 16;

    /** Draws that are blurred by less than this show where the posterior lies. */
    private static final double ROUGH_BLUR = 0.5;

    static Schedule start(Goal goal, Comparison comparison, long shortest, long longest) {
        Turn first = new Turn(0, 0, firstSize(comparison, goal.draws()), new double[0]);
        return new Schedule(goal, shortest, longest, first, 0, 0, null);
    }

    static long firstSize(Comparison comparison, int draws) {
        return 2L * Review.width(comparison, draws);
    }

    /** What the round under way looks for. */
    Goal aim(Comparison comparison) {
        return Goal.nearest(Review.width(comparison, goal.draws()), turn.size);
    }

    /** The same, for a run that has made these simulations too. */
    Schedule after(long simulations, long failed) {
        return new Schedule(goal, shortest, longest, turn, spent + simulations, failures + failed, result);
    }

    /** The draws of a round, with all that the run has spent. */
    Outcome outcome(Search search) {
        return search.narrowed(goal.draws())
                .outcome()
                .costing(spent + search.simulations(), failures + search.failures());
    }

    /**
     * What follows a finished round.
     *
     * @param review null if the round has too few particles to be reviewed
     */
    Schedule next(Search search, @Nullable Review review, Comparison comparison) {
        if (review == null) {
            return afterFailures(search);
        }
        Outcome drawn = after(review.simulations(), review.failures()).outcome(search);
        Round round = Round.of(search, drawn, review.blur(), comparison.observed());
        long affordable = affordable(drawn);
        boolean canRepeat = round.size() <= affordable;
        boolean isShort =
                round.size() < Math.min(shortest, affordable) && !round.blur().equals(Blur.NONE);
        double needed = needed(round, canRepeat ? affordable : 0, comparison);
        boolean isSharp = needed <= round.size();

        if (isSharp && !isShort && round.isUneven() && canRepeat && turn.retries < MOST_RETRIES) {
            return followedBy(round, round.size(), turn.retries + 1);
        }
        if (isSharp && !round.hasCollapsed()) {
            return isShort
                    ? grown(round, (double) shortest)
                    : ended(drawn.blurredBy(round.blur().size()));
        }
        if (canRepeat && turn.number < MOST_GAINS && round.hasGainedOn(turn.gaps)) {
            return followedBy(round, round.size(), turn.retries);
        }
        if (isShort) {
            return grown(round, (double) shortest);
        }
        boolean isHopeless = isSharp
                || needed > unspent(drawn)
                || round.size() == longest
                || Faults.unreachable(comparison, drawn.particles(), true) != null;
        if (canRepeat && !isHopeless) {
            return grown(round, LEAST_GROWTH * needed); // A margin, since a round that just fails is wasted.
        }
        return ended(
                round.hasCollapsed()
                        ? drawn.withFault(Faults.uneven(drawn))
                        : drawn.blurredBy(round.blur().size())
                                .withFault(Faults.blurred(round.blur(), drawn, comparison)));
    }

    /**
     * Whether a round has found the posterior, and one that is at most one step longer than the shortest would end the
     * run.
     */
    boolean isNearEnd(Round round) {
        return round.blur().size() < ROUGH_BLUR && polished(round) <= MOST_GROWTH * shortest;
    }

    /** The simulations of a round whose blur is under the Monte Carlo error. */
    private double polished(Round round) {
        return round.sizeFor(new Blur(monteCarloError(), LARGEST_BLUR));
    }

    private double monteCarloError() {
        return 1 / Math.sqrt(goal.draws());
    }

    /** The simulations of a round that would end the run. */
    private double needed(Round round, long affordable, Comparison comparison) {
        double polished = polished(round);
        double largest = Math.max(monteCarloError(), Focus.isRaw(comparison) ? LARGEST_RAW_BLUR : LARGEST_BLUR);
        return polished <= Math.min((double) affordable, SHARE_FOR_POLISH * goal.budget())
                ? polished
                : round.sizeFor(new Blur(largest, LARGEST_BLUR));
    }

    /** So many simulations failed that the draws are not yet there. Three more is the rule for a count of none. */
    private Schedule afterFailures(Search search) {
        Outcome drawn = outcome(search);
        long size = search.simulations();
        double needed = (double) size * goal.draws() / (search.kept().size() + 3);
        return needed > affordable(drawn)
                ? ended(drawn)
                : grown(new Round(drawn, size, Blur.UNKNOWN, 1, new double[0]), LEAST_GROWTH * needed);
    }

    private long unspent(Outcome drawn) {
        return goal.budget() - drawn.simulations() - Review.MOST_SIMULATIONS;
    }

    private long affordable(Outcome drawn) {
        return Math.min(longest, unspent(drawn));
    }

    private Schedule grown(Round round, double wanted) {
        double size = Math.max(LEAST_GROWTH * round.size(), Math.min(MOST_GROWTH * round.size(), wanted));
        return followedBy(round, Math.min(affordable(round.drawn()), (long) size), turn.retries);
    }

    private Schedule followedBy(Round round, long size, int retries) {
        Turn next = new Turn(turn.number + 1, retries, size, round.gapsAt(size));
        return new Schedule(
                goal,
                shortest,
                longest,
                next,
                round.drawn().simulations(),
                round.drawn().failures(),
                null);
    }

    private Schedule ended(Outcome outcome) {
        return new Schedule(goal, shortest, longest, turn, outcome.simulations(), outcome.failures(), outcome);
    }
}
