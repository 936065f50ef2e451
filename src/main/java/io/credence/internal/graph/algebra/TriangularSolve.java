package io.credence.internal.graph.algebra;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Role;
import io.credence.internal.numeric.kernel.Blocks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Solves L·x = b or Lᵀ·x = b for a vector b, or for each row of a matrix. Only the lower triangle of L is read. The
 * loops are written out because EJML's take the sides as columns, which would cost two transposes of the data.
 */
public enum TriangularSolve implements Op {
    LOWER {
        @Override
        void solve(double[] factor, int n, double[] x, int start) {
            for (int i = 0; i < n; i++) {
                double even = x[start + i];
                double odd = i % 2 == 0 ? 0 : -factor[i * n + i - 1] * x[start + i - 1];
                for (int j = 0; j + 1 < i; j += 2) {
                    even -= factor[i * n + j] * x[start + j];
                    odd -= factor[i * n + j + 1] * x[start + j + 1];
                }
                x[start + i] = (even + odd) / factor[i * n + i];
            }
        }
    },
    TRANSPOSED {
        @Override
        void solve(double[] factor, int n, double[] x, int start) {
            for (int i = n - 1; i >= 0; i--) {
                double solved = x[start + i] / factor[i * n + i];
                x[start + i] = solved;
                for (int j = 0; j < i; j++) {
                    x[start + j] -= factor[i * n + j] * solved;
                }
            }
        }
    };

    private static final int MANY_SIDES = 16;

    abstract void solve(double[] factor, int n, double[] x, int start);

    public Node of(Node factor, Node sides) {
        Squares.requireSystem(factor, sides, symbol());
        return Node.of(this, sides.shape(), List.of(factor, sides));
    }

    @Override
    public Node apply(List<Node> inputs) {
        return of(inputs.get(0), inputs.get(1));
    }

    @Override
    public Runnable bind(Binding binding) {
        int n = binding.node().input(0).shape().rows();
        double[] factor = binding.input(0);
        double[] sides = binding.input(1);
        double[] out = binding.out();
        if (sides.length / n >= MANY_SIDES) {
            return sideBySide(factor, n, sides, out);
        }
        return () -> {
            System.arraycopy(sides, 0, out, 0, out.length);
            for (int start = 0; start < out.length; start += n) {
                solve(factor, n, out, start);
            }
        };
    }

    /** Solves for one element of all the sides at a time, in loops that vectorise. */
    private Runnable sideBySide(double[] factor, int n, double[] sides, double[] out) {
        double[][] solved = new double[n][sides.length / n];
        double[] weights = new double[n];
        return () -> {
            for (int step = 0; step < n; step++) {
                int i = this == LOWER ? step : n - 1 - step;
                int first = this == LOWER ? 0 : i + 1;
                double[] row = solved[i];
                for (int k = first; k < first + step; k++) {
                    weights[k] = factor[Math.max(i, k) * n + Math.min(i, k)];
                }
                for (int side = 0; side < row.length; side++) {
                    row[side] = sides[side * n + i];
                }
                Blocks.subtractRows(solved, weights, first, first + step, row, 0);
                Blocks.divideBy(row, factor[i * n + i], row);
                for (int side = 0; side < row.length; side++) {
                    out[side * n + i] = row[side];
                }
            }
        };
    }

    @Override
    public Node pullBack(Node node, int input, Node adjoint) {
        Node ofSides = (this == LOWER ? TRANSPOSED : LOWER).of(node.input(0), adjoint);
        if (input == 1) {
            return ofSides;
        }
        Node products =
                this == LOWER ? Squares.sumOfOuterProducts(ofSides, node) : Squares.sumOfOuterProducts(node, ofSides);
        return Squares.lowerPart(products).neg();
    }

    @Override
    public boolean mayIgnore(Node node, int input) {
        return input == 0;
    }

    @Override
    public double work(Node node) {
        return (double) node.size() * node.input(0).shape().rows();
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
        return this == LOWER ? "solveLower" : "solveLowerTransposed";
    }
}
