package io.credence.internal.graph.sequence;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.algebra.Squares;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The exact solution of y′ = A·y, with a row for each time. Its inputs are a row of jumps for each leg, and one A for
 * all groups or one for each. Where it overflows it is NaN.
 */
public final class LinearFlow implements Op {
    private final Timetable timetable;

    LinearFlow(Timetable timetable) {
        this.timetable = timetable;
    }

    /** exp(A), whose columns are where the unit vectors get to in one unit of time. */
    public static Node exponential(Node matrix) {
        Squares.require(matrix, "matrixExp");
        int n = matrix.shape().rows();
        Timetable timetable = new Timetable(IntStream.range(0, n)
                .mapToObj(column -> new Timetable.Leg(0, new double[] {0, 1}, column, new int[0]))
                .toList());
        return n == 0
                ? matrix
                : Gather.transpose(new LinearFlow(timetable).apply(List.of(Squares.identity(n), matrix)));
    }

    @Override
    public Node apply(List<Node> inputs) {
        return Node.of(
                this, Shape.matrix(timetable.rows(), inputs.get(0).shape().columns()), inputs);
    }

    @Override
    public Runnable bind(Binding binding) {
        return new Pass(binding.inputs(), binding.out())::forward;
    }

    @Override
    public Node pullBack(Node node, int input, Node adjoint) {
        Node slopes = new Backward(this).apply(List.of(node.input(0), node.input(1), node, adjoint));
        return Gather.slice(
                slopes, input * node.input(0).size(), node.input(input).shape());
    }

    @Override
    public boolean mayIgnore(Node node, int input) {
        return true;
    }

    /** Some twenty products of two matrices for each A, and twelve with a vector for each row. */
    @Override
    public double work(Node node) {
        return node.input(0).shape().columns() * (20.0 * node.input(1).size() + 12.0 * node.size());
    }

    @Override
    public @Nullable String failure(double[][] inputs) {
        double[] out = new double[timetable.rows() * (inputs[0].length / timetable.legs())];
        new Pass(inputs, out).forward();
        return Arrays.stream(out).noneMatch(Double::isNaN)
                ? null
                : "The solution of a linear ode, or a matrix exponential, blows up or is undefined. Check the signs of"
                        + " the rates, and keep the parameters from such values by their priors";
    }

    @Override
    public String symbol() {
        return "linearOde";
    }

    /** The gradients in the jumps and the matrices, end to end, from those two, the solution and its adjoint. */
    private record Backward(LinearFlow flow) implements Op {
        @Override
        public Node apply(List<Node> inputs) {
            return Node.of(
                    this, Shape.vector(inputs.get(0).size() + inputs.get(1).size()), inputs);
        }

        @Override
        public Runnable bind(Binding binding) {
            Pass pass = flow.new Pass(binding.inputs(), binding.out());
            return () -> pass.backward(binding.input(2), binding.input(3));
        }

        @Override
        public boolean isDifferentiableIn(int input) {
            return false;
        }

        @Override
        public double work(Node node) {
            return 3 * flow.work(node.input(2));
        }

        @Override
        public String symbol() {
            return "linearOdeGradient";
        }
    }

    private final class Pass {
        private final double[] jumps;
        private final double[] matrices;
        private final double[] out;
        private final int n;
        private final boolean shared;
        private final double[] longest = timetable.longestGaps();
        private final Propagator propagator;
        private final double[] state;
        private final double[] ofState;

        Pass(double[][] inputs, double[] out) {
            this.jumps = inputs[0];
            this.matrices = inputs[1];
            this.out = out;
            this.n = jumps.length / timetable.legs();
            this.shared = matrices.length == n * n;
            this.propagator = new Propagator(n);
            this.state = new double[n];
            this.ofState = new double[n];
            if (shared) {
                longest[0] = Arrays.stream(longest).max().orElseThrow();
            }
        }

        /** Which A a leg has; −1 beyond either end. */
        private int matrixOf(int leg) {
            return leg < 0 || leg == timetable.legs()
                    ? -1
                    : shared ? 0 : timetable.leg(leg).group();
        }

        void forward() {
            for (int k = 0; k < timetable.legs(); k++) {
                if (matrixOf(k) != matrixOf(k - 1)) {
                    propagator.prepare(matrices, matrixOf(k) * n * n, longest[matrixOf(k)]);
                }
                Timetable.Leg leg = timetable.leg(k);
                timetable.begin(k, jumps, out, n, state);
                for (int row = 0; row < leg.rows(); row++) {
                    propagator.advance(leg.gap(row), state);
                    for (int i = 0; i < n; i++) {
                        out[(leg.firstRow() + row) * n + i] = Double.isFinite(state[i]) ? state[i] : Double.NaN;
                    }
                }
            }
        }

        void backward(double[] solution, double[] adjoint) {
            Arrays.fill(out, 0);
            Arrays.fill(ofState, 0);
            for (int k = timetable.legs() - 1; k >= 0; k--) {
                if (matrixOf(k) != matrixOf(k + 1)) {
                    propagator.prepare(matrices, matrixOf(k) * n * n, longest[matrixOf(k)]);
                }
                Timetable.Leg leg = timetable.leg(k);
                for (int row = leg.rows() - 1; row >= 0; row--) {
                    int at = (leg.firstRow() + row) * n;
                    for (int i = 0; i < n; i++) {
                        ofState[i] += adjoint[at + i];
                        state[i] = row == 0 ? 0 : solution[at - n + i];
                    }
                    if (row == 0) {
                        timetable.begin(k, jumps, solution, n, state);
                    }
                    propagator.pullBack(leg.gap(row), state, ofState);
                }
                System.arraycopy(ofState, 0, out, k * n, n);
                System.arraycopy(ofState, 0, state, 0, n);
                timetable.carryBack(k, state, ofState);
                if (matrixOf(k) != matrixOf(k - 1)) {
                    propagator.collect(out, jumps.length + matrixOf(k) * n * n);
                }
            }
        }
    }
}
