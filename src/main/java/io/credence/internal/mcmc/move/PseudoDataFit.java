package io.credence.internal.mcmc.move;

import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.internal.graph.algebra.TriangularSolve;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.numeric.linear.Spectrum;
import io.credence.internal.problem.density.PseudoData;
import io.credence.internal.sampler.Target;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One chain's sums toward a hierarchy's {@link PseudoData}, while that is still 0: the rows, and the slope and
 * curvature of all but their prior. A nudge to one column of every row, with random signs, measures a column of each
 * row's curvature at once.
 */
final class PseudoDataFit {
    private static final double NUDGE = 1e-5;

    private final PseudoData data;
    private final Point point;
    private final Target target;
    private final int offset;
    private final int width;
    private final double[] noise;
    private final double[] slope;
    private final double[] signs;
    private final double[] nudged;
    private final double[] nudgedGradient;

    /** For each row, and each column that is nudged, the fall in the slope of every column. */
    private final double[] falls;

    private final Routine measures;
    private final double[][] sums;
    private int count;

    /** The rows' coordinates start at {@code offset}. */
    PseudoDataFit(PseudoData data, int offset, Point point, Target target) {
        this.data = data;
        this.point = point;
        this.target = target;
        this.offset = offset;
        Shape shape = data.centre().shape();
        this.width = shape.columns();
        Node z = Variable.placeholder("noise", shape);
        Node ofZ = Variable.placeholder("slope", shape);
        Node inZ = Variable.placeholder("falls", Shape.matrix(shape.size(), width));
        this.noise = point.array(z);
        this.slope = point.array(ofZ);
        this.falls = point.array(inZ);
        this.signs = new double[shape.rows()];
        this.nudged = new double[target.dimension()];
        this.nudgedGradient = new double[nudged.length];
        Node half = TriangularSolve.TRANSPOSED.of(data.factor(), inZ);
        Indices turned = Indices.of(inZ.size(), i -> i - i % (width * width) + i % width * width + i / width % width);
        List<Node> inX = List.of(
                data.location().plus(MatrixProduct.of(z, Gather.transpose(data.factor()))),
                TriangularSolve.TRANSPOSED.of(data.factor(), ofZ),
                TriangularSolve.TRANSPOSED.of(data.factor(), Gather.of(half, turned, inZ.shape())));
        this.measures = point.evaluate(inX);
        this.sums = inX.stream().map(one -> new double[one.size()]).toArray(double[][]::new);
    }

    void clear() {
        count = 0;
        Arrays.stream(sums).forEach(sum -> Arrays.fill(sum, 0));
    }

    /** Takes in the point's present state, unless something there is undefined. */
    void add(double[] position, double[] gradient) {
        for (int i = 0; i < noise.length; i++) {
            noise[i] = position[offset + i];
            slope[i] = gradient[offset + i] + noise[i];
        }
        for (int column = 0; column < width; column++) {
            System.arraycopy(position, 0, nudged, 0, nudged.length);
            for (int row = 0; row < signs.length; row++) {
                signs[row] = point.rng().nextBoolean() ? NUDGE : -NUDGE;
                nudged[offset + row * width + column] += signs[row];
            }
            if (!Double.isFinite(target.logDensity(nudged, nudgedGradient))) {
                return;
            }
            for (int i = 0; i < noise.length; i++) {
                int row = i / width;
                falls[(row * width + column) * width + i % width] =
                        (slope[i] - nudgedGradient[offset + i] - nudged[offset + i]) / signs[row];
            }
        }
        measures.run();
        if (IntStream.range(0, sums.length).allMatch(k -> Double.isFinite(Reductions.sum(measures.output(k))))) {
            count++;
            for (int k = 0; k < sums.length; k++) {
                Blocks.add(sums[k], measures.output(k), sums[k]);
            }
        }
    }

    /** Gives every chain the means of the leaders' sums; false if those have none. */
    static boolean apply(List<PseudoDataFit> leaders, List<PseudoDataFit> all) {
        int count = leaders.stream().mapToInt(fit -> fit.count).sum();
        if (count == 0) {
            return false;
        }
        PseudoDataFit first = all.get(0);
        List<Node> learnt = List.of(first.data.centre(), first.data.pull(), first.data.precision());
        for (int k = 0; k < learnt.size(); k++) {
            double[] total = new double[learnt.get(k).size()];
            for (PseudoDataFit leader : leaders) {
                Blocks.add(total, leader.sums[k], total);
            }
            double[] mean = Rows.scaled(1.0 / count, total);
            for (int from = 0; k == 2 && from < mean.length; from += first.width * first.width) {
                keepConcave(mean, from, first.width);
            }
            for (PseudoDataFit fit : all) {
                System.arraycopy(mean, 0, fit.point.array(learnt.get(k)), 0, mean.length);
            }
        }
        return true;
    }

    /** Replaces one matrix by the nearest that is symmetric and has no negative eigenvalue. */
    private static void keepConcave(double[] matrices, int from, int n) {
        double[][] matrix = new double[n][n];
        for (int i = 0; i < n * n; i++) {
            matrix[i / n][i % n] = (matrices[from + i] + matrices[from + i % n * n + i / n]) / 2;
        }
        Arrays.fill(matrices, from, from + n * n, 0);
        Spectrum.of(matrix).ifPresent(spectrum -> {
            for (int k = 0; k < n; k++) {
                double[] axis = spectrum.vectors()[k];
                for (int i = 0; i < n * n; i++) {
                    matrices[from + i] += Math.max(0, spectrum.values()[k]) * axis[i / n] * axis[i % n];
                }
            }
        });
    }
}
