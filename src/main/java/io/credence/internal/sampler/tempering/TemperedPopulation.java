package io.credence.internal.sampler.tempering;

import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.sampler.Target;
import io.credence.internal.sampler.metropolis.MetropolisKernel;
import io.credence.random.Rng;
import java.util.Arrays;

/** Equally weighted particles from prior × likelihood^power, and an estimate of that density's integral. */
final class TemperedPopulation {
    private static final double SURVIVING_SHARE = 0.7;
    private static final int BISECTIONS = 30;

    private final Bridge bridge;
    private final Rng rng;
    private double[][] particles;
    private double[] logLikelihoods;
    private double power;
    private double logEvidence;
    private double latestLogLikelihood;

    TemperedPopulation(Bridge bridge, int size, Rng rng) {
        this.bridge = bridge;
        this.rng = rng;
        particles = new double[size][bridge.dimension()];
        logLikelihoods = new double[size];
        for (int i = 0; i < size; i++) {
            bridge.drawStart(particles[i], rng);
            tempered(particles[i]);
            logLikelihoods[i] = latestLogLikelihood;
        }
    }

    /** The log density at the present power. It leaves the log likelihood in {@link #latestLogLikelihood}. */
    private double tempered(double[] position) {
        double logPrior = bridge.logStart(position);
        double logLikelihood = Double.isFinite(logPrior) ? bridge.logEnd(position) - logPrior : Double.NaN;
        latestLogLikelihood = Double.isFinite(logLikelihood) ? logLikelihood : Double.NEGATIVE_INFINITY;
        return logPrior + power * latestLogLikelihood;
    }

    /** Whether no particle has any likelihood, so that the estimate of the evidence is 0. */
    boolean isExtinct() {
        return highest() == Double.NEGATIVE_INFINITY;
    }

    /** The highest power, up to 1, whose weights leave most of the possible particles effective. */
    double nextPower() {
        double wanted = SURVIVING_SHARE * effectiveSize(Double.MIN_NORMAL);
        double low = Double.MIN_NORMAL;
        double high = 1 - power;
        if (effectiveSize(high) >= wanted) {
            return 1;
        }
        for (int i = 0; i < BISECTIONS; i++) {
            double middle = Math.sqrt(low) * Math.sqrt(high);
            if (effectiveSize(middle) >= wanted) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return power + low;
    }

    private double effectiveSize(double increment) {
        double sum = 0;
        double squares = 0;
        for (double weight : weights(increment)) {
            sum += weight;
            squares += weight * weight;
        }
        return sum * sum / squares;
    }

    private double[] weights(double increment) {
        double highest = highest();
        double[] weights = new double[logLikelihoods.length];
        Arrays.setAll(weights, i -> Math.exp(increment * (logLikelihoods[i] - highest)));
        return weights;
    }

    private double highest() {
        return Arrays.stream(logLikelihoods).max().orElseThrow();
    }

    /** Reweights to a higher power, and resamples. */
    void raiseTo(double newPower) {
        double[] weights = weights(newPower - power);
        logEvidence +=
                (newPower - power) * highest() + Math.log(Arrays.stream(weights).sum() / weights.length);
        power = newPower;
        int[] parents = Resampling.systematic(weights, weights.length, rng);
        double[][] oldParticles = particles;
        double[] oldLogLikelihoods = logLikelihoods;
        particles =
                Arrays.stream(parents).mapToObj(i -> oldParticles[i].clone()).toArray(double[][]::new);
        logLikelihoods =
                Arrays.stream(parents).mapToDouble(i -> oldLogLikelihoods[i]).toArray();
    }

    /** Makes a rung's moves from every particle, and returns the share accepted. */
    double move(Rung rung, Workers workers) {
        var kernel = new MetropolisKernel(new TemperedTarget(), rung, particles[0]);
        for (int i = 0; i < particles.length; i++) {
            workers.checkCancelled();
            kernel.moveTo(particles[i], bridge.logStart(particles[i]) + power * logLikelihoods[i]);
            for (int sweep = 0; sweep < rung.sweeps(); sweep++) {
                if (kernel.move(rung, rng)) {
                    logLikelihoods[i] = latestLogLikelihood;
                }
            }
            System.arraycopy(kernel.position(), 0, particles[i], 0, particles[i].length);
        }
        return kernel.acceptanceRate();
    }

    double[][] snapshot() {
        return Arrays.stream(particles).map(double[]::clone).toArray(double[][]::new);
    }

    double power() {
        return power;
    }

    double logEvidence() {
        return isExtinct() ? Double.NEGATIVE_INFINITY : logEvidence;
    }

    private final class TemperedTarget implements Target {
        @Override
        public int dimension() {
            return bridge.dimension();
        }

        @Override
        public double logDensity(double[] position) {
            return tempered(position);
        }
    }
}
