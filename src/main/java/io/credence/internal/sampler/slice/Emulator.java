package io.credence.internal.sampler.slice;

import io.credence.internal.numeric.kernel.Triangles;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.sampler.StateCodec;
import io.credence.internal.sampler.Target;
import io.credence.internal.sampler.metropolis.Proposer;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A cheap likeness of a dear log density, fitted to the evaluations of warm-up. Steps on it make a proposal that
 * follows the arms of a posterior in which two scales compete, where any fitted Student t would stick (Rasmussen 2003).
 */
final class Emulator {

    /** By how much the log density rose between two positions. The target may change from one rise to the next. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Rise(double[] from, double[] to, double height) {}

    /** A greater rise or fall says nothing of where the mass is, and would bend the fit. */
    static final double STEEPEST = 16;

    private static final double RIDGE = 0.01;

    /** A proposal makes at least so many slice steps for each number, and up to these where they cost little. */
    private static final int FEWEST_STEPS = 3;

    private static final int MOST_STEPS = 12;

    private final PairBasis basis;
    private final double[] coefficients;

    private Emulator(PairBasis basis, double[] coefficients) {
        this.basis = basis;
        this.coefficients = coefficients;
    }

    /** One that is level. */
    static Emulator level(int dimension) {
        PairBasis basis = PairBasis.around(new double[1][dimension]);
        return new Emulator(basis, new double[basis.size()]);
    }

    Emulator persist(StateCodec codec) {
        codec.persist(coefficients);
        return new Emulator(basis.persist(codec), coefficients);
    }

    /** Roughly the least arithmetic in one proposal. A step takes about five evaluations. */
    static double cost(int dimension) {
        return 5.0 * FEWEST_STEPS * dimension * (50 + 5 * PairBasis.nonZeros(dimension));
    }

    /** By ridge regression, in which the steeper rises count for less. */
    static Optional<Emulator> fittedTo(List<Rise> rises) {
        PairBasis basis = PairBasis.around(
                rises.stream().flatMap(rise -> Stream.of(rise.from, rise.to)).toArray(double[][]::new));
        int size = basis.size();
        double[][] normal = new double[size][size + 1];
        IntStream.range(0, size).forEach(i -> normal[i][i] = RIDGE);
        PairBasis.Row from = basis.new Row();
        PairBasis.Row to = basis.new Row();
        double[] change = new double[size + 1];
        for (Rise rise : rises) {
            from.expand(rise.from);
            to.expand(rise.to);
            Arrays.fill(change, 0);
            for (int k = 0; k < from.functions.length; k++) {
                change[to.functions[k]] += to.values[k];
                change[from.functions[k]] -= from.values[k];
            }
            change[size] = rise.height;
            addSquare(change, 1 / (1 + rise.height * rise.height / 4), normal);
        }
        return Triangles.solve(normal).map(solution -> new Emulator(basis, solution));
    }

    private static void addSquare(double[] sparse, double weight, double[][] upper) {
        int[] used =
                IntStream.range(0, sparse.length).filter(i -> sparse[i] != 0).toArray();
        for (int a = 0; a < used.length && used[a] < upper.length; a++) {
            double[] row = upper[used[a]];
            for (int b = a; b < used.length; b++) {
                row[used[b]] += weight * sparse[used[a]] * sparse[used[b]];
            }
        }
    }

    /** For one thread, and a target of this cost. It steps along these axes and along the coordinates. */
    Proposer proposer(double[][] axes, double cost) {
        double affordable = FEWEST_STEPS * cost / cost(axes.length) / 4;
        return new Walk(axes, axes.length * (int) Math.max(FEWEST_STEPS, Math.min(MOST_STEPS, affordable)));
    }

    /** The directions are drawn independently, which makes the walk reversible. */
    private final class Walk implements Proposer, Target {
        private final PairBasis.Row row = basis.new Row();
        private final double[][] directions;
        private final Slice slice = new Slice(4, Double.MIN_NORMAL);
        private final double[] trial;

        private final int steps;

        Walk(double[][] axes, int steps) {
            this.steps = steps;
            double[][] coordinates = Rows.identity(axes.length);
            IntStream.range(0, axes.length).forEach(i -> coordinates[i][i] = basis.sd(i));
            directions = Stream.of(axes, coordinates).flatMap(Arrays::stream).toArray(double[][]::new);
            trial = new double[axes.length];
            slice.freeze();
        }

        @Override
        public void propose(double[] from, double[] candidate, Rng rng) {
            System.arraycopy(from, 0, candidate, 0, from.length);
            double logDensity = logDensity(candidate);
            for (int step = 0; step < steps; step++) {
                double[] direction = directions[rng.nextInt(directions.length)];
                logDensity = slice.along(this, direction, candidate, logDensity, trial, rng);
                System.arraycopy(trial, 0, candidate, 0, trial.length);
            }
        }

        @Override
        public double logHastings(double[] from, double[] candidate) {
            return logDensity(from) - logDensity(candidate);
        }

        @Override
        public int dimension() {
            return trial.length;
        }

        @Override
        public double logDensity(double[] position) {
            double logDensity = row.expand(position);
            for (int k = 0; k < row.values.length; k++) {
                logDensity += row.values[k] * coefficients[row.functions[k]];
            }
            return logDensity;
        }
    }
}
