package io.credence.abc;

import io.credence.internal.abc.learning.Amortised;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.abc.simulation.Comparison.Form;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.run.Fingerprint;
import io.credence.model.Model;
import io.credence.posterior.ConvergenceException;
import io.credence.random.Rng;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/**
 * The posterior of any data that a model simulates, learnt once by {@link Abc#train}. An answer needs no simulation,
 * and takes milliseconds. Immutable, and safe to use from several threads.
 */
public final class Estimator {
    private final Experiment experiment;
    private final EstimatorFile contents;
    private final Amortised.Compiled networks;

    private Estimator(Experiment experiment, EstimatorFile contents) {
        this.experiment = experiment;
        this.contents = contents;
        this.networks = contents.trained().compiled(experiment.space());
    }

    static Estimator of(Experiment experiment, Amortised trained, long seed, int draws, boolean checked) {
        return new Estimator(experiment, new EstimatorFile(fingerprint(experiment), seed, draws, checked, trained));
    }

    /**
     * Only likelihoods show anything of their data, and what is done for simulators then ignores the values observed.
     */
    static Experiment experimentOf(Model model) {
        Experiment written = Experiment.of(model);
        return Declarations.of(model).ofKind(Likelihood.class).isEmpty() ? written : written.in(Form.INFERRED);
    }

    private static String fingerprint(Experiment experiment) {
        return Fingerprint.of(experiment.model(), experiment.comparison().observed());
    }

    /**
     * Reads an estimator, for the model that it was trained on, with the same data. The simulator is never called.
     *
     * @throws IOException if the file is damaged, or holds no estimator
     */
    public static Estimator load(Path file, Model model) throws IOException {
        EstimatorFile contents = EstimatorFile.read(file);
        Experiment experiment = experimentOf(model);
        if (!contents.model().equals(fingerprint(experiment))) {
            throw new IllegalArgumentException(file + " was trained on another model. Load it with the same priors,"
                    + " summaries and data as train was given, and pass new data to posterior.");
        }
        return new Estimator(experiment, contents);
    }

    /** Writes the networks and the engine's settings, in one step. */
    public void save(Path file) throws IOException {
        contents.write(file);
    }

    /**
     * The posterior with other values for one data set, as many as before. The same values give the same draws.
     *
     * @throws ConvergenceException if they are unlike anything simulated
     */
    public AbcPosterior posterior(String name, double[] observed) {
        return posterior(Map.of(name, observed));
    }

    /** The posterior with other values for any of the data sets. The rest keep those that were trained with. */
    public AbcPosterior posterior(Map<String, double[]> observed) {
        Model model = experiment.model();
        for (Map.Entry<String, double[]> set : observed.entrySet()) {
            model = model.withData(set.getKey(), set.getValue());
        }
        Comparison comparison = experiment.comparison().observing(model);
        Rng rng = Rng.of(contents.seed(), Arrays.hashCode(comparison.observed()));
        Outcome outcome = networks.outcome(comparison, experiment.size(), contents.draws(), rng);
        if (outcome.particles().isEmpty()) {
            throw new IllegalArgumentException(outcome.fault());
        }
        return AbcPosterior.learnt(model, experiment, outcome, contents.seed(), contents.checked());
    }

    /** What was learnt, and how it did on simulations that were held out. */
    @Override
    public String toString() {
        return contents.trained().toString();
    }
}
