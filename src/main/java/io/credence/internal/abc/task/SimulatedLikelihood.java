package io.credence.internal.abc.task;

import io.credence.internal.abc.distance.Metric;
import io.credence.internal.abc.fit.FittedNormal;
import io.credence.internal.abc.fit.Weights;
import io.credence.internal.abc.simulation.Simulation;
import io.credence.internal.abc.simulation.Summariser;
import io.credence.internal.numeric.kernel.Gammas;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;

/** How a chain estimates the likelihood at a point by simulation. */
public sealed interface SimulatedLikelihood {
    /** The simulations that one estimate costs. */
    int cost();

    /** No estimate can exceed this, so a proposal that would need more is refused without simulating. */
    double largest();

    Estimator bind(Simulation simulation);

    /** One thread's estimates, at its simulation's present parameters. */
    interface Estimator {
        /** Uses the seeds from {@code seed} on. */
        Trial estimate(long seed);
    }

    /** A log likelihood, with the simulated summaries and distance behind it. The summaries last until the next one. */
    @SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
    record Trial(double logLikelihood, double[] summaries, double distance, int failures) {}

    /** 1 if one simulation comes within the threshold, else 0 (Marjoram et al. 2003). */
    record Within(Metric metric, double threshold) implements SimulatedLikelihood {
        @Override
        public int cost() {
            return 1;
        }

        @Override
        public double largest() {
            return 0;
        }

        @Override
        public Estimator bind(Simulation simulation) {
            ToDoubleFunction<double[]> measure = metric.bind(simulation.comparison());
            Trial missed = new Trial(Double.NEGATIVE_INFINITY, simulation.summaries(), Double.NaN, 0);
            Trial failed = new Trial(Double.NEGATIVE_INFINITY, simulation.summaries(), Double.NaN, 1);
            return seed -> {
                double distance = simulation.distance(seed, measure);
                return distance <= threshold
                        ? new Trial(0, simulation.summaries(), distance, 0)
                        : Double.isFinite(distance) ? missed : failed;
            };
        }
    }

    /** The density of a normal fitted to simulated summaries (Wood 2010), times the share of runs that did not fail. */
    record Synthetic(int cost) implements SimulatedLikelihood {
        /** Far out the unbiased estimate is 0. This share of the fitted density leads a chain back from there. */
        private static final double LOG_NEGLIGIBLE = -20;

        @Override
        public double largest() {
            return Double.POSITIVE_INFINITY;
        }

        @Override
        public Estimator bind(Simulation simulation) {
            double[] observed = simulation.comparison().observed();
            double[][] replicates = new double[cost][observed.length];
            double[] scratch = new double[observed.length];
            return seed -> {
                int good = 0;
                for (int i = 0; i < cost; i++) {
                    if (simulation.distance(seed + i, summaries -> 0) == 0) {
                        Summariser.copy(simulation.summaries(), replicates[good++]);
                    }
                }
                if (good < observed.length + 2) {
                    return new Trial(Double.NEGATIVE_INFINITY, observed, 0, cost - good);
                }
                double[][] points = Arrays.copyOf(replicates, good);
                double[] weights = Weights.equal(good);
                FittedNormal fitted = FittedNormal.fit(points, weights, FittedNormal.floor(points, weights));
                return new Trial(
                        logUnbiased(fitted, good, observed, scratch) + Math.log((double) good / cost),
                        observed,
                        0,
                        cost - good);
            };
        }

        /**
         * Ghurye and Olkin's (1969) estimate from n points, whose mean is the true density. The fitted normal's
         * own has heavier tails on average, which widens the posterior and weakens data that the prior does not expect.
         */
        private static double logUnbiased(FittedNormal fitted, int n, double[] observed, double[] scratch) {
            int d = observed.length;
            double share = fitted.squaredDistance(observed, scratch) / (n - 1);
            if (!(share < 1)) {
                return fitted.logDensity(observed, scratch) + LOG_NEGLIGIBLE;
            }
            return fitted.logPeak()
                    + Gammas.logGamma((n - 1) / 2.0)
                    - Gammas.logGamma((n - d - 1) / 2.0)
                    - d / 2.0 * Math.log((n - 1) / 2.0)
                    + (n - d - 3) / 2.0 * Math.log1p(-share);
        }
    }
}
