package io.credence.internal.abc.learning;

import io.credence.internal.abc.fit.FittedMixture;
import io.credence.internal.abc.network.CompiledNetwork;
import io.credence.internal.abc.network.Training;
import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Keys;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.simulation.Space;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.numeric.parallel.Workers;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The likelihood of the observation, as it was learnt from the simulations in a region. Networks learn the density of
 * the data and that of the parameters, and simulations that were held out decide which kind is used, and how widely.
 */
final class LearntLikelihood {

    private static final int MOST_NEAREST = 400;
    private static final int MOST_CANDIDATES = 4_000;

    private final Space space;
    private final Allocation allocation;
    private final Examples examples;
    private final Examples whole;

    /** Likelihoods of the whole encoding; none for a rough answer. */
    private final List<CompiledNetwork> judges;

    private final double[] observed;

    /** Of each example from the observation. */
    private final double[] distances;

    private final Survival survival;
    private final Ensemble ensemble;
    private final List<FittedMixture> posteriors;

    /** The weight of the likelihoods, beside that of the posteriors. */
    private final double share;

    private final Widening widening;

    /**
     * @param failed the coordinates of the region's runs that failed
     * @param isLast false where a rough answer will do, since it only guides the next round
     */
    LearntLikelihood(
            Experiment experiment,
            Allocation allocation,
            Views views,
            double[][] failed,
            boolean isLast,
            long key,
            Workers workers) {
        this.space = experiment.space();
        this.allocation = allocation;
        this.examples = views.best();
        this.whole = views.whole();
        this.observed = examples.encoding().features(experiment.comparison().observed());
        this.distances = examples.distances(examples.features(), observed);
        int steps = isLast ? Training.steps(examples.size()) : Training.roughSteps(examples.size());
        int judged = examples.foldsToJudgeBy();
        this.survival = Survival.of(examples.inputs(), space.asInputs(failed), steps, Keys.of(key, -2), workers);
        Ensemble trained = Ensemble.EMPTY.grown(judged, judged, examples, steps, key, workers);
        if (isLast) {
            trained = trained.withBestNoise(examples, steps, key, workers);
        }
        Lineup lineup = new Lineup(trained, judged, examples, distances, this::logAllocations, workers);
        this.share = lineup.bestShare();
        if (isLast) {
            int members = share > 0 && share < 1 ? judged + 1 : judged + 2;
            trained = trained.grown(share > 0 ? members : 0, share < 1 ? members : 0, examples, steps, key, workers);
            lineup = new Lineup(trained, members, examples, distances, this::logAllocations, workers);
        }
        this.ensemble = trained;
        this.judges = isLast ? views.judges(trained, key, workers) : List.of();
        this.widening = lineup.widening(share);
        this.posteriors = share == 1
                ? List.of()
                : ensemble.posteriors().stream()
                        .map(network -> network.given(observed))
                        .toList();
    }

    /** The log likelihood at each point, up to a constant. */
    double[] logLikelihoods(double[][] points, double[] logPriors) {
        return Rows.mean(byMember(points, logPriors));
    }

    /** What each member of the ensemble makes of the points. */
    double[][] byMember(double[][] points, double[] logPriors) {
        double[][] inputs = space.asInputs(points);
        double[] logChances = survival.logChances(inputs);
        double[] logAllocations = share == 1 ? logChances : logAllocations(points, logPriors, logChances);
        double[][] members = new double[members()][];
        for (int m = 0; m < members.length; m++) {
            members[m] = share == 0
                    ? new double[points.length]
                    : logDensities(ensemble.likelihoods().get(m), inputs);
            for (int i = 0; i < points.length; i++) {
                double ofPosterior = share == 1 ? 0 : posteriors.get(m).logDensity(points[i]) - logAllocations[i];
                members[m][i] = logChances[i] + widening.power() * Ensemble.pooled(share, members[m][i], ofPosterior);
            }
        }
        return members;
    }

    /** Empty if the simulations nearest the observation bear out the weights of these modes. */
    Optional<Reweighting> reweighting(FittedMixture modes) {
        if (modes.parts().size() == 1) {
            return Optional.empty();
        }
        int[] nearest = Examples.nearest(
                examples.all(), distances, (int) Math.min(MOST_NEAREST, 3 * Math.sqrt(examples.size())));
        int[] others = Examples.spaced(examples.all(), MOST_CANDIDATES);
        double[][] data = Examples.rows(examples.features(), nearest);
        double[][] candidates = Examples.rows(examples.free(), others);
        double[] logAllocations = logAllocations(candidates);
        double[][] table = new double[nearest.length][others.length];
        for (int m = 0; m < members(); m++) {
            double[][] own = ensemble.pooled(
                    m, share, data, candidates, Examples.rows(examples.inputs(), others), logAllocations);
            for (int i = 0; i < table.length; i++) {
                Blocks.addScaled(own[i], widening.power() / members(), table[i]);
            }
        }
        return Reweighting.of(modes, Examples.rows(examples.free(), nearest), candidates, table);
    }

    private int members() {
        return share == 0 ? posteriors.size() : ensemble.likelihoods().size();
    }

    private double[] logAllocations(double[][] points) {
        return logAllocations(points, space.logPriors(points), survival.logChances(space.asInputs(points)));
    }

    /** The log density of the examples' parameters, which were drawn by the allocation and then did not fail. */
    private double[] logAllocations(double[][] points, double[] logPriors, double[] logChances) {
        return IntStream.range(0, points.length)
                .mapToDouble(i -> allocation.logDensity(points[i], logPriors[i]) + logChances[i])
                .toArray();
    }

    private double[] logDensities(CompiledNetwork likelihood, double[][] inputs) {
        return likelihood.logDensities(new double[][] {observed}, inputs)[0];
    }

    /** How far each of these simulations lies from the observation. */
    double[] misses(List<Particle> runs) {
        return examples.distances(
                runs.stream()
                        .map(run -> examples.encoding().features(run.summaries()))
                        .toArray(double[][]::new),
                observed);
    }

    int examples() {
        return examples.size();
    }

    /** Why a posterior with these draws cannot be trusted; null if it can. */
    @Nullable
    String fault(Comparison comparison, double[][] draws) {
        double[][] inputs = space.asInputs(draws);
        double[] features = whole.encoding().features(comparison.observed());
        boolean misfits = judges.stream()
                .allMatch(judge -> Misfit.of(judge, whole).isShownBy(Misfit.plausibility(judge, features, inputs)));
        String outside = Misfit.fault(
                whole.encoding(), comparison, misfits || Gaps.of(whole).hold(features));
        return outside != null ? outside : widening.fault();
    }

    String describe(int rounds) {
        return String.format(
                Locale.ROOT,
                "learnt the %s from %s in %s; %s",
                share == 1 ? "likelihood" : share == 0 ? "posterior" : "likelihood and the posterior",
                examples.encoding(),
                rounds == 1 ? "one round" : rounds + " rounds",
                widening);
    }
}
