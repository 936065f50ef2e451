package io.credence.internal.abc.learning;

import io.credence.internal.abc.fit.FittedMixture;
import io.credence.internal.abc.network.CompiledNetwork;
import io.credence.internal.abc.network.Training;
import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Keys;
import io.credence.internal.abc.simulation.Space;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.numeric.parallel.Workers;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The likelihood of the observation, as it was learnt from the simulations in a region. Networks learn the density of
 * the data and that of the parameters, and simulations that were held out decide which kind is used, and how widely.
 */
final class Emulator {

    /** Below this many examples one fold is too small to judge by, so two networks of each kind are tried. */
    private static final int FEW_EXAMPLES = 2_000;

    private static final int MOST_ROUGH_STEPS = 2_000;

    private final Space space;
    private final Design design;
    private final Examples examples;
    private final double[] observed;
    private final Survival survival;
    private final Ensemble ensemble;
    private final List<FittedMixture> posteriors;

    /** The weight of the likelihoods, beside that of the posteriors. */
    private final double share;

    private final Calibration calibration;

    /**
     * @param failed the coordinates of the region's runs that failed
     * @param isLast false where a rough answer will do, since it only guides the next round
     */
    Emulator(
            Experiment experiment,
            Design design,
            Examples examples,
            double[][] failed,
            boolean isLast,
            long key,
            Workers workers) {
        this.space = experiment.space();
        this.design = design;
        this.examples = examples;
        this.observed = examples.encoding().features(experiment.comparison().observed());
        int steps = isLast
                ? Training.steps(examples.size())
                : Math.min(MOST_ROUGH_STEPS, Training.steps(examples.size()) / 2);
        int judged = examples.size() < FEW_EXAMPLES ? 2 : 1;
        this.survival = Survival.of(examples.inputs(), space.asInputs(failed), steps, Keys.of(key, -2), workers);
        Function<double[][], double[]> logDesign =
                points -> logDesigns(points, space.logPriors(points), survival.logChances(space.asInputs(points)));

        Ensemble trained = Ensemble.EMPTY.grown(judged, judged, examples, steps, key, workers);
        Lineup lineup = new Lineup(trained, judged, examples, observed, logDesign, workers);
        this.share = lineup.bestShare();
        if (isLast) {
            int members = share > 0 && share < 1 ? judged + 1 : judged + 2;
            trained = trained.grown(share > 0 ? members : 0, share < 1 ? members : 0, examples, steps, key, workers);
            lineup = new Lineup(trained, members, examples, observed, logDesign, workers);
        }
        this.ensemble = trained;
        this.calibration = lineup.calibration(share);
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
        double[] logDesigns = share == 1 ? logChances : logDesigns(points, logPriors, logChances);
        double[][] members = new double
                [share == 0 ? posteriors.size() : ensemble.likelihoods().size()][];
        for (int m = 0; m < members.length; m++) {
            members[m] = share == 0
                    ? new double[points.length]
                    : logDensities(ensemble.likelihoods().get(m), inputs);
            for (int i = 0; i < points.length; i++) {
                double ofPosterior = share == 1 ? 0 : posteriors.get(m).logDensity(points[i]) - logDesigns[i];
                members[m][i] =
                        logChances[i] + calibration.power() * Ensemble.pooled(share, members[m][i], ofPosterior);
            }
        }
        return members;
    }

    /** The log density of the examples' parameters, which were drawn by the design and then did not fail. */
    private double[] logDesigns(double[][] points, double[] logPriors, double[] logChances) {
        return IntStream.range(0, points.length)
                .mapToDouble(i -> design.logDensity(points[i], logPriors[i]) + logChances[i])
                .toArray();
    }

    private double[] logDensities(CompiledNetwork likelihood, double[][] inputs) {
        return likelihood.logDensities(new double[][] {observed}, inputs)[0];
    }

    int examples() {
        return examples.size();
    }

    /** Why a posterior with these draws cannot be trusted; null if it can. */
    @Nullable
    String fault(Comparison comparison, double[][] draws) {
        double[][] inputs = space.asInputs(draws);
        boolean misfits = IntStream.range(0, ensemble.likelihoods().size()).allMatch(fold -> {
            CompiledNetwork likelihood = ensemble.likelihoods().get(fold);
            double[] heldOut = likelihood.logDensities(
                    Examples.joined(examples.inputs(), examples.features(), examples.heldOut(fold)));
            return Misfit.of(likelihood.network(), heldOut)
                    .isShownBy(Misfit.plausibility(likelihood, observed, inputs));
        });
        String outside = Misfit.fault(
                examples.encoding(),
                comparison,
                misfits || Neighbours.of(examples).areFarFrom(observed));
        return outside != null ? outside : calibration.fault();
    }

    String describe(int rounds) {
        return String.format(
                Locale.ROOT,
                "learnt the %s from %s in %s; %s",
                share == 1 ? "likelihood" : share == 0 ? "posterior" : "likelihood and the posterior",
                examples.encoding(),
                rounds == 1 ? "one round" : rounds + " rounds",
                calibration);
    }
}
