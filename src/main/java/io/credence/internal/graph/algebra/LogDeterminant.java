package io.credence.internal.graph.algebra;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Shape;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.lu.LUDecompositionAlt_DDRM;

/** The log of the absolute value of the determinant. */
public enum LogDeterminant implements Op {
    LOG_DETERMINANT;

    public static Node of(Node matrix) {
        Squares.require(matrix, "logDeterminant");
        return matrix.size() == 0 ? Node.ZERO : Node.of(LOG_DETERMINANT, Shape.SCALAR, List.of(matrix));
    }

    @Override
    public Node apply(List<Node> inputs) {
        return of(inputs.get(0));
    }

    @Override
    public Runnable bind(Binding binding) {
        int n = binding.node().input(0).shape().rows();
        DMatrixRMaj matrix = DMatrixRMaj.wrap(n, n, binding.input(0));
        double[] out = binding.out();
        var decomposition = new LUDecompositionAlt_DDRM();
        return () -> {
            decomposition.decompose(matrix);
            double total = 0;
            for (int i = 0; i < n; i++) {
                total += Math.log(Math.abs(decomposition.getLU().get(i, i)));
            }
            out[0] = total;
        };
    }

    @Override
    public Node pullBack(Node node, int input, Node adjoint) {
        Node matrix = node.input(0);
        return Solve.of(matrix, Squares.identity(matrix.shape().rows())).times(adjoint);
    }

    @Override
    public String symbol() {
        return "logDeterminant";
    }
}
