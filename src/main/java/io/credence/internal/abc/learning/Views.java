package io.credence.internal.abc.learning;

import io.credence.internal.abc.encoding.Encodings;
import io.credence.internal.abc.fit.Gains;
import io.credence.internal.abc.network.CompiledNetwork;
import io.credence.internal.abc.network.Training;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.random.Rng;
import java.util.List;

/**
 * The same simulations in two encodings, which are often one.
 *
 * @param whole that which loses least, by which an observation is judged strange
 * @param best that from which the posterior is learnt
 */
record Views(Examples whole, Examples best) {
    /**
     * An encoding that drops more takes over only if networks that learn from it do clearly better on simulations that
     * they have not seen.
     *
     * @param isLast false where a rough answer will do, and a linear regression's choice stands
     */
    static Views of(
            Experiment experiment, List<Particle> runs, double[][] free, boolean isLast, Rng rng, Workers workers) {
        double[][] inputs = experiment.space().asInputs(free);
        List<Examples> rivals =
                Encodings.worthTrying(experiment.comparison(), Particle.summaries(runs), inputs, rng, workers).stream()
                        .map(fit -> new Examples(fit.encoding(), free, inputs, fit.features(), fit.spread()))
                        .toList();
        Examples whole = rivals.get(0);
        if (rivals.size() == 1 || whole.encoding().size() == 0) {
            return new Views(whole, whole);
        }
        return new Views(whole, isLast ? bestOf(rivals, rng.nextLong(), workers) : rivals.get(1));
    }

    private static Examples bestOf(List<Examples> rivals, long key, Workers workers) {
        Examples best = rivals.get(0);
        double[] toBeat = heldOutScores(best, key, workers);
        for (Examples rival : rivals.subList(1, rivals.size())) {
            double[] scores = heldOutScores(rival, key, workers);
            if (Gains.areClear(scores, toBeat, rival.free()[0].length)) {
                best = rival;
                toBeat = scores;
            }
        }
        return best;
    }

    private static double[] heldOutScores(Examples examples, long key, Workers workers) {
        return Ensemble.EMPTY
                .grown(0, examples.foldsToJudgeBy(), examples, Training.roughSteps(examples.size()), key, workers)
                .posteriorScores(examples);
    }

    /** Likelihoods of the whole encoding: the ensemble's own if it has such, and otherwise one that is trained now. */
    List<CompiledNetwork> judges(Ensemble ensemble, long key, Workers workers) {
        return whole == best && !ensemble.likelihoods().isEmpty()
                ? ensemble.likelihoods()
                : Ensemble.EMPTY
                        .grown(1, 0, whole, Training.steps(whole.size()), key, workers)
                        .likelihoods();
    }
}
