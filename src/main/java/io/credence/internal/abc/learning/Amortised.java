package io.credence.internal.abc.learning;

import io.credence.internal.abc.encoding.Encoding;
import io.credence.internal.abc.fit.FittedMixture;
import io.credence.internal.abc.network.CompiledNetwork;
import io.credence.internal.abc.network.Network;
import io.credence.internal.abc.network.Training;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Keys;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.simulation.ProbitCoordinates;
import io.credence.internal.abc.simulation.Space;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The posterior of any data, as it was learnt from simulations of the whole prior (Papamakarios and Murray 2016). Plain
 * data.
 *
 * @param whole the encoding in which data are judged strange
 * @param misfit has the one likelihood, which serves only to tell strange data
 */
public record Amortised(
        Encoding encoding,
        List<Network> posteriors,
        Widening widening,
        Encoding whole,
        Misfit misfit,
        Gaps gaps,
        long simulations,
        long failures) {
    private static final int MEMBERS = 4;
    private static final int TRIALS_IN_FOLD = 250;

    /** An observation is judged by the best of this many draws of its posterior. */
    private static final int SUSPECTS = 128;

    /** The networks, ready to answer from any thread. */
    public final class Compiled {
        private final Space space;
        private final List<CompiledNetwork> members;
        private final CompiledNetwork likelihood;

        private Compiled(Space space) {
            this.space = space;
            this.members = posteriors.stream().map(CompiledNetwork::new).toList();
            this.likelihood = new CompiledNetwork(misfit.likelihood());
        }

        /** Independent draws of the posterior of this comparison's observation. */
        public Outcome outcome(Comparison comparison, int size, int count, Rng rng) {
            double[] features = encoding.features(comparison.observed());
            List<FittedMixture> own =
                    members.stream().map(member -> member.given(features)).toList();
            FittedMixture posterior = FittedMixture.pooled(own).widened(1 / widening.power());
            List<Particle> draws = allowedDraws(posterior, size, count, rng);
            double[] all = whole.features(comparison.observed());
            boolean isStrange = draws.size() < count
                    || gaps.hold(all)
                    || misfit.isShownBy(plausibility(likelihood, space, posterior, all, rng));
            String outside = Misfit.fault(whole, comparison, isStrange);

            return new Outcome(
                    draws,
                    1,
                    Double.NaN,
                    simulations,
                    failures,
                    outside != null ? outside : widening.fault(),
                    error(own, posterior),
                    Amortised.this.toString());
        }

        /** Fewer, if nearly all of the mixture lies where the prior is 0. */
        private List<Particle> allowedDraws(FittedMixture posterior, int size, int count, Rng rng) {
            ProbitCoordinates coordinates = space.coordinates();
            double[] free = new double[space.size()];
            List<Particle> draws = new ArrayList<>();
            for (long tries = 0; draws.size() < count && tries < 100L * (draws.size() + 10); tries++) {
                double[] parameters = new double[size];
                posterior.draw(rng, free);
                if (Double.isFinite(coordinates.constrain(free, parameters))) {
                    draws.add(Particle.drawn(draws.size(), parameters));
                }
            }
            return draws;
        }

        private double error(List<FittedMixture> own, FittedMixture posterior) {
            double[][] means = own.stream().map(FittedMixture::mean).toArray(double[][]::new);
            return Ensemble.error(means, posterior.variances(), encoding.size(), simulations - failures);
        }
    }

    /** Refuses runs from which nothing can be learnt. */
    public static Amortised train(
            Experiment experiment, List<Particle> runs, long simulations, long key, Workers workers) {
        long failures = simulations - runs.size();
        if (runs.size() < Examples.FEWEST) {
            throw new IllegalArgumentException(Examples.tooFew(simulations, failures));
        }
        Rng rng = Keys.rng(key);
        Space space = experiment.space();
        Views views = Views.of(experiment, runs, space.free(runs, rng), true, rng, workers);
        Examples examples = views.best();
        Examples whole = views.whole();
        if (examples.encoding().size() == 0) {
            throw new IllegalArgumentException(
                    "Every simulation gave the same summaries, so nothing can be learnt. Check the simulator"
                            + " and the priors.");
        }
        Ensemble ensemble = Ensemble.EMPTY.grown(
                whole == examples ? 1 : 0, MEMBERS, examples, Training.steps(examples.size()), key, workers);
        CompiledNetwork judge = views.judges(ensemble, key, workers).get(0);
        List<FittedMixture> answers = new ArrayList<>();
        List<double[]> truths = new ArrayList<>();
        DoubleStream.Builder plausibilities = DoubleStream.builder();
        for (int fold = 0; fold < MEMBERS; fold++) {
            for (int i : Examples.spaced(examples.heldOut(fold), TRIALS_IN_FOLD)) {
                workers.checkCancelled();
                FittedMixture answer = ensemble.posteriors().get(fold).given(examples.features()[i]);
                answers.add(answer);
                truths.add(examples.free()[i]);
                if (fold == 0) {
                    plausibilities.add(plausibility(judge, space, answer, whole.features()[i], rng));
                }
            }
        }
        return new Amortised(
                examples.encoding(),
                ensemble.posteriors().stream().map(CompiledNetwork::network).toList(),
                Widening.from(1, power -> IntStream.range(0, answers.size())
                        .mapToObj(i -> misses(answers.get(i).widened(1 / power), truths.get(i)))
                        .toArray(double[][]::new)),
                whole.encoding(),
                Misfit.of(judge, whole, plausibilities.build().toArray()),
                Gaps.of(whole),
                simulations,
                failures);
    }

    public Compiled compiled(Space space) {
        return new Compiled(space);
    }

    @Override
    public String toString() {
        return "learnt the posterior of any data from " + encoding + "; " + widening;
    }

    private static double[] misses(FittedMixture answer, double[] truth) {
        return IntStream.range(0, truth.length)
                .mapToDouble(j -> Widening.miss(answer.cdf(j, truth[j]), 0))
                .toArray();
    }

    /** The highest log density that the features have, given any of some draws of their posterior. */
    private static double plausibility(
            CompiledNetwork likelihood, Space space, FittedMixture posterior, double[] features, Rng rng) {
        double[][] draws = new double[SUSPECTS][space.size()];
        Arrays.stream(draws).forEach(draw -> posterior.draw(rng, draw));
        return Misfit.plausibility(likelihood, features, space.asInputs(draws));
    }
}
