package io.credence.testing;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Node;
import io.credence.internal.run.Seeds;
import io.credence.model.Model;
import io.credence.model.Simulator;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.posterior.Sampler;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a model finds known parameters again in data simulated from them. One fit, so it is quick, and it catches
 * gross faults; {@link Calibration} catches subtle ones. Immutable: each setting returns a new check.
 */
public final class Recovery {
    private static final double TAIL = 0.05;
    private static final double FEWEST_EFFECTIVE_DRAWS = 200;

    private final Rehearsal rehearsal;
    private final FalseAlarms alarms;
    private final @Nullable Long seed;

    private Recovery(Rehearsal rehearsal, FalseAlarms alarms, @Nullable Long seed) {
        this.rehearsal = rehearsal;
        this.alarms = alarms;
        this.seed = seed;
    }

    /** A check of this model under this sampler. The model's own data give only the sizes. */
    public static Recovery of(Model model, Sampler sampler) {
        return new Recovery(Rehearsal.of(model, sampler), new FalseAlarms(0.001), null);
    }

    /** Sets a parameter's true value. Those that are not set are drawn from their priors. */
    public Recovery truth(Real parameter, double value) {
        return truth(parameter, nodeOf(Functions.real(value)));
    }

    /** Sets a vector's true values. */
    public Recovery truth(Vec parameter, double... values) {
        return truth(parameter, nodeOf(Functions.vec(values)));
    }

    /** Sets a matrix's true values. */
    public Recovery truth(Mat parameter, double[][] values) {
        return truth(parameter, nodeOf(Functions.mat(values)));
    }

    private Recovery truth(Expr parameter, Node value) {
        return new Recovery(rehearsal.withTruth(parameter, value), alarms, seed);
    }

    /** Makes the named data with your own code, so that a likelihood which disagrees with it can be caught. */
    public Recovery simulator(String name, Simulator simulator) {
        return new Recovery(rehearsal.withSimulator(name, simulator), alarms, seed);
    }

    /**
     * Lets a sound model fail with this probability; by default 0.001. It holds for true values that are typical of the
     * prior, and posterior tails no heavier than exponential.
     */
    public Recovery falseAlarmRate(double rate) {
        return new Recovery(rehearsal, new FalseAlarms(rate), seed);
    }

    /** Fixes the true values, the data and the fit. Without a seed each check picks its own, and reports it. */
    public Recovery seed(long value) {
        return new Recovery(rehearsal, alarms, value);
    }

    /**
     * Simulates and fits, and returns the fit. A posterior that the data leave wide passes, so look at its width too.
     *
     * @throws AssertionError if a true value lies far in a tail of its posterior, or if the fit cannot be trusted
     */
    public Posterior check() {
        long key = Seeds.orFresh(seed);
        Rehearsal.Refit fit = rehearsal.run(Rng.of(key));
        FalseAlarms each = alarms.sharedBy(fit.findings().size());
        List<String> faults = fit.fault().map(List::of).orElseGet(() -> fit.findings().stream()
                .flatMap(finding -> faultOf(finding, each).stream())
                .limit(10)
                .toList());
        if (!faults.isEmpty()) {
            throw new AssertionError("Recovery failed with seed " + key + ".\n" + String.join("\n", faults));
        }
        return fit.posterior();
    }

    private static Optional<String> faultOf(Rehearsal.Finding finding, FalseAlarms alarms) {
        Marginal draws = finding.draws();
        if (!(Math.min(draws.ess(), draws.essTail()) >= FEWEST_EFFECTIVE_DRAWS)) {
            return Optional.of("Too few effective draws of " + finding.name() + " to tell. Draw more.");
        }
        if (alarms.rejects(upperTail(draws, finding.truth()))
                || alarms.rejects(upperTail(draws.map(x -> -x), -finding.truth()))) {
            return Optional.of(String.format(
                    Locale.ROOT,
                    "The true value of %s is %.6g, but 99%% of its posterior lies in %s.",
                    finding.name(),
                    finding.truth(),
                    draws.interval(0.99)));
        }
        return Optional.empty();
    }

    /** The chance of this value or more. The draws cannot reach that far, so an exponential tail is fitted to them. */
    private static double upperTail(Marginal marginal, double value) {
        double start = marginal.quantile(1 - TAIL);
        if (value <= start) {
            return TAIL;
        }
        double[] excesses = Arrays.stream(marginal.draws())
                .filter(x -> x > start)
                .map(x -> x - start)
                .toArray();
        if (excesses.length == 0) {
            // A discrete quantity that never went higher: the draws can only bound the chance that it does.
            return marginal.unchecked().sd() > 0 || value - start <= 1 ? 1 / marginal.essTail() : 0;
        }
        double count = TAIL * marginal.essTail();
        double scale = Arrays.stream(excesses).average().orElseThrow();
        return TAIL * Math.pow(1 + (value - start) / (count * scale), -count);
    }
}
