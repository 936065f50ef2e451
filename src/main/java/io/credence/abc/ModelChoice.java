package io.credence.abc;

import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Particle;
import io.credence.model.Model;
import io.credence.posterior.Estimate;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Posterior probabilities of models, given the summaries. They are those given the data only if the summaries are
 * sufficient across the models: being sufficient within each is not enough (Robert et al. 2011).
 */
public final class ModelChoice {
    private final List<Experiment> experiments;
    private final Outcome outcome;
    private final long seed;

    ModelChoice(List<Experiment> experiments, Outcome outcome, long seed, boolean checked) {
        this.experiments = experiments;
        this.outcome = outcome;
        this.seed = seed;
        AbcPosterior.requireSound(
                experiments.get(0),
                outcome,
                seed,
                checked,
                () -> posterior(owner(outcome.particles().get(0))));
    }

    /** The model's posterior probability, with its Monte Carlo error. */
    public Estimate probability(Model model) {
        return probability(indexOf(model));
    }

    /** The posterior of one model's parameters, from its share of the draws. */
    public AbcPosterior posterior(Model model) {
        return posterior(indexOf(model));
    }

    /** Each model's probability, in the order given. */
    @Override
    public String toString() {
        return IntStream.range(0, experiments.size())
                .mapToObj(k -> "model " + k + ": " + probability(k))
                .collect(Collectors.joining("\n"));
    }

    private Estimate probability(int index) {
        int draws = outcome.particles().size();
        return Estimate.ofEvent((double) particlesOf(index).size() / draws, draws);
    }

    private AbcPosterior posterior(int index) {
        List<Particle> own = particlesOf(index);
        if (own.isEmpty()) {
            throw new IllegalArgumentException(
                    "Model " + index + " won no draws. Sample it by itself for its posterior.");
        }
        return AbcPosterior.of(experiments.get(index), outcome.withParticles(own), seed);
    }

    private List<Particle> particlesOf(int index) {
        return outcome.particles().stream()
                .filter(particle -> owner(particle) == index)
                .toList();
    }

    private int owner(Particle particle) {
        return (int) (particle.index() % experiments.size());
    }

    private int indexOf(Model model) {
        int index = experiments.stream().map(Experiment::model).toList().indexOf(model);
        if (index < 0) {
            throw new IllegalArgumentException("That model was not compared. Pass one of those given to choose(...).");
        }
        return index;
    }
}
