package io.credence.testing;

import io.credence.distribution.Distribution;
import io.credence.internal.graph.Notation;
import io.credence.internal.graph.Range;
import io.credence.internal.language.distribution.Law;
import io.credence.posterior.Marginal;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;

/**
 * Assertions on one quantity. Each allows for the Monte Carlo error at the false-alarm rate, and fails if the draws are
 * too few to tell: if a mean that is off by 0.3 sd would be within the tolerance, or an event is so rare that never
 * seeing it would be.
 */
public final class MarginalAssert {
    private static final double COARSEST_TOLERANCE = 0.3;
    private static final double FEWEST_EFFECTIVE_DRAWS = 200;
    private static final double ROUNDING = 1e-12;
    private static final double[] LEVELS = {0.001, 0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99, 0.999};
    private static final double[] CENTRAL_LEVELS = {0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95};

    private final Marginal marginal;
    private final FalseAlarms alarms;

    MarginalAssert(Marginal marginal, FalseAlarms alarms) {
        this.marginal = marginal.unchecked();
        this.alarms = alarms;
    }

    /** Lets right draws fail each of the following assertions with this probability. A higher one is stricter. */
    public MarginalAssert withFalseAlarmRate(double rate) {
        return new MarginalAssert(marginal, new FalseAlarms(rate));
    }

    /** Asserts the mean. The quantity must have a finite variance. */
    public MarginalAssert hasMean(double expected) {
        requireEnoughDraws();
        if (!isMeanOf(marginal, expected, COARSEST_TOLERANCE * marginal.sd(), "the mean")) {
            throw mismatch("the mean", expected, marginal.mean());
        }
        return this;
    }

    /** Asserts the standard deviation. The quantity must have a finite fourth moment. */
    public MarginalAssert hasSd(double expected) {
        requireEnoughDraws();
        double mean = marginal.mean();
        Marginal squares = marginal.map(x -> (x - mean) * (x - mean));
        double coarsest = 2 * COARSEST_TOLERANCE * squares.mean();
        if (!(expected >= 0 && isMeanOf(squares, expected * expected, coarsest, "the sd"))) {
            throw mismatch("the sd", expected, marginal.sd());
        }
        return this;
    }

    /** Asserts that at most a share p lies below this value, and at least that share at or below it. */
    public MarginalAssert hasQuantile(double p, double expected) {
        requireProbability("p", p);
        requireEnoughDraws();
        String what = "the " + p + " quantile";
        Share below = Share.of(marginal, x -> x < expected, alarms);
        Share upTo = Share.of(marginal, x -> x <= expected, alarms);
        if (below.isAbove(p, alarms) || upTo.isBelow(p, alarms) || Double.isNaN(expected)) {
            throw mismatch(what, expected, marginal.quantile(p));
        }
        if (p == 0 || p == 1 || !upTo.canTest(p, alarms)) {
            throw tooFew(what);
        }
        return this;
    }

    /** Asserts the probability of an event. With 0 or 1, it asserts only that no draw says otherwise. */
    public MarginalAssert hasProbability(DoublePredicate event, double expected) {
        requireProbability("expected", expected);
        requireEnoughDraws();
        Share share = Share.of(marginal, event, alarms);
        if (share.differsFrom(expected, alarms)) {
            throw mismatch("the probability of the event", expected, share.value());
        }
        if (!share.canTest(expected, alarms)) {
            throw tooFew("a probability of " + expected);
        }
        return this;
    }

    /** Asserts the support and the CDF of a distribution with constant arguments, continuous or discrete. */
    public MarginalAssert follows(Distribution distribution) {
        requireEnoughDraws();
        Law law = new Law(distribution);
        Range support = law.constraint().range();
        for (double draw : marginal.draws()) {
            if (draw < support.lower() || draw > support.upper() || (support.whole() && draw != Math.rint(draw))) {
                throw failure(marginal.name() + " was expected to follow " + law + ", which never gives its draw "
                        + draw + ".");
            }
        }
        double[] cuts = cutsAt(Arrays.stream(LEVELS).map(distribution::quantile), support.whole());
        FalseAlarms each = alarms.sharedBy(cuts.length);
        boolean tested = false;
        for (double cut : cuts) {
            double p = distribution.cdf(cut);
            Share share = Share.of(marginal, x -> x <= cut, each);
            if (share.differsFrom(p, each)) {
                throw mismatch("P(x <= " + brief(cut) + "), as under " + law + ",", p, share.value());
            }
            tested |= p > ROUNDING && p < 1 - ROUNDING && share.canTest(p, each);
        }
        if (!tested && distribution.quantile(ROUNDING) < distribution.quantile(1 - ROUNDING)) {
            throw tooFew("the rare values under " + law);
        }
        return this;
    }

    /** Asserts that independent draws, as from another engine or seed, have the same CDF. Both errors count. */
    public MarginalAssert agreesWith(Marginal other) {
        requireEnoughDraws();
        new MarginalAssert(other, alarms).requireEnoughDraws();
        Marginal pooled = Marginal.of(new double[][] {
            DoubleStream.concat(Arrays.stream(marginal.draws()), Arrays.stream(other.draws()))
                    .toArray()
        });
        boolean whole = Arrays.stream(pooled.draws()).allMatch(x -> x == Math.rint(x));
        double[] cuts = cutsAt(Arrays.stream(CENTRAL_LEVELS).map(pooled::quantile), whole);
        FalseAlarms each = alarms.sharedBy(cuts.length);
        for (double cut : cuts) {
            Share own = Share.of(marginal, x -> x <= cut, each);
            Share theirs = Share.of(other, x -> x <= cut, each);
            if (own.differsFrom(theirs, each)) {
                throw mismatch(
                        "P(x <= " + brief(cut) + "), as in the other draws" + seedOf(other, " (seed ", ")") + ",",
                        theirs.value(),
                        own.value());
            }
        }
        return this;
    }

    /** A whole number that holds much of the mass needs a cut on each side of it. */
    private static double[] cutsAt(DoubleStream quantiles, boolean whole) {
        return quantiles
                .flatMap(cut -> whole ? DoubleStream.of(cut - 1, cut) : DoubleStream.of(cut))
                .distinct()
                .toArray();
    }

    private boolean isMeanOf(Marginal terms, double expected, double coarsest, String what) {
        double mean = terms.mean();
        double sd = terms.sd();
        double gap = expected - mean;
        if (sd == 0) {
            return Math.abs(gap) <= ROUNDING * Math.abs(mean);
        }
        double effective = Math.pow(sd / terms.mcse(), 2);
        double errors = alarms.errors(effective);
        // Draws that miss a long tail understate both the mean and its error (Johnson 1978).
        double skewTowardExpected =
                Math.signum(gap) * terms.map(x -> Math.pow((x - mean) / sd, 3)).mean();
        double allowance = Math.max(0, skewTowardExpected) * (2 * errors * errors + 1) / (6 * Math.sqrt(effective));
        boolean close = Math.abs(gap) <= (errors + allowance) * terms.mcse();
        if (close && !(errors * terms.mcse() <= coarsest)) {
            throw tooFew(what);
        }
        return close;
    }

    void requireEnoughDraws() {
        if (!Double.isFinite(marginal.mean())) {
            throw failure("Some draws of " + marginal.name() + " are not finite.");
        }
        if (!(Math.min(marginal.ess(), marginal.essTail()) >= FEWEST_EFFECTIVE_DRAWS)) {
            throw tooFew("anything");
        }
    }

    private static void requireProbability(String name, double p) {
        if (!(p >= 0 && p <= 1)) {
            throw new IllegalArgumentException(
                    name + " is " + p + ", but a probability is from 0 to 1. Write 5% as 0.05.");
        }
    }

    private AssertionError mismatch(String what, double expected, double actual) {
        return failure("For " + marginal.name() + ", expected " + what + " to be " + brief(expected) + ", but found "
                + brief(actual) + ". Monte Carlo errors explain such a gap in fewer than 1 of "
                + Math.round(1 / alarms.rate()) + " runs.");
    }

    private AssertionError tooFew(String what) {
        return failure("Too few effective draws of " + marginal.name() + " to tell " + what + ". Draw more.");
    }

    private AssertionError failure(String message) {
        return new AssertionError(message + seedOf(marginal, " The seed was ", ".") + "\n" + marginal);
    }

    private static String seedOf(Marginal draws, String before, String after) {
        return draws.seed().isPresent() ? before + draws.seed().getAsLong() + after : "";
    }

    private static String brief(double value) {
        return value == Math.rint(value) ? Notation.of(value) : String.format(Locale.ROOT, "%.6g", value);
    }
}
