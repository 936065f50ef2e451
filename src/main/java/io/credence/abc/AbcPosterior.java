package io.credence.abc;

import io.credence.internal.abc.AbcFit;
import io.credence.internal.abc.engine.Faults;
import io.credence.internal.abc.fit.Weights;
import io.credence.internal.abc.result.Adjustment;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.result.Resampled;
import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Keys;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.simulation.Space;
import io.credence.internal.result.draws.History;
import io.credence.internal.result.posterior.Fit;
import io.credence.internal.run.Counts;
import io.credence.model.Model;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Posterior;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The result of ABC. Like any posterior's, its draws are equally weighted: where the engine weights its particles they
 * are resampled, and the effective sample sizes count the duplicates. The particles themselves are here too.
 */
public final class AbcPosterior extends Posterior {
    static {
        AbcFit.ACCESS.give(new AbcFit.Access() {
            @Override
            public AbcFit of(AbcPosterior posterior) {
                return posterior.fit;
            }

            @Override
            public AbcPosterior restore(Posterior draws, AbcFit fit) {
                return new AbcPosterior(draws, fit, () -> new Space(draws.model()));
            }
        });
    }

    private final AbcFit fit;
    private final Outcome outcome;
    private final Supplier<Space> space;

    private AbcPosterior(Posterior draws, AbcFit fit, Supplier<Space> space) {
        super(draws);
        this.fit = fit;
        this.outcome = fit.outcome();
        this.space = space;
    }

    static AbcPosterior of(Experiment experiment, Outcome outcome, long seed) {
        return of(experiment.model(), experiment, outcome, seed);
    }

    private static AbcPosterior of(Model model, Experiment experiment, Outcome outcome, long seed) {
        return new AbcPosterior(
                Fit.posterior(model, Resampled.of(outcome, Keys.rng(seed)).draws(model), seed),
                new AbcFit(outcome, experiment.comparison().observed(), false),
                experiment::space);
    }

    private AbcPosterior with(Outcome other, Resampled draws, boolean smoothed) {
        return new AbcPosterior(
                Fit.posterior(
                        model(),
                        draws.draws(model()),
                        seed(),
                        History.UNKNOWN,
                        Fit.of(this).provenance()),
                new AbcFit(other, fit.observed(), smoothed),
                space);
    }

    /** The posterior of a run that made its own checks. The model may have other data than the experiment's. */
    static AbcPosterior learnt(Model model, Experiment experiment, Outcome outcome, long seed, boolean checked) {
        AbcPosterior posterior = of(model, experiment, outcome, seed);
        if (checked && outcome.fault() != null) {
            throw new ConvergenceException(outcome.fault(), posterior);
        }
        return posterior;
    }

    /** The posterior of a run that has no fault. */
    static AbcPosterior trusted(Experiment experiment, Outcome outcome, long seed, boolean checked) {
        if (outcome.method() != null) {
            return learnt(experiment.model(), experiment, outcome, seed, checked);
        }
        requireSound(experiment, outcome, seed, checked, () -> of(experiment, outcome, seed));
        return of(experiment, outcome, seed);
    }

    static void requireSound(
            Experiment experiment, Outcome outcome, long seed, boolean checked, Supplier<AbcPosterior> soFar) {

        Comparison comparison = experiment.comparison();
        // A user's own threshold may stand for noise that the simulator leaves out.
        boolean jointly = comparison.form() == Comparison.Form.INFERRED;
        String unreachable = checked ? Faults.unreachable(comparison, outcome.particles(), jointly) : null;
        String other = checked && unreachable == null
                ? outcome.fault()
                : outcome.acceptingBlur().fault();
        String fault = Stream.of(unreachable, other).filter(Objects::nonNull).collect(Collectors.joining(" "));
        if (outcome.particles().isEmpty()) {
            throw new IllegalArgumentException(fault + " The seed was " + seed + ".");
        }
        if (!fault.isEmpty()) {
            throw new ConvergenceException(fault, soFar.get());
        }
    }

    /** A row for each particle, with the elements of all parameters in the order declared. */
    public double[][] particles() {
        return outcome.particles().stream()
                .map(particle -> particle.parameters().clone())
                .toArray(double[][]::new);
    }

    /** The weight of each particle. They sum to 1. */
    public double[] weights() {
        return Particle.weights(outcome.particles());
    }

    /** The distance of each particle's simulation from the observation; 0 where a density was fitted or learnt. */
    public double[] distances() {
        return outcome.particles().stream().mapToDouble(Particle::distance).toArray();
    }

    /**
     * The threshold that was given or, without one, the largest distance kept. NaN where a density was fitted or
     * learnt.
     */
    public double threshold() {
        return outcome.threshold();
    }

    /** The simulations spent, with pilot runs and failed ones. */
    public long simulations() {
        return outcome.simulations();
    }

    /** The simulations that failed, by giving NaN. None of them is ever kept. */
    public long failures() {
        return outcome.failures();
    }

    /**
     * Corrects each particle for the gap between its summaries and the observed ones, by local-linear regression. This
     * removes much of the blur that a threshold causes. Draws stay inside the support, and discrete ones stay put.
     */
    public AbcPosterior adjusted() {
        Outcome moved = Adjustment.of(space.get(), fit.observed(), outcome, Keys.rng(seed() + 1));
        AbcPosterior adjusted = with(moved, Resampled.of(moved, Keys.rng(seed())), false);
        return fit.smoothed() ? adjusted.smoothed(Fit.of(this).draws().size()) : adjusted;
    }

    /**
     * This many distinct draws, from a kernel estimate of the particles' density. They stay inside the support, and
     * hold no more information than the particles: the effective sample sizes do not grow.
     */
    public AbcPosterior smoothed(int draws) {
        Counts.atLeast(1, "draws", draws);
        double effective = outcome.chains() == 1
                ? Weights.effectiveSize(weights())
                : names().stream()
                        .mapToDouble(name -> get(name).ess())
                        .filter(ess -> ess > 0)
                        .min()
                        .orElse(1);
        return with(
                outcome,
                Resampled.smoothed(space.get(), outcome.particles(), draws, effective, Keys.rng(seed()))
                        .worthAtMost(Fit.of(this).draws().essCap()),
                true);
    }

    /** The table of summaries, what the run spent and, for {@link Abc#auto}, what it chose. */
    @Override
    public String toString() {
        String cut = Double.isNaN(threshold()) ? "" : String.format(Locale.ROOT, ", threshold %.3g", threshold());
        return super.toString().stripTrailing()
                + String.format(
                        Locale.ROOT,
                        "\n%,d %s from %,d simulations (%,d failed)",
                        outcome.particles().size(),
                        outcome.method() == null ? "particles" : "draws",
                        simulations(),
                        failures())
                + cut
                + (outcome.method() == null ? "" : "\n" + outcome.method());
    }
}
