package io.credence.internal.mcmc.approximation;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.fold.Term;
import io.credence.internal.sampler.Target;
import io.credence.internal.sampler.Tuning;
import java.util.List;
import java.util.Optional;

/**
 * An exact chain over a few shaping numbers and the white noise of a nearly Gaussian field. Either may be empty. As a
 * target, it is the density of the shaping numbers given the present noise.
 */
interface Walk extends Target {
    /** The chain must be many times longer than this, and each of its sweeps takes a density for each. */
    int MOST_SHAPING = 24;

    /** A chain from the point's values. */
    static Walk of(Problem problem, Point point, Workers workers) throws Refusal {
        Block unknowns = problem.unknowns();
        Block rough = unknowns.without(problem.smooth());
        if (!rough.isEmpty()) {
            throw new Refusal("The density has no gradient in " + rough + ".");
        }
        if (problem.joint().touching(unknowns).stream().anyMatch(Term::isGuard)) {
            throw new Refusal("The density may end at an edge, which its gradient does not show.");
        }
        Optional<Walk> whitened = FieldWalk.of(problem, point);
        workers.checkCancelled();
        return whitened.isPresent() ? whitened.get() : PlainWalk.of(problem, point, workers);
    }

    /** What its approximation is, in a few words. */
    String method();

    Block shaping();

    Block field();

    List<Tuning> tunings();

    void advance();

    /** Ends all learning but the tuning's. */
    void settle();

    /** A copy of the shaping parameters' coordinates. */
    double[] position();

    /**
     * Writes the field's values, their Gaussian's mean, and the Newton step from that mean which the gradient at those
     * values calls for. It is 0 if the Gaussian is exact. Returns the log density.
     */
    double measure(double[] values, double[] mean, double[] step);

    /** Roughly the log of the marginal density, at a position however far away. */
    double height(double[] position);

    /** Sets the point's shaping parameters, and writes the field's values for some noise. False if it has none. */
    boolean colour(double[] position, double[] noise, double[] values);
}
