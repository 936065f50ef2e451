package io.credence.internal.graph.algebra;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;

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
        DMatrixRMaj inPlace = DMatrixRMaj.wrap(n, n, out);
        var decomposition = new CholeskyDecompositionInner_DDRM(true);
        return () -> {
            System.arraycopy(a, 0, out, 0, out.length);
            if (!(isSymmetric(a, n) && decomposition.decompose(inPlace) && Double.isFinite(out[out.length - 1]))) {
                Arrays.fill(out, Double.NaN);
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

    /** Murray (2016), "Differentiation of the Cholesky decomposition", for symmetric changes. */
    @Override
    public Node pullBack(Node node, int input, Node adjoint) {
        int n = node.shape().rows();
        Node inner = MatrixProduct.of(Gather.transpose(node), Squares.lowerPart(adjoint));
        Indices mirrored = Indices.of(n * n, i -> Math.max(i, i % n * n + i / n));
        Node half = TriangularSolve.TRANSPOSED.of(node, Gather.of(inner, mirrored, node.shape()));
        return TriangularSolve.TRANSPOSED.of(node, Gather.transpose(half)).times(0.5);
    }

    @Override
    public String symbol() {
        return "cholesky";
    }
}
