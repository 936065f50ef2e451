package io.credence.testing;

import io.credence.posterior.Marginal;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;

/**
 * Assertions on one quantity, within 4.5 Monte Carlo standard errors: right draws fail one comparison in about 150,000.
 * Draws that are too few to tell fail too.
 */
public final class MarginalAssert {
    private static final double ERRORS = 4.5;
    private static final double FEWEST_EFFECTIVE_DRAWS = 200;

    private final Marginal marginal;

    MarginalAssert(Marginal marginal) {
        this.marginal = marginal;
        if (!(Math.min(marginal.ess(), marginal.essTail()) >= FEWEST_EFFECTIVE_DRAWS)) {
            throw new AssertionError("Too few effective draws to tell. Draw more.\n" + marginal);
        }
    }

    /** Asserts the mean. */
    public MarginalAssert hasMean(double expected) {
        return compare("mean", marginal.mean(), expected, marginal.mcse());
    }

    /** Asserts the standard deviation. The quantity must have a finite fourth moment. */
    public MarginalAssert hasSd(double expected) {
        double mean = marginal.mean();
        Marginal squares = mapped(x -> (x - mean) * (x - mean));
        return compare("sd", marginal.sd(), expected, squares.mcse() / (2 * marginal.sd()));
    }

    /** Asserts that a share p of a continuous quantity lies below this value. */
    public MarginalAssert hasQuantile(double p, double expected) {
        return hasProbability(x -> x <= expected, p);
    }

    /** Asserts the probability of an event. */
    public MarginalAssert hasProbability(DoublePredicate event, double expected) {
        Marginal indicator = mapped(x -> event.test(x) ? 1 : 0);
        double effective = indicator.sd() > 0 ? Math.pow(indicator.sd() / indicator.mcse(), 2) : marginal.essTail();
        return compare("probability", indicator.mean(), expected, Math.sqrt(expected * (1 - expected) / effective));
    }

    private Marginal mapped(DoubleUnaryOperator function) {
        double[][] chains = marginal.chains();
        for (double[] chain : chains) {
            Arrays.setAll(chain, i -> function.applyAsDouble(chain[i]));
        }
        return Marginal.of(chains);
    }

    private MarginalAssert compare(String what, double actual, double expected, double error) {
        if (!(Math.abs(actual - expected) <= ERRORS * error)) {
            throw new AssertionError(String.format(
                    Locale.ROOT,
                    "Expected a %s of %s, but found %s: %.1f Monte Carlo errors away.%n%s",
                    what,
                    expected,
                    actual,
                    Math.abs(actual - expected) / error,
                    marginal));
        }
        return this;
    }
}
