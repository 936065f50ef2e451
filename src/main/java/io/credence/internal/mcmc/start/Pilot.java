package io.credence.internal.mcmc.start;

import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.mcmc.move.Move;
import io.credence.internal.mcmc.move.Update;
import io.credence.internal.mcmc.move.Updates;
import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.sampler.Tuning;
import io.credence.internal.sampler.metropolis.Ellipsoid;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** One short chain with a warm-up of its own, and the moments of its latest round. */
final class Pilot {
    /** The sweeps between lessons for its tuning. */
    private static final int STRETCH = 5;

    private static final int BATCHES = 5;

    /** A short round measures no covariance of more numbers than this. */
    private static final int MOST_CORRELATED = 12;

    /** A whole number that never moved counts as varying this much, so that one value is far from the next. */
    private static final double STUCK_VARIANCE = 0.01;

    /** The sd of the place in its cell that a whole number is given. */
    private static final double CELL_SD = Math.sqrt(1.0 / 12);

    private final List<Update> updates = new ArrayList<>();
    private final List<Tuning> tunings;
    private final DetachedDensity density;
    private final JoinedArrays values;
    private final int[] wholeNumbers;
    private final double[] means;
    private final double[] variances;
    private final List<double[]> positions = new ArrayList<>();
    private double[] position;
    private double[] levels = {};

    Pilot(Problem problem, List<Move> moves, double[] start, Rng rng) {
        Point point = problem.point(rng);
        this.density = new DetachedDensity(problem, rng);
        this.values = problem.unknowns().at(point);
        values.writeFrom(density.valuesAt(start));
        List<Updates> bound =
                moves.stream().map(move -> move.bind(List.of(point))).toList();
        bound.forEach(one -> updates.addAll(one.each()));
        this.tunings = Updates.tunings(bound);
        this.wholeNumbers =
                problem.density().coordinates().of(problem.unknowns().where(Parameter::isDiscrete));
        this.means = new double[start.length];
        this.variances = new double[start.length];
        this.position = start;
    }

    /** Makes a new round of this many sweeps. */
    void advance(int sweeps, Workers workers) {
        levels = new double[sweeps];
        positions.clear();
        Arrays.fill(means, 0);
        Arrays.fill(variances, 0);
        for (int sweep = 0; sweep < sweeps; sweep++) {
            workers.checkCancelled();
            updates.forEach(Update::advance);
            record(sweep);
            if (sweep % STRETCH == STRETCH - 1) {
                tunings.forEach(Tuning::learn);
            }
        }
        Arrays.setAll(variances, i -> variances[i] / sweeps + Double.MIN_NORMAL);
        Arrays.stream(wholeNumbers).forEach(i -> variances[i] += STUCK_VARIANCE);
    }

    private void record(int sweep) {
        position = density.positionOf(values);
        Arrays.stream(wholeNumbers).forEach(i -> position[i] = Math.floor(position[i]) + 0.5);
        levels[sweep] = density.logDensity(position);
        for (int i = 0; i < position.length; i++) {
            double offset = position[i] - means[i];
            means[i] += offset / (sweep + 1);
            variances[i] += offset * (position[i] - means[i]);
        }
        if (position.length <= MOST_CORRELATED && wholeNumbers.length == 0) {
            positions.add(position.clone());
        }
    }

    double[] position() {
        return position.clone();
    }

    /** The sweeps in its latest round. */
    int round() {
        return levels.length;
    }

    /** The mean log density of the later half. */
    double level() {
        return meanLevel(levels.length / 2, levels.length);
    }

    private double meanLevel(int from, int to) {
        return Arrays.stream(levels, from, to).average().orElseThrow();
    }

    /** The standard error of the level. */
    double levelError() {
        return spreadOfBatches(BATCHES) / Math.sqrt(BATCHES - 1);
    }

    private double spreadOfBatches(int batches) {
        int length = levels.length / 2 / batches;
        double level = level();
        return Math.sqrt(IntStream.range(0, batches)
                .mapToDouble(k -> meanLevel(levels.length - (k + 1) * length, levels.length - k * length) - level)
                .map(offset -> offset * offset)
                .average()
                .orElseThrow());
    }

    boolean isClimbing() {
        return !(level() - meanLevel(0, levels.length / 2) < 1 + 3 * spreadOfBatches(levels.length / 2));
    }

    /** The level, and but for a constant the entropy of independent elements with these spreads. */
    double logMass() {
        return level() + 0.5 * Arrays.stream(variances).map(Math::log).sum();
    }

    /** The squared distance in the element that differs most. A sum would drown one such element in the rest. */
    double distance(Pilot other) {
        return IntStream.range(0, means.length)
                .mapToDouble(i -> 2 * Math.pow(means[i] - other.means[i], 2) / (variances[i] + other.variances[i]))
                .max()
                .orElse(0);
    }

    /**
     * Where it has been. An element in which it does not clearly differ from the {@code main} pilot takes that one's
     * moments, so that a jump between the two leaves the element as it is.
     */
    Ellipsoid region(Pilot main) {
        double[] centre = means.clone();
        Optional<LinearMap> shape = Optional.of(positions.toArray(double[][]::new))
                .filter(rows -> rows.length > 0)
                .flatMap(rows -> {
                    double[][] centred =
                            Arrays.stream(rows).map(double[]::clone).toArray(double[][]::new);
                    Rows.centre(centred);
                    return LinearMap.ofSpread(centred);
                });
        if (shape.isPresent()) {
            return Ellipsoid.of(centre, shape.get());
        }
        double[] sds = new double[centre.length];
        for (int i = 0; i < centre.length; i++) {
            double ratio = variances[i] / main.variances[i];
            boolean alike = Math.pow(means[i] - main.means[i], 2) < variances[i] / 2 && ratio > 0.4 && ratio < 2.5;
            centre[i] = alike ? main.means[i] : means[i];
            sds[i] = Math.sqrt(alike ? main.variances[i] : variances[i]);
        }
        for (int i : wholeNumbers) {
            centre[i] = Math.floor(centre[i]) + 0.5;
            sds[i] = CELL_SD;
        }
        return Ellipsoid.alongAxes(centre, sds);
    }
}
