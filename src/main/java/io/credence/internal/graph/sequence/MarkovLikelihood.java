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
public enum MarkovLikelihood implements Op {
    LIKELIHOOD;

    /** {@code logEmissions} has a row for each state and a column for each time. */
    public static Node of(Node initial, Node transition, Node logEmissions) {
        if (logEmissions.size() == 0) {
            return Node.ZERO;
        }
        Node filter = MarkovFilter.FILTER.apply(List.of(initial, transition, logEmissions));
        return LIKELIHOOD.apply(List.of(initial, transition, logEmissions, filter));
    }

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
        Node slopes = Smoother.SMOOTHER.apply(List.of(node.input(0), node.input(1), node.input(3)));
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
    private enum Smoother implements Op {
        SMOOTHER;

        @Override
        public Node apply(List<Node> inputs) {
            return Node.of(
                    this, Shape.vector(inputs.stream().mapToInt(Node::size).sum() - 1), inputs);
        }

        @Override
        public Runnable bind(Binding binding) {
            double[] ratios = new double[binding.input(0).length];
            return () -> smooth(binding.input(0), binding.input(1), binding.input(2), ratios, binding.out());
        }

        /** The slope in a log emission is the chance of that state at that time, given all the data. */
        private static void smooth(
                double[] initial, double[] transition, double[] filter, double[] ratios, double[] out) {
            int states = initial.length;
            int length = (filter.length - 1) / states;
            int chances = states + transition.length;
            Arrays.fill(out, 0, chances, 0);
            for (int state = 0; state < states; state++) {
                out[chances + state * length + length - 1] = filter[(length - 1) * states + state];
            }
            for (int t = length - 1; t >= 0; t--) {
                for (int to = 0; to < states; to++) {
                    double predicted = MarkovFilter.predicted(filter, t, to, initial, transition);
                    // The reciprocal is off the chain from one step to the next, and a division would be on it.
                    ratios[to] = predicted >= Double.MIN_NORMAL ? out[chances + to * length + t] * (1 / predicted) : 0;
                }
                for (int from = 0; from < states && t > 0; from++) {
                    double weight = filter[(t - 1) * states + from];
                    double chance = 0;
                    for (int to = 0; to < states; to++) {
                        double slope = weight * ratios[to];
                        out[states + from * states + to] += slope;
                        chance += slope * transition[from * states + to];
                    }
                    out[chances + from * length + t - 1] = chance;
                }
            }
            System.arraycopy(ratios, 0, out, 0, states);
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
