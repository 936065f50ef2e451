package io.credence.internal.mcmc.move;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.SparseRegression;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.fold.Term;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Hands the large coefficients of a sparse regression to other columns, with their scales (Brown, Vannucci and Fearn
 * 1998). A swap changes the predictor by two columns, and is weighed by the rows alone. One Metropolis step then weighs
 * all the swaps by the priors, which seldom tell the columns apart.
 */
public final class SwapMove implements Move {
    private static final double ROUNDING = 1e-9;

    private final SparseRegression regression;
    private final Node logDensity;
    private final double[][] columns;
    private final double cost;

    public SwapMove(Problem problem, SparseRegression regression) {
        this.regression = regression;
        this.logDensity = Term.total(problem.joint().touching(regression.vectors()));
        double[] design = regression.design().values();
        int width = regression.coefficients().size();
        this.columns = new double[width][design.length / width];
        IntStream.range(0, design.length).forEach(i -> columns[i % width][i / width] = design[i]);
        this.cost = 2 * problem.cost()
                + width * (Program.cost(List.of(regression.rows()), node -> true) + 4.0 * columns[0].length);
    }

    @Override
    public Block block() {
        return regression.vectors();
    }

    @Override
    public String method() {
        return "Metropolis swaps between columns";
    }

    @Override
    public String reason() {
        return "several columns may explain the same rows";
    }

    @Override
    public double cost() {
        return cost;
    }

    @Override
    public Updates bind(List<Point> points) {
        return Updates.of(points, Swapping::new);
    }

    private final class Swapping implements Update {
        private final Rng rng;
        private final Routine whole;
        private final Routine rows;
        private final double[] predictor;
        private final double[] accepted = new double[columns[0].length];

        /** The coefficients in their first order, and the running total of their squares. */
        private final double[] coefficients = new double[columns.length];

        private final double[] squares = new double[columns.length];

        /** For each of those, the column that has it now and its change of sign; and for each column, which it has. */
        private final int[] places = new int[columns.length];

        private final double[] signs = new double[columns.length];
        private final int[] holders = new int[columns.length];

        private final double[][] vectors;
        private final double[][] before;

        Swapping(Point point) {
            rng = point.rng();
            predictor = point.array(regression.predictor());
            whole = point.evaluate(List.of(logDensity, regression.coefficients(), regression.product()));
            rows = point.evaluate(List.of(regression.rows()));
            vectors = block().variables().stream().map(point::array).toArray(double[][]::new);
            before = new double[vectors.length][columns.length];
        }

        @Override
        public void advance() {
            whole.run();
            double start = whole.output(0)[0];
            if (!Double.isFinite(start) || !takeUpCoefficients()) {
                return;
            }
            double first = ofRows();
            double last = first;
            for (int step = 0; step < columns.length; step++) {
                last = trySwap(last);
            }
            rearrange();
            whole.run();
            if (!(followed() && -rng.nextExponential() < whole.output(0)[0] - start - (last - first))) {
                for (int k = 0; k < vectors.length; k++) {
                    System.arraycopy(before[k], 0, vectors[k], 0, columns.length);
                }
            }
        }

        /** False if none can be chosen. */
        private boolean takeUpCoefficients() {
            double total = 0;
            for (int j = 0; j < columns.length; j++) {
                coefficients[j] = whole.output(1)[j];
                total += coefficients[j] * coefficients[j];
                squares[j] = total;
                places[j] = j;
                holders[j] = j;
                signs[j] = 1;
            }
            System.arraycopy(whole.output(2), 0, accepted, 0, accepted.length);
            System.arraycopy(accepted, 0, predictor, 0, accepted.length);
            return total > 0 && Double.isFinite(total);
        }

        private double ofRows() {
            rows.run();
            return rows.output(0)[0];
        }

        /** Takes and returns the log density of the rows. A coefficient is as likely to be chosen wherever it is. */
        private double trySwap(double present) {
            int found = Arrays.binarySearch(squares, rng.nextDouble() * squares[squares.length - 1]);
            int large = found < 0 ? -found - 1 : found;
            int from = places[large];
            int to = rng.nextInt(columns.length);
            int other = holders[to];
            if (other == large) {
                return present;
            }
            double sign = rng.nextBoolean() ? 1 : -1;
            double given = signs[large] * coefficients[large];
            double taken = signs[other] * coefficients[other];
            System.arraycopy(accepted, 0, predictor, 0, accepted.length);
            Blocks.addScaled(columns[from], sign * taken - given, predictor);
            Blocks.addScaled(columns[to], sign * given - taken, predictor);
            double proposed = ofRows();
            if (!(-rng.nextExponential() < proposed - present)) {
                return present;
            }
            System.arraycopy(predictor, 0, accepted, 0, accepted.length);
            put(large, to, sign);
            put(other, from, sign);
            return proposed;
        }

        private void put(int coefficient, int column, double sign) {
            places[coefficient] = column;
            holders[column] = coefficient;
            signs[coefficient] *= sign;
        }

        private void rearrange() {
            for (int k = 0; k < vectors.length; k++) {
                boolean signed = block().parameters().get(k).isLocation();
                System.arraycopy(vectors[k], 0, before[k], 0, columns.length);
                for (int j = 0; j < columns.length; j++) {
                    vectors[k][places[j]] = signed ? signs[j] * before[k][j] : before[k][j];
                }
            }
        }

        /** Whether the coefficients moved as their parameters did. Only then could the swaps be retraced. */
        private boolean followed() {
            for (int j = 0; j < columns.length; j++) {
                double expected = signs[j] * coefficients[j];
                if (!(Math.abs(whole.output(1)[places[j]] - expected) <= ROUNDING * Math.abs(expected))) {
                    return false;
                }
            }
            return true;
        }
    }
}
