package io.credence.internal.mcmc.move;

import io.credence.internal.graph.Routine;
import io.credence.internal.graph.algebra.Columns;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.problem.density.Centring;
import io.credence.internal.problem.density.Coordinates;
import io.credence.internal.sampler.Target;
import io.credence.internal.sampler.WarmupTrace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;

/** Learns in warm-up how far to centre each element of a hierarchy, from chains that start non-centred. */
final class Recentring {
    /** Below this the data say so little that any centring would only leave a funnel. */
    private static final double LEAST_DEGREE = 0.3;

    private static final double NEARLY_CENTRED = 0.9;

    /** A walk is centred if the data's precision for each value is at least this share of a step's. */
    private static final double CENTRED_WALK = 0.3;

    private final Coordinates coordinates;
    private final List<Centring> centrings;
    private final List<Tally> tallies = new ArrayList<>();
    private List<Tally> leaders = List.of();

    Recentring(Coordinates coordinates) {
        this.coordinates = coordinates;
        this.centrings = List.copyOf(coordinates.centrings().values());
    }

    /** One chain's sums over the draws that it is shown. */
    final class Tally {
        private final Point point;
        private final Target target;
        private final Routine logScales;
        private final double[] gradient = new double[coordinates.dimension()];
        private final double[] squares = new double[gradient.length];
        private final double[][] logScaleSums =
                centrings.stream().map(one -> new double[one.degree().size()]).toArray(double[][]::new);
        private final double[][] logScaleSquares =
                Arrays.stream(logScaleSums).map(double[]::clone).toArray(double[][]::new);
        private final Map<Centring, PseudoDataFit> fits = new LinkedHashMap<>();
        private double firstLogDensity;
        private double logDensitySum;
        private int count;

        private Tally(Point point, Target target) {
            this.point = point;
            this.target = target;
            this.logScales = point.evaluate(centrings.stream()
                    .map(one -> one.logScale().broadcast(one.degree().shape()))
                    .toList());
            coordinates.centrings().forEach((offset, centring) -> centring.pseudoData()
                    .ifPresent(data -> fits.put(centring, new PseudoDataFit(data, offset, point, target))));
        }

        private void clear() {
            fits.values().forEach(PseudoDataFit::clear);
            count = 0;
            logDensitySum = 0;
            Arrays.fill(squares, 0);
            for (int k = 0; k < logScaleSums.length; k++) {
                Arrays.fill(logScaleSums[k], 0);
                Arrays.fill(logScaleSquares[k], 0);
            }
        }

        private double level() {
            return logDensitySum / count;
        }

        void add(double[] position) {
            double logDensity = target.logDensity(position, gradient);
            firstLogDensity = count == 0 ? logDensity : firstLogDensity;
            logDensitySum += logDensity;
            logScales.run();
            fits.values().forEach(fit -> fit.add(position, gradient));
            count++;
            for (int i = 0; i < squares.length; i++) {
                squares[i] += gradient[i] * gradient[i];
            }
            for (int k = 0; k < logScaleSums.length; k++) {
                double[] logScale = logScales.output(k);
                for (int i = 0; i < logScale.length; i++) {
                    logScaleSums[k][i] += logScale[i];
                    logScaleSquares[k][i] += logScale[i] * logScale[i];
                }
            }
        }
    }

    Tally tally(Point point, Target target) {
        tallies.add(new Tally(point, target));
        return tallies.get(tallies.size() - 1);
    }

    /**
     * Picks the chains to learn from. The gradients of one that is still on its way up would pass for strong data, so
     * if even the highest is, the sums start again and this returns false.
     */
    boolean findLeaders(boolean lastChance) {
        Tally best = Collections.max(tallies, Comparator.comparingDouble(Tally::level));
        double floor = best.level() - WarmupTrace.normalGap(coordinates.dimension());
        leaders = tallies.stream().filter(tally -> !(tally.level() < floor)).toList();
        if (lastChance || best.firstLogDensity >= floor) {
            return true;
        }
        tallies.forEach(Tally::clear);
        return false;
    }

    /**
     * Sets each degree to the data's share of that element's conditional precision; false if all stay 0. Non-centred,
     * the prior's precision is 1 and the whole is the mean squared gradient.
     */
    boolean apply() {
        boolean changed = false;

        int k = 0;
        for (Map.Entry<Integer, Centring> entry : coordinates.centrings().entrySet()) {
            Centring centring = entry.getValue();
            boolean byRow = centring.pseudoData().isPresent();
            changed |= byRow && PseudoDataFit.apply(fitsOf(leaders, centring), fitsOf(tallies, centring));
            for (int i = 0; !byRow && i < centring.degree().size(); i++) {
                int which = k;
                int element = i;
                double variance = median(tally -> tally.logScaleSquares[which][element]
                        - Math.pow(tally.logScaleSums[which][element], 2) / tally.count);
                double share = dataShare(centring, entry.getKey(), element, Math.sqrt(Math.max(0, variance)));
                double logScale = median(tally -> tally.logScaleSums[which][element]);
                if (share >= LEAST_DEGREE && Double.isFinite(logScale)) {
                    changed = true;
                    for (Tally tally : tallies) {

                        tally.point.array(centring.degree())[i] = share > NEARLY_CENTRED ? 1 : share;
                        tally.point.array(centring.logReference())[i] = logScale;
                    }
                }
            }
            k++;
        }

        return changed;
    }

    private static List<PseudoDataFit> fitsOf(List<Tally> chains, Centring centring) {
        return chains.stream()
                .map(tally -> Objects.requireNonNull(tally.fits.get(centring)))
                .toList();
    }

    private double dataShare(Centring centring, int offset, int element, double logScaleSd) {
        if (centring.isField()) {
            // The gradient of the last element alone holds no pull from others, and its scale is usually the smallest.
            return median(tally -> tally.squares[offset + centring.degree().size() - 1]) > 2 ? 1 : 0;
        }
        if (!centring.isWalk()) {
            // A funnel pinches where the scale is small, so the data are weighed there and not at its usual size.
            // Nor is an element centred that matters to only some chains, as in a sparse regression.
            double least = means(tally -> tally.squares[offset + element])[0];
            double ratio = Math.max(0, least - 1) * Math.exp(-4 * logScaleSd);
            return 1 - 1 / (1 + ratio);
        }
        // The first step moves all later values, so its gradient shows what the data say of each on average.
        int length = Columns.count(centring.degree());
        int firstStep = offset + element / length * length + Math.min(1, length - 1);
        return median(tally -> tally.squares[firstStep]) > 1 + CENTRED_WALK * length ? 1 : 0;
    }

    private double median(ToDoubleFunction<Tally> sum) {
        double[] means = means(sum);
        return (means[(means.length - 1) / 2] + means[means.length / 2]) / 2;
    }

    /** Each leader's, the least first. */
    private double[] means(ToDoubleFunction<Tally> sum) {
        return leaders.stream()
                .mapToDouble(tally -> sum.applyAsDouble(tally) / tally.count)
                .sorted()
                .toArray();
    }
}
