package io.credence.internal.abc.distance;

import io.credence.internal.abc.fit.Cloud;
import io.credence.internal.abc.fit.FittedNormal;
import io.credence.internal.abc.fit.LinearModel;
import io.credence.internal.abc.fit.Weights;
import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.model.Distance;
import io.credence.model.Distances;
import io.credence.model.Summaries;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Fits a distance to pilot simulations. */
public final class MetricFit {
    private static final int PILOT = 2_000;
    private static final int RUNS_PER_COEFFICIENT = 50;
    private static final int LARGEST_PILOT = 20_000;

    private MetricFit() {}

    /** How many simulations the distance would like to be fitted to; 0 if it needs none. */
    public static int pilotSize(Comparison comparison) {
        Distance distance = comparison.distance();
        if (distance.equals(Distances.learnt()) || distance.equals(Distances.mahalanobis())) {
            return Math.min(
                    LARGEST_PILOT, Math.max(PILOT, RUNS_PER_COEFFICIENT * Features.size(comparison.observed().length)));
        }
        return distance.equals(Distances.scaled()) ? PILOT : 0;
    }

    public static Metric of(Experiment experiment, List<Particle> pilot, Rng rng) {
        Comparison comparison = experiment.comparison();
        if (pilotSize(comparison) == 0) {
            return new Metric.Declared();
        }
        double[][] summaries = Particle.summaries(pilot);
        double[] scales = IntStream.range(0, comparison.observed().length)
                .mapToObj(j -> Cloud.column(summaries, j))
                .mapToDouble(values -> spread(values, Summaries.median().of(values)[0]))
                .toArray();
        if (comparison.distance().equals(Distances.mahalanobis())) {
            double[] floor =
                    Arrays.stream(scales).map(scale -> 1e-9 * scale * scale).toArray();
            return new Metric.Whitened(FittedNormal.fit(summaries, Weights.equal(summaries.length), floor));
        }
        return comparison.distance().equals(Distances.learnt())
                ? learn(
                        new Features(scales),
                        summaries,
                        comparison.observed(),
                        experiment.space().free(pilot, rng))
                : new Metric.Scaled(scales);
    }

    /** Like an sd, but deaf to outliers. Falls back on the mean deviation if most values tie, and on 1 if all do. */
    static double spread(double[] values, double centre) {
        double[] deviations =
                Arrays.stream(values).map(value -> Math.abs(value - centre)).toArray();
        double typical = 1.4826 * Summaries.median().of(deviations)[0];
        double mean = Summaries.mean().of(deviations)[0];
        return typical > 0 ? typical : mean > 0 ? mean : 1;
    }

    /** The slopes of the best of some regressions, in units of its own error, so that a poor one counts little. */
    static Optional<double[]> predictor(double[] target, LinearModel... candidates) {
        return Arrays.stream(candidates)
                .map(regression -> regression.fit(target))
                .min(Comparator.comparingDouble(LinearModel.Fit::predictionError))
                .filter(best -> best.predictionError() < best.sd())
                .map(best -> Arrays.stream(best.slopes())
                        .map(slope -> slope / best.unit())
                        .toArray());
    }

    /** Predicts each coordinate and its square. */
    private static Metric learn(Features features, double[][] summaries, double[] observed, double[][] free) {
        double[] weights = Weights.equal(free.length);
        double[][] inputs = Arrays.stream(summaries)
                .map(row -> features.write(row, observed, new double[features.size()]))
                .toArray(double[][]::new);
        LinearModel linear = new LinearModel(inputs, observed.length, weights);
        LinearModel quadratic = new LinearModel(inputs, features.size(), weights);
        List<double[]> rows = new ArrayList<>();
        for (int j = 0; j < free[0].length; j++) {
            double[] coordinate = Cloud.column(free, j);
            double mean = Reductions.dot(coordinate, weights);
            double[] square = Arrays.stream(coordinate)
                    .map(value -> (value - mean) * (value - mean))
                    .toArray();
            for (double[] target : List.of(coordinate, square)) {
                predictor(target, linear, quadratic).ifPresent(row -> rows.add(Arrays.copyOf(row, features.size())));
            }
        }
        return rows.isEmpty()
                ? new Metric.Scaled(features.scales())
                : new Metric.Projected(features, rows.toArray(new double[0][]));
    }
}
