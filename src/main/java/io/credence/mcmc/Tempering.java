package io.credence.mcmc;

import io.credence.internal.mcmc.evidence.TemperedRun;
import io.credence.internal.result.posterior.Fit;
import io.credence.internal.run.Counts;
import io.credence.internal.run.Seeds;
import io.credence.model.Model;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Sampler;
import org.jspecify.annotations.Nullable;

/**
 * Tempered sequential Monte Carlo: particles are drawn from the priors, and the likelihood is raised from the power 0
 * to 1. It weighs modes that chains cannot cross, and gives the evidence. It needs proper priors and no gradient, and
 * suits up to some tens of parameters, discrete ones too. Immutable: each setting returns a new one.
 */
public final class Tempering implements Sampler {
    private final int effectiveDraws;
    private final double evidenceError;
    private final @Nullable Long seed;
    private final int threads;

    Tempering() {
        this(1000, 0.1, null, Runtime.getRuntime().availableProcessors());
    }

    private Tempering(int effectiveDraws, double evidenceError, @Nullable Long seed, int threads) {
        this.effectiveDraws = effectiveDraws;
        this.evidenceError = evidenceError;
        this.seed = seed;
        this.threads = threads;
    }

    /** Uses enough particles for every parameter to have this many effective draws; by default, 1,000. */
    public Tempering effectiveDraws(int count) {
        return new Tempering(Counts.atLeast(1, "effectiveDraws", count), evidenceError, seed, threads);
    }

    /** Uses enough particles for the log evidence to have at most this standard error; by default, 0.1. */
    public Tempering evidenceError(double error) {
        if (!(error > 0 && error <= 0.3)) {
            throw new IllegalArgumentException("evidenceError is " + error
                    + ", but must be positive, and at most 0.3: a larger error cannot itself be estimated.");
        }
        return new Tempering(effectiveDraws, error, seed, threads);
    }

    @Override
    public Tempering seed(long seed) {
        return new Tempering(effectiveDraws, evidenceError, seed, threads);
    }

    @Override
    public Tempering threads(int threads) {
        return new Tempering(effectiveDraws, evidenceError, seed, Counts.atLeast(1, "threads", threads));
    }

    /** Draws from the posterior and estimates the evidence, or throws {@link ConvergenceException}. */
    @Override
    public TemperedPosterior sample(Model model) {
        long chosen = Seeds.orFresh(seed);
        TemperedRun.Result outcome = new TemperedRun(model, effectiveDraws, evidenceError, chosen).run(threads);
        var posterior = new TemperedPosterior(Fit.posterior(model, outcome.draws(), chosen), outcome.logEvidence());
        if (outcome.failure() != null) {
            throw new ConvergenceException(outcome.failure(), posterior);
        }
        return posterior;
    }
}
