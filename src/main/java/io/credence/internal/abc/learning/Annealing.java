package io.credence.internal.abc.learning;

import io.credence.internal.abc.fit.FittedMixture;
import io.credence.internal.abc.fit.Weights;
import io.credence.internal.abc.simulation.CentringMaps;
import io.credence.internal.abc.simulation.Space;
import io.credence.internal.sampler.tempering.Resampling;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Draws from a density that is cheap only in batches, as a network's is: by tempering a population from a mixture to
 * the density (Del Moral, Doucet and Jasra 2006). All its points move at once, by differential evolution (ter Braak
 * 2006) and by fresh draws from the mixture. In a hierarchy every other step is taken in centred coordinates (Yu and
 * Meng 2011).
 */
final class Annealing {
    private static final int MOST_RUNGS = 80;
    private static final int MOST_SWEEPS = 40;
    private static final double SURVIVING_SHARE = 0.5;
    private static final double SOUGHT_ACCEPTANCE = 0.25;

    /** How many times a point should forget where it was, on a rung and on the last. */
    private static final double RENEWALS = 1.2;

    private static final double LAST_RENEWALS = 2.5;

    /** A point, with its log density at the start and the log of the target over that. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Walker(double[] point, double logStart, double logRatio) {}

    private final FittedMixture start;
    private final Function<double[][], double[]> target;
    private final @Nullable CentringMaps recentring;
    private final Rng rng;
    private Walker[] walkers;
    private double power;
    private double stride;
    private double centredStride;

    private Annealing(Space space, FittedMixture start, Function<double[][], double[]> target, int count, Rng rng) {
        this.start = start;
        this.target = target;
        this.rng = rng;
        this.stride = 2.38 / Math.sqrt(2.0 * start.dimension());
        this.centredStride = stride;
        this.recentring = space.recentring();
        this.walkers = evaluated(count, i -> fresh());
    }

    /** Distinct draws; or none, if the mixture does not lead to the target. */
    static Optional<double[][]> draws(
            Space space, FittedMixture start, Function<double[][], double[]> target, int count, Rng rng) {
        Annealing run = new Annealing(space, start, target, count, rng);
        if (Arrays.stream(run.walkers).noneMatch(walker -> Double.isFinite(walker.logRatio))) {
            return Optional.empty();
        }
        for (int rung = 0; rung < MOST_RUNGS && run.power < 1; rung++) {
            run.climb();
            run.mix(run.power < 1 ? RENEWALS : LAST_RENEWALS);
        }
        run.separate();
        return run.power < 1 ? Optional.empty() : Optional.of(run.points());
    }

    /** Raises the power as far as leaves enough of the points effective, and resamples them. */
    private void climb() {
        double wanted = SURVIVING_SHARE * Weights.effectiveSize(weights(Double.MIN_NORMAL));
        double rise = 1 - power;
        while (Weights.effectiveSize(weights(rise)) < wanted) {
            rise *= 0.8;
        }
        Walker[] parents = walkers;
        walkers = Arrays.stream(Resampling.systematic(weights(rise), parents.length, rng))
                .mapToObj(i -> parents[i])
                .toArray(Walker[]::new);
        power = rise == 1 - power ? 1 : power + rise;
    }

    private double[] weights(double rise) {
        double highest =
                Arrays.stream(walkers).mapToDouble(Walker::logRatio).max().orElseThrow();
        return Arrays.stream(walkers)
                .mapToDouble(walker -> Math.exp(rise * (walker.logRatio - highest)))
                .toArray();
    }

    /**
     * A fresh draw renews a point at once, and a step only in part. Each kind goes on while it does more than the
     * other.
     */
    private void mix(double renewals) {
        double ofStep = Math.min(0.5, 2.0 / start.dimension());
        double renewed = 0;
        double byFresh = 1;
        for (int sweep = 0; sweep < MOST_SWEEPS && renewed < renewals; sweep++) {
            if (sweep % 3 != 2 && byFresh > ofStep * SOUGHT_ACCEPTANCE) {
                Walker[] proposals = evaluated(walkers.length, i -> fresh());
                byFresh = accept(proposals, i -> i, i -> walkers[i].logStart - proposals[i].logStart);
                renewed += byFresh;
            } else {
                double[][] points = points();
                double accepted = accept(evaluated(walkers.length, i -> stepped(points, i, stride)), i -> i, i -> 0);
                stride *= Math.exp(2 * (accepted - SOUGHT_ACCEPTANCE));
                renewed += ofStep * accepted;
                if (recentring != null) {
                    centredStride *= Math.exp(2 * (stepCentred(recentring) - SOUGHT_ACCEPTANCE));
                }
            }
        }
    }

    private double stepCentred(CentringMaps maps) {
        double[][] centred = new double[walkers.length][start.dimension()];
        double[] logFactors = new double[walkers.length];
        Arrays.setAll(logFactors, i -> maps.centre(walkers[i].point, centred[i]));
        Walker[] proposals = evaluated(walkers.length, i -> {
            double[] point = new double[start.dimension()];
            logFactors[i] += maps.uncentre(stepped(centred, i, centredStride), point);
            return point;
        });
        return accept(proposals, i -> i, i -> logFactors[i]);
    }

    private double[][] points() {
        return Arrays.stream(walkers).map(Walker::point).toArray(double[][]::new);
    }

    /** The few copies that have not yet moved take steps so short that nearly all are accepted. */
    private void separate() {
        for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
            int[] copies = copies();
            double length = stride / (4 + sweep);
            if (copies.length == 0) {
                return;
            }
            double[][] points = points();
            accept(evaluated(copies.length, k -> stepped(points, copies[k], length)), k -> copies[k], k -> 0);
        }
    }

    private int[] copies() {
        Set<List<Double>> seen = new HashSet<>();
        return IntStream.range(0, walkers.length)
                .filter(i -> !seen.add(Arrays.stream(walkers[i].point).boxed().toList()))
                .toArray();
    }

    /**
     * Returns the share of the proposals that were taken.
     *
     * @param logHastings the log of how much likelier the way back is than the way there
     */
    private double accept(Walker[] proposals, IntUnaryOperator place, IntToDoubleFunction logHastings) {
        int taken = 0;
        for (int k = 0; k < proposals.length; k++) {
            Walker old = walkers[place.applyAsInt(k)];
            double gain = logHastings.applyAsDouble(k)
                    + proposals[k].logStart
                    - old.logStart
                    + power * (proposals[k].logRatio - old.logRatio);
            if (gain > -rng.nextExponential()) {
                walkers[place.applyAsInt(k)] = proposals[k];
                taken++;
            }
        }
        return (double) taken / proposals.length;
    }

    private double[] fresh() {
        double[] point = new double[start.dimension()];
        start.draw(rng, point);
        return point;
    }

    /** Along the gap between two other points. Now and then by all of it, which leads from one mode to another. */
    private double[] stepped(double[][] points, int walker, double length) {
        double[] from = points[rng.nextInt(points.length)];
        double[] to = points[rng.nextInt(points.length)];
        double scale = rng.nextInt(10) == 0 ? 1 : length * Math.exp(0.7 * rng.nextGaussian());
        double[] point = points[walker].clone();
        Arrays.setAll(point, j -> point[j] + scale * (to[j] - from[j]) * (1 + 0.01 * rng.nextGaussian()));
        return point;
    }

    private Walker[] evaluated(int count, IntFunction<double[]> proposal) {
        double[][] points = IntStream.range(0, count).mapToObj(proposal).toArray(double[][]::new);
        double[] logTargets = target.apply(points);
        Walker[] evaluated = new Walker[count];
        for (int i = 0; i < count; i++) {
            double logStart = start.logDensity(points[i]);
            double logRatio = logTargets[i] - logStart;
            evaluated[i] =
                    new Walker(points[i], logStart, Double.isFinite(logRatio) ? logRatio : Double.NEGATIVE_INFINITY);
        }
        return evaluated;
    }
}
