package io.credence.internal.graph.algebra;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Role;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.lu.LUDecompositionAlt_DDRM;
import org.jspecify.annotations.Nullable;

/** Solves A·x = b for a vector b, or for each row of a matrix. A singular A gives NaN. */
public enum Solve implements Op {
    SOLVE;

    public static Node of(Node matrix, Node sides) {
        Squares.requireSystem(matrix, sides, "solve");
        if (matrix.isConstant() && LogDeterminant.of(matrix).is(Double.NEGATIVE_INFINITY)) {
            throw new IllegalArgumentException("solve was given " + matrix
                    + ", which is singular. Remove the rows or columns that repeat others.");
        }
        return Node.of(SOLVE, sides.shape(), List.of(matrix, sides));
    }

    @Override
    public Node apply(List<Node> inputs) {
        return of(inputs.get(0), inputs.get(1));
    }

    @Override
    public Runnable bind(Binding binding) {
        int n = binding.node().input(0).shape().rows();
        DMatrixRMaj matrix = DMatrixRMaj.wrap(n, n, binding.input(0));
        double[] sides = binding.input(1);
        double[] out = binding.out();
        double[] side = new double[n];
        var decomposition = new LUDecompositionAlt_DDRM();
        return () -> {
            decomposition.decompose(matrix);
            for (int start = 0; start < out.length; start += n) {
                System.arraycopy(sides, start, side, 0, n);
                decomposition._solveVectorInternal(side);
                for (int i = 0; i < n; i++) {
                    out[start + i] = Double.isFinite(side[i]) ? side[i] : Double.NaN;
                }
            }
        };
    }

    @Override
    public Node pullBack(Node node, int input, Node adjoint) {
        Node ofSides = of(Gather.transpose(node.input(0)), adjoint);
        return input == 1 ? ofSides : Squares.sumOfOuterProducts(ofSides, node).neg();
    }

    @Override
    public Role role(int input) {
        return input == 1 ? Role.FACTOR : Role.NONLINEAR;
    }

    @Override
    public int @Nullable [][] reads(Node node, int input) {
        return input == 1 ? Squares.rowByRow(node) : null;
    }

    @Override
    public String symbol() {
        return "solve";
    }
}
