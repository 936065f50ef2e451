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
 * The forward algorithm. Its inputs are the first state's probabilities, the transition matrix, and the log emission
 * densities with a row for each state. It gives numbers proportional to each state's chance given the data so far, time
 * by time, and then the log likelihood. {@link MarkovLikelihood} carries the gradient.
 */
enum MarkovFilter implements Op {
    FILTER;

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
    public String symbol() {
        return "filter";
    }

    /** The weight that reaches a state at time t, before its emission. */
    static double predicted(double[] weights, int t, int state, double[] initial, double[] transition) {
        if (t == 0) {
            return initial[state];
        }
        int states = initial.length;
        double total = 0;
        for (int from = 0; from < states; from++) {
            total += weights[(t - 1) * states + from] * transition[from * states + state];
        }
        return total;
    }

    private static final class Pass implements Runnable {
        private final double[] initial;
        private final double[] transition;
        private final double[] logEmissions;
        private final double[] out;
        private final double[] shifts;
        private final double[] shifted;
        private final double[] emissions;
        private final int states;
        private final int length;

        Pass(Binding binding) {
            this.initial = binding.input(0);
            this.transition = binding.input(1);
            this.logEmissions = binding.input(2);
            this.out = binding.out();
            this.states = initial.length;
            this.length = logEmissions.length / states;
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
                    double weight = predicted(out, t, state, initial, transition) * emissions[state * length + t];
                    out[t * states + state] = weight;
                    total += weight;
                }
                if (!(total >= SMALL) || t == length - 1) {
                    shifts[t] = stepOnLogScale(t);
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
                double logWeight =
                        Math.log(predicted(out, t, state, initial, transition)) + logEmissions[state * length + t];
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
