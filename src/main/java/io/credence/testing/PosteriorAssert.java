package io.credence.testing;

import io.credence.distribution.Distribution;
import io.credence.expr.Real;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.util.List;

/** Assertions on a posterior's quantities, by name or by expression. {@link MarginalAssert} explains each. */
public final class PosteriorAssert {
    private final Posterior posterior;
    private final FalseAlarms alarms;

    PosteriorAssert(Posterior posterior, FalseAlarms alarms) {
        this.posterior = posterior;
        this.alarms = alarms;
    }

    /** Lets right draws fail each of the following assertions with this probability. A higher one is stricter. */
    public PosteriorAssert withFalseAlarmRate(double rate) {
        return new PosteriorAssert(posterior, new FalseAlarms(rate));
    }

    /** Asserts the mean of a named quantity. */
    public PosteriorAssert hasMean(String name, double expected) {
        on(posterior.get(name)).hasMean(expected);
        return this;
    }

    /** Asserts the mean of an expression. */
    public PosteriorAssert hasMean(Real expression, double expected) {
        on(posterior.get(expression)).hasMean(expected);
        return this;
    }

    /** Asserts the standard deviation of a named quantity. */
    public PosteriorAssert hasSd(String name, double expected) {
        on(posterior.get(name)).hasSd(expected);
        return this;
    }

    /** Asserts the standard deviation of an expression. */
    public PosteriorAssert hasSd(Real expression, double expected) {
        on(posterior.get(expression)).hasSd(expected);
        return this;
    }

    /** Asserts a quantile of a named quantity. */
    public PosteriorAssert hasQuantile(String name, double p, double expected) {
        on(posterior.get(name)).hasQuantile(p, expected);
        return this;
    }

    /** Asserts a quantile of an expression. */
    public PosteriorAssert hasQuantile(Real expression, double p, double expected) {
        on(posterior.get(expression)).hasQuantile(p, expected);
        return this;
    }

    /** Asserts the distribution of a named quantity. */
    public PosteriorAssert follows(String name, Distribution distribution) {
        on(posterior.get(name)).follows(distribution);
        return this;
    }

    /** Asserts the distribution of an expression. */
    public PosteriorAssert follows(Real expression, Distribution distribution) {
        on(posterior.get(expression)).follows(distribution);
        return this;
    }

    /** Asserts the probability of a condition such as {@code a.gt(b)}. */
    public PosteriorAssert hasProbability(Real condition, double expected) {
        double share = posterior.probability(condition);
        if (share == 0 || share == 1) {
            // A condition that never changes says nothing of how many draws count, so the quantities must.
            posterior.names().forEach(name -> on(posterior.get(name)).requireEnoughDraws());
        }
        on(posterior.get(condition)).hasProbability(x -> x == 1, expected);
        return this;
    }

    /** Asserts that an independent run agrees on every quantity of this one. The false-alarm rate is for them all. */
    public PosteriorAssert agreesWith(Posterior other) {
        List<String> names = posterior.names();
        FalseAlarms each = alarms.sharedBy(names.size());
        names.forEach(name -> new MarginalAssert(posterior.get(name), each).agreesWith(other.get(name)));
        return this;
    }

    private MarginalAssert on(Marginal marginal) {
        return new MarginalAssert(marginal, alarms);
    }
}
