package io.credence.internal.abc.distance;

import io.credence.internal.abc.fit.FittedNormal;
import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.abc.simulation.Summariser;
import io.credence.internal.numeric.kernel.IndexSort;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.model.Distance;
import io.credence.model.Distances;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** A distance that is ready for use: plain data, once whatever it needs has been fitted to simulations. */
public sealed interface Metric {
    /** One thread's measure of how far summaries lie from the observed ones. */
    ToDoubleFunction<double[]> bind(Comparison comparison);

    /** Accepts every run that does not fail. */
    record Unmeasured() implements Metric {
        @Override
        public ToDoubleFunction<double[]> bind(Comparison comparison) {
            return summaries -> 0;
        }
    }

    /** The model's own distance, which needs no fitting. */
    record Declared() implements Metric {
        @Override
        public ToDoubleFunction<double[]> bind(Comparison comparison) {
            Distance distance = comparison.distance();
            double[] observed = comparison.observed();
            if (distance == Distances.wasserstein()) {
                return betweenSorted(observed);
            }
            double[] first = new double[observed.length];
            double[] second = new double[observed.length];
            return summaries -> {
                double value = distance.between(Summariser.copy(summaries, first), Summariser.copy(observed, second));
                if (value < 0) {
                    throw new IllegalArgumentException(
                            "The distance is " + value + ", but must be at least 0. Take its absolute value.");
                }
                return value;
            };
        }

        /** The Wasserstein distance, with the observation sorted once and nothing allocated. */
        private static ToDoubleFunction<double[]> betweenSorted(double[] observed) {
            double[] sorted = Arrays.stream(observed).sorted().toArray();
            IndexSort sort = new IndexSort(sorted.length);
            return summaries -> {
                sort.sort(summaries);
                return Distances.manhattan().between(sort.sorted(), sorted) / sorted.length;
            };
        }
    }

    /** The length of the differences, each divided by its scale. */
    @SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
    record Scaled(double[] scales) implements Metric {
        @Override
        public ToDoubleFunction<double[]> bind(Comparison comparison) {
            double[] observed = comparison.observed();
            return summaries -> {
                double total = 0;
                for (int i = 0; i < scales.length; i++) {
                    double difference = (summaries[i] - observed[i]) / scales[i];
                    total += difference * difference;
                }
                return Math.sqrt(total);
            };
        }
    }

    /** The length of the differences after removing a covariance. */
    record Whitened(FittedNormal spread) implements Metric {
        @Override
        public ToDoubleFunction<double[]> bind(Comparison comparison) {
            FittedNormal around = spread.centredAt(comparison.observed());
            double[] scratch = new double[comparison.observed().length];
            return summaries -> Math.sqrt(around.squaredDistance(summaries, scratch));
        }
    }

    /** The length of a linear map of features, which are 0 at the observed summaries. */
    @SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
    record Projected(Features features, double[][] rows) implements Metric {
        @Override
        public ToDoubleFunction<double[]> bind(Comparison comparison) {
            double[] values = new double[features.size()];
            return summaries -> {
                features.write(summaries, comparison.observed(), values);
                double total = 0;
                for (double[] row : rows) {
                    double difference = Reductions.dot(row, values);
                    total += difference * difference;
                }
                return Math.sqrt(total);
            };
        }
    }

    /**
     * The length of some predictions from features, together with that of the differences themselves, so that only a
     * perfect match is at 0.
     *
     * @param rows the slopes of each prediction, on as many of the first features as it has
     * @param weight that of the squared differences
     */
    @SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
    record Focused(Frame frame, double[][] rows, double weight) implements Metric {
        @Override
        public ToDoubleFunction<double[]> bind(Comparison comparison) {
            double[] observed = comparison.observed();
            double[] values = frame.newFeatures();
            return summaries -> {
                frame.place(summaries, observed, values);
                double total = weight * Reductions.dot(values, values, observed.length);
                Features.complete(values, observed.length);
                for (double[] row : rows) {
                    double prediction = Reductions.dot(row, values, row.length);
                    total += prediction * prediction;
                }
                return Math.sqrt(total);
            };
        }

        double[] features(double[] summaries, double[] observed) {
            double[] values = frame.newFeatures();
            return Features.complete(frame.place(summaries, observed, values), observed.length);
        }

        /** The differences, their squared length, and the predictions that are not linear in them. */
        public double[] parts(double[] summaries, double[] observed) {
            double[] values = features(summaries, observed);
            DoubleStream.Builder parts = DoubleStream.builder();
            Arrays.stream(values, 0, observed.length).forEach(parts);
            parts.add(Reductions.dot(values, values, observed.length));
            Arrays.stream(rows)
                    .filter(row -> row.length > observed.length)
                    .forEach(row -> parts.add(Reductions.dot(row, values)));
            return parts.build().toArray();
        }
    }
}
