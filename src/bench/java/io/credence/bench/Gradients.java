package io.credence.bench;

import io.credence.model.Model;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * One gradient of a logistic regression, compiled from its model, beside a kernel written by hand on the Vector API.
 * Run it with {@code -DjvmArgs=--add-modules=jdk.incubator.vector}; {@link Scale} times gradients without.
 */
public final class Gradients {
    private static final VectorSpecies<Double> LANES = DoubleVector.SPECIES_PREFERRED;
    private static final int BLOCK = 512;
    /** Long enough for the library to change over to its own vector kernels. */
    private static final double WARM_UP_SECONDS = 8;

    /** By block, column and row. Column 0 is the intercept's, and rows past the end are zeros. */
    private final double[][][] blocks;

    private final double[][] outcomes;
    private final double[] residuals = new double[BLOCK];
    private final int padding;

    private Gradients(double[][] x, double[] y) {
        int count = (x.length + BLOCK - 1) / BLOCK;
        blocks = new double[count][1 + x[0].length][BLOCK];
        outcomes = new double[count][BLOCK];
        padding = count * BLOCK - x.length;
        for (int row = 0; row < x.length; row++) {
            outcomes[row / BLOCK][row % BLOCK] = y[row];
            for (int j = 0; j <= x[0].length; j++) {
                blocks[row / BLOCK][j][row % BLOCK] = j == 0 ? 1 : x[row][j - 1];
            }
        }
    }

    public static void main(String[] args) throws IOException {
        System.out.println("| Model | Credence, microseconds | By hand | Ratio |\n|---|--:|--:|--:|");
        for (String name : List.of("wells", "logistic_big")) {
            Map<String, Object> data = PeerKit.data(name);
            Model model = new PeerModels(name, data).build();
            Slope compiled = new Slope(model);
            double[] position = compiled.position();
            double[] ours = compiled.gradient();
            double[] theirs = new double[position.length];
            Gradients byHand = new Gradients((double[][]) data.get("X"), (double[]) data.get("y"));
            Timing.of(WARM_UP_SECONDS, () -> compiled);
            double[] seconds = Stopwatch.secondsOf(compiled, () -> byHand.logDensity(position, theirs));
            for (int j = 0; j < ours.length; j++) {
                if (!(Math.abs(ours[j] - theirs[j]) < 1e-8 * (1 + Math.abs(ours[j])))) {
                    throw new IllegalStateException("The gradients differ: " + ours[j] + " and " + theirs[j]);
                }
            }
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %,.1f | %,.1f | %.2f |%n",
                    name,
                    1e6 * seconds[0],
                    1e6 * seconds[1],
                    seconds[0] / seconds[1]);
        }
    }

    private double logDensity(double[] beta, double[] gradient) {
        double total = padding * Math.log(2);
        for (int j = 0; j < beta.length; j++) {
            total -= beta[j] * beta[j] / (2 * 2.5 * 2.5);
            gradient[j] = -beta[j] / (2.5 * 2.5);
        }
        for (int b = 0; b < blocks.length; b++) {
            total += forward(blocks[b], outcomes[b], beta);
            for (int j = 0; j < beta.length; j++) {
                gradient[j] += dot(blocks[b][j]);
            }
        }
        return total;
    }

    private double forward(double[][] columns, double[] y, double[] beta) {
        Arrays.fill(residuals, 0);
        for (int j = 0; j < columns.length; j++) {
            for (int i = 0; i < BLOCK; i++) {
                residuals[i] += beta[j] * columns[j][i];
            }
        }
        DoubleVector linear = DoubleVector.zero(LANES);
        DoubleVector product = DoubleVector.broadcast(LANES, 1);
        for (int i = 0; i < BLOCK; i += LANES.length()) {
            DoubleVector eta = DoubleVector.fromArray(LANES, residuals, i);
            DoubleVector outcome = DoubleVector.fromArray(LANES, y, i);
            DoubleVector decay = eta.abs().neg().lanewise(VectorOperators.EXP);
            linear = linear.add(eta.mul(outcome).sub(eta.max(0)));
            product = product.mul(decay.add(1));
            outcome.sub(decay.blend(1, eta.compare(VectorOperators.GE, 0)).div(decay.add(1)))
                    .intoArray(residuals, i);
        }
        return linear.reduceLanes(VectorOperators.ADD) - Math.log(product.reduceLanes(VectorOperators.MUL));
    }

    private double dot(double[] column) {
        DoubleVector sum = DoubleVector.zero(LANES);
        for (int i = 0; i < BLOCK; i += LANES.length()) {
            sum = DoubleVector.fromArray(LANES, column, i).fma(DoubleVector.fromArray(LANES, residuals, i), sum);
        }
        return sum.reduceLanes(VectorOperators.ADD);
    }
}
