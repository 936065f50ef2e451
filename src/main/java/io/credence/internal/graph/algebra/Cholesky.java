package io.credence.internal.graph.algebra;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Triangles;
import java.util.Arrays;
import java.util.List;

/** The lower triangular L with L·Lᵀ = A. All of it is NaN unless A is symmetric and positive definite. */
public enum Cholesky implements Op {
    FACTOR;

    /** How far mirrored elements may differ, as a share of the geometric mean of their diagonal elements. */
    public static final double SYMMETRY_TOLERANCE = 1e-8;

    public static Node of(Node matrix) {
        Squares.require(matrix, "cholesky");
        return Node.of(FACTOR, matrix.shape(), List.of(matrix));
    }

    @Override
    public Node apply(List<Node> inputs) {
        return of(inputs.get(0));
    }

    @Override
    public Runnable bind(Binding binding) {
        int n = binding.node().shape().rows();
        double[] a = binding.input(0);
        double[] out = binding.out();
        double[][] reduced = new double[n][n];
        double[] scales = new double[n];
        double[] scratch = new double[n];
        return () -> {
            for (int i = 0; i < n; i++) {
                System.arraycopy(a, i * n + i, reduced[i], i, n - i);
            }
            if (!(isSymmetric(a, n) && Triangles.reduce(reduced, scales, scratch) && scales[n - 1] > 0)) {
                Arrays.fill(out, Double.NaN);
                return;
            }
            Blocks.sqrt(scales, scales);
            for (int i = 0; i < n; i++) {
                for (int j = 0; j <= i; j++) {
                    out[i * n + j] = reduced[j][i] * scales[j];
                }
                Arrays.fill(out, i * n + i + 1, (i + 1) * n, 0);
            }
        };
    }

    private static boolean isSymmetric(double[] a, int n) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j <= i; j++) {
                double gap = Math.abs(a[i * n + j] - a[j * n + i]);
                if (gap != 0 && !(gap <= SYMMETRY_TOLERANCE * Math.sqrt(a[i * n + i]) * Math.sqrt(a[j * n + j]))) {
                    return false;
                }
            }
        }
        return true;
    }

    @Override
    public Node pullBack(Node node, int input, Node adjoint) {
        return CholeskySlope.SLOPE.apply(List.of(node, adjoint));
    }

    @Override
    public double work(Node node) {
        return node.size() * (2 + node.shape().rows() / 6.0);
    }

    @Override
    public String symbol() {
        return "cholesky";
    }
}
