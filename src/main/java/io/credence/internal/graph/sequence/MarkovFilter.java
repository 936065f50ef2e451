package io.credence.internal.graph.sequence;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Shape;
import io.credence.internal.numeric.kernel.Exponentials;
import io.credence.internal.numeric.kernel.Logs;
import io.credence.internal.numeric.kernel.Reductions;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The forward algorithm, on the inputs of a {@link Trellis}. It gives numbers proportional to each state's chance given
 * its series so far, row by row, and then the log likelihood. {@link MarkovLikelihood} carries the gradient.
 */
record MarkovFilter(Succession order) implements Op {

    /**
     * The weights are rescaled only once their sum falls below this, which saves a division and a log on most steps.
     */
    private static final double SMALL = 1e-30;

    @Override
    public Node apply(List<Node> inputs) {
        return Node.of(this, Shape.vector(inputs.get(2).size() + 1), inputs);
    }

    @Override
    public Runnable bind(Binding binding) {
        return new Pass(binding);
    }

    @Override
    public @Nullable Node pullBack(Node node, int input, Node adjoint) {
        return null;
    }

    @Override
    public double work(Node node) {
        return node.size() * (10.0 + (double) node.size() / order.rows());
    }

    @Override
    public String symbol() {
        return "filter";
    }

    private final class Pass implements Runnable {
        private final Transitions transitions;
        private final double[] logEmissions;
        private final double[] out;
        private final double[] shifts;
        private final double[] shifted;
        private final double[] emissions;
        private final int states;
        private final int length;

        Pass(Binding binding) {

            this.logEmissions = binding.input(2);
            this.out = binding.out();
            this.length = order.rows();
            this.states = logEmissions.length / length;
            this.transitions = new Transitions(order, states, binding.input(0), binding.input(1));
            this.shifts = new double[length];
            this.shifted = new double[logEmissions.length];
            this.emissions = new double[logEmissions.length];
        }

        @Override
        public void run() {
            exponentiate();
            for (int t = 0; t < length; t++) {
                double total = 0;
                for (int state = 0; state < states; state++) {
                    double weight = transitions.predicted(out, t, state) * emissions[state * length + t];
                    out[t * states + state] = weight;
                    total += weight;
                }
                if (!(total >= SMALL)) {
                    shifts[t] = stepOnLogScale(t);
                } else if (order.isLast(t)) {
                    shifts[t] += Math.log(total);
                    for (int i = t * states; i < (t + 1) * states; i++) {
                        out[i] /= total;
                    }
                }
                if (shifts[t] == Double.NEGATIVE_INFINITY) {
                    Arrays.fill(out, 0);
                    out[out.length - 1] = Double.NEGATIVE_INFINITY;
                    return;
                }
            }
            out[out.length - 1] = Reductions.sum(shifts);
        }

        private void exponentiate() {
            System.arraycopy(logEmissions, 0, shifts, 0, length);
            for (int start = length; start < logEmissions.length; start += length) {
                for (int t = 0; t < length; t++) {
                    shifts[t] = Math.max(shifts[t], logEmissions[start + t]);
                }
            }
            for (int start = 0; start < logEmissions.length; start += length) {
                for (int t = 0; t < length; t++) {
                    shifted[start + t] = logEmissions[start + t] - shifts[t];
                }
            }
            Exponentials.exp(shifted, emissions, emissions.length);
        }

        /** Right even where the state that fits best cannot be reached. Leaves weights that sum to 1. */
        private double stepOnLogScale(int t) {
            double logTotal = Double.NEGATIVE_INFINITY;
            for (int state = 0; state < states; state++) {
                double logWeight = Math.log(transitions.predicted(out, t, state)) + logEmissions[state * length + t];
                out[t * states + state] = logWeight;
                logTotal = Logs.logAddExp(logTotal, logWeight);
            }
            for (int i = t * states; i < (t + 1) * states; i++) {
                out[i] = Math.exp(out[i] - logTotal);
            }
            return logTotal;
        }
    }
}
