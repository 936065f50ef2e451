package io.credence.internal.graph.algebra;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.numeric.kernel.Blocks;
import java.util.List;

/**
 * The gradient in a symmetric matrix, given its Cholesky factor and the gradient in that. It runs the elimination
 * backwards (Murray 2016), in a sixth of the work of the matrix formula.
 */
enum CholeskySlope implements Op {
    SLOPE;

    @Override
    public Node apply(List<Node> inputs) {
        return Node.of(this, inputs.get(0).shape(), inputs);
    }

    @Override
    public Runnable bind(Binding binding) {
        int n = binding.node().shape().rows();
        double[] factor = binding.input(0);
        double[] adjoint = binding.input(1);
        double[] out = binding.out();
        double[][] slopes = new double[n][n];
        double[] column = new double[n];
        return () -> {
            for (int j = n - 1; j >= 0; j--) {
                double[] row = slopes[j];
                for (int i = j + 1; i < n; i++) {
                    column[i] = factor[i * n + j];
                    row[i] = adjoint[i * n + j] / 2;
                }
                Blocks.subtractRows(slopes, column, j + 1, n, row, j + 1);
                double inversePivot = 1 / factor[j * n + j];
                double rest = adjoint[j * n + j] / 2;
                for (int i = j + 1; i < n; i++) {
                    row[i] *= inversePivot;
                    slopes[i][j] = row[i];
                    rest -= row[i] * column[i];
                }
                row[j] = rest * inversePivot;
            }
            for (int i = 0; i < n; i++) {
                System.arraycopy(slopes[i], 0, out, i * n, n);
            }
        };
    }

    @Override
    public boolean isDifferentiableIn(int input) {
        return false;
    }

    @Override
    public double work(Node node) {
        return 2 * Cholesky.FACTOR.work(node);
    }

    @Override
    public String symbol() {
        return "choleskySlope";
    }
}
