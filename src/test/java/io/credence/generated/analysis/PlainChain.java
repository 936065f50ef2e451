package io.credence.generated.analysis;

import io.credence.generated.analysis.LatentField.Reading;
import io.credence.generated.soak.Dice;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * An exact sampler of an analysis that shares no density or algebra with the library. Its state is the scales and the
 * noise of their {@link Conditional}. The scales take independence proposals and slice steps (Neal 2003), and the noise
 * elliptical slice steps (Murray, Adams and MacKay 2010).
 */
final class PlainChain {
    private static final int FIRST_SWEEPS = 30;
    private static final int WARMUP = 300;
    private static final int SWEEPS_TO_A_SLICE = 20;

    private final Analysis analysis;
    private final Rng rng;
    private final List<Reading> rows;
    private final List<DoubleUnaryOperator> logPriors;
    private final List<double[]> visited = new ArrayList<>();
    private double[] guess;
    private KernelMixture proposal;
    private Conditional conditional;
    private double[] noise;
    private double logDensity;

    PlainChain(Analysis analysis, Rng rng) {
        this.analysis = analysis;
        this.rng = rng;
        this.rows = analysis.survey.fitted.stream().map(analysis.field::reading).toList();
        this.logPriors = analysis.scales.stream()
                .map(scale -> scale.logPrior().apply(analysis.extent))
                .toList();
        this.guess = analysis.trueEta;
        this.noise = new double[analysis.field.size()];
        restartAt(analysis.scales.stream().mapToDouble(Scale::truth).toArray());
        for (int sweep = 0; sweep < FIRST_SWEEPS; sweep++) {
            for (int k = 0; k < logPriors.size(); k++) {
                slice(k);
            }
            moveNoise();
            visited.add(conditional.coordinates);
        }
        double[] mode = conditional.field(new double[noise.length]);
        guess = Dice.rows(rows.size(), i -> conditional.predictor(rows.get(i), mode));
        restartAt(conditional.coordinates);
        for (int sweep = 0; sweep < WARMUP; sweep++) {
            if (sweep % 100 == 0) {
                learn();
            }
            sweep();
        }
    }

    private void restartAt(double[] coordinates) {
        conditional = new Conditional(analysis, rows, coordinates, guess);
        logDensity = logDensity(conditional, noise);
    }

    /** Fits the proposal to all that the chain has seen. */
    void learn() {
        proposal = new KernelMixture(visited);
    }

    void sweep() {
        double[] proposed = proposal.draw(rng);
        moveIfAbove(
                logDensity
                        - rng.nextExponential()
                        + proposal.logDensity(proposed)
                        - proposal.logDensity(conditional.coordinates),
                proposed);
        if (visited.size() % SWEEPS_TO_A_SLICE == 0) {
            slice(rng.nextInt(proposed.length));
        }
        moveNoise();
        visited.add(conditional.coordinates);
    }

    double[] scales() {
        return conditional.scales;
    }

    double[] field() {
        return conditional.field(noise);
    }

    private double logDensity(Conditional given, double[] at) {
        double sum = given.logExcess(at);
        for (int k = 0; k < logPriors.size(); k++) {
            sum += logPriors.get(k).applyAsDouble(given.coordinates[k]);
        }
        return sum;
    }

    private boolean moveIfAbove(double level, double[] coordinates) {
        try {
            Conditional there = new Conditional(analysis, rows, coordinates, guess);
            double height = logDensity(there, noise);
            if (height > level && Double.isFinite(height)) {
                conditional = there;
                logDensity = height;
                return true;
            }
            return false;
        } catch (ArithmeticException farOut) {
            return false;
        }
    }

    private void slice(int k) {
        double level = logDensity - rng.nextExponential();
        double from = conditional.coordinates[k];
        double width = 6;
        double low = from - width * rng.nextDouble();
        double high = low + width;
        while (high - low > 1e-9) {
            double[] tried = conditional.coordinates.clone();
            tried[k] = rng.nextDouble(low, high);
            if (moveIfAbove(level, tried)) {
                return;
            }
            low = tried[k] < from ? tried[k] : low;
            high = tried[k] < from ? high : tried[k];
        }
    }

    /** Tries fresh noise first, which for normal outcomes is always taken. */
    private void moveNoise() {
        double[] fresh = Dice.rows(noise.length, i -> rng.nextGaussian());
        moveNoiseIfAbove(logDensity - rng.nextExponential(), fresh);
        if (analysis.family.isGaussian()) {
            return;
        }
        double[] other = Dice.rows(noise.length, i -> rng.nextGaussian());
        double level = logDensity - rng.nextExponential();
        double high = 2 * Math.PI * rng.nextDouble();
        double low = high - 2 * Math.PI;
        while (high - low > 1e-9) {
            double angle = rng.nextDouble(low, high);
            double cos = Math.cos(angle);
            double sin = Math.sin(angle);
            if (moveNoiseIfAbove(level, Dice.rows(noise.length, i -> cos * noise[i] + sin * other[i]))) {
                return;
            }
            low = angle < 0 ? angle : low;
            high = angle < 0 ? high : angle;
        }
    }

    private boolean moveNoiseIfAbove(double level, double[] tried) {
        double height = logDensity(conditional, tried);
        if (height > level) {
            noise = tried;
            logDensity = height;
        }
        return height > level;
    }
}
