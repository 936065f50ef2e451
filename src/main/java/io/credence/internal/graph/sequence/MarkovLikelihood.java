package io.credence.internal.graph.sequence;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Shape;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The log likelihood of a hidden Markov model, with the states summed out. Its inputs are those of {@link MarkovFilter}
 * and the filter itself, so that the value and the gradient share one forward pass.
 */
record MarkovLikelihood(Succession order) implements Op {

    @Override
    public Node apply(List<Node> inputs) {
        return Node.of(this, Shape.SCALAR, inputs);
    }

    @Override
    public Runnable bind(Binding binding) {
        double[] filter = binding.input(3);
        double[] out = binding.out();
        return () -> out[0] = filter[filter.length - 1];
    }

    @Override
    public @Nullable Node pullBack(Node node, int input, Node adjoint) {
        if (input == 3) {
            return null;
        }
        Node slopes = new Smoother(order).apply(List.of(node.input(0), node.input(1), node.input(3)));
        int start = node.inputs().stream().limit(input).mapToInt(Node::size).sum();
        return Gather.slice(slopes, start, node.input(input).shape()).weigh(adjoint);
    }

    @Override
    public boolean mayIgnore(Node node, int input) {
        return true;
    }

    @Override
    public String symbol() {
        return "hiddenMarkov";
    }

    /** The backward pass: the slopes in the first state's probabilities, the transitions and the log emissions. */
    record Smoother(Succession order) implements Op {

        @Override
        public Node apply(List<Node> inputs) {
            return Node.of(
                    this, Shape.vector(inputs.stream().mapToInt(Node::size).sum() - 1), inputs);
        }

        @Override
        public Runnable bind(Binding binding) {
            int states = (binding.input(2).length - 1) / Math.max(1, order.rows());
            Transitions moves = new Transitions(order, states, binding.input(0), binding.input(1));
            return () -> smooth(moves, binding.input(2), binding.out());
        }

        /** The slope in a log emission is the chance of that state at that row, given all the data. */
        private void smooth(Transitions moves, double[] filter, double[] out) {
            int states = moves.states();
            int length = order.rows();
            double[] matrices = moves.matrices();
            int ofMatrices = moves.initial().length;
            int chances = ofMatrices + matrices.length;
            Arrays.fill(out, 0);
            for (int t = length - 1; t >= 0; t--) {
                int previous = order.previous(t);
                for (int to = 0; to < states; to++) {
                    if (order.isLast(t)) {
                        out[chances + to * length + t] = filter[t * states + to];
                    }
                    double predicted = moves.predicted(filter, t, to);
                    // The reciprocal is off the chain from one step to the next, and a division would be on it.
                    double ratio =
                            predicted >= Double.MIN_NORMAL ? out[chances + to * length + t] * (1 / predicted) : 0;
                    if (previous < 0) {
                        out[moves.initialOf(t) + to] += ratio;
                        continue;
                    }
                    for (int from = 0, cell = moves.matrixOf(t) + to; from < states; from++, cell += states) {
                        double slope = filter[previous * states + from] * ratio;
                        out[ofMatrices + cell] += slope;
                        out[chances + from * length + previous] += slope * matrices[cell];
                    }
                }
            }
        }

        @Override
        public boolean isDifferentiableIn(int input) {
            return false;
        }

        @Override
        public String symbol() {
            return "hiddenMarkovGradient";
        }
    }
}
