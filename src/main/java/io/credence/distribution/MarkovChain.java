package io.credence.distribution;

import io.credence.expr.Expr;
import io.credence.expr.Levels;
import io.credence.expr.Mat;
import io.credence.expr.Vec;
import io.credence.internal.language.distribution.Law;
import io.credence.internal.language.distribution.Markov;
import java.util.List;

/**
 * States numbered from 0, each of which depends only on the one before it in its series. It is the hidden part of a
 * {@code hiddenMarkov}, a prior for states that other statements read, or the likelihood of states that were seen.
 */
public interface MarkovChain extends VectorDistribution {
    /** n states. {@code initial} gives the chances of the first, and row i of {@code transition} those after i. */
    static MarkovChain of(Vec initial, Mat transition, int n) {
        return Law.checked(Markov.ofOneSeries(initial, List.of(transition), false, n));
    }

    /**
     * A state for each row of many series. Each series' rows are in order of time, and they may be interleaved.
     * {@code initial} is one vector for all series, or a matrix with a row for each.
     */
    static MarkovChain of(Expr initial, Mat transition, Levels series) {
        return Law.checked(Markov.ofSeries(initial, List.of(transition), false, series));
    }

    /**
     * States whose transitions change from row to row, as with predictors. There is a matrix for each state i: its row
     * t has the chances of state t if the one before it was i. That of a series' first row is not used.
     */
    static MarkovChain of(Vec initial, List<Mat> transitions) {
        return Law.checked(Markov.ofOneSeries(
                initial,
                transitions,
                true,
                transitions.isEmpty() ? 0 : transitions.get(0).rows()));
    }

    /** The same for many series. */
    static MarkovChain of(Expr initial, List<Mat> transitions, Levels series) {
        return Law.checked(Markov.ofSeries(initial, transitions, true, series));
    }

    /** How many states there are to be in. */
    int states();
}
