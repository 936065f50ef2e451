package io.credence.internal.abc.distance;

import io.credence.internal.abc.fit.FittedNormal;
import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.abc.simulation.Summariser;
import io.credence.internal.kernel.IndexSort;
import io.credence.internal.kernel.Reductions;
import io.credence.model.Distance;
import io.credence.model.Distances;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;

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
}
