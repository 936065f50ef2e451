package io.credence.internal.problem.discrete;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.numeric.kernel.Exponentials;
import io.credence.internal.problem.density.BlockDensity;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps of a log-sum-exp across arrays, element by element. An undefined log weight counts as a weight of 0. */
enum LogSumExp implements Op {
    /** The largest of the inputs. It cancels in the result, so it has no slope. */
    LARGEST {
        @Override
        public Runnable bind(Binding binding) {
            double[] out = binding.out();
            return () -> {
                Arrays.fill(out, -Double.MAX_VALUE);
                for (double[] logWeights : binding.inputs()) {
                    for (int i = 0; i < out.length; i++) {
                        out[i] = Math.max(out[i], BlockDensity.finiteOrZeroDensity(logWeights[i]));
                    }
                }
            };
        }
    },
    /** The weight that a log weight has beside the largest. */
    RELATIVE {
        @Override
        public Runnable bind(Binding binding) {
            double[] logWeights = binding.input(0);
            double[] largest = binding.input(1);
            double[] lags = new double[largest.length];
            return () -> {
                for (int i = 0; i < lags.length; i++) {
                    lags[i] = BlockDensity.finiteOrZeroDensity(logWeights[i]) - largest[i];
                }
                Exponentials.exp(lags, binding.out(), lags.length);
            };
        }
    };

    @Override
    public Node apply(List<Node> inputs) {
        return Node.of(this, inputs.get(0).shape(), inputs);
    }

    @Override
    public @Nullable Node pullBack(Node node, int input, Node adjoint) {
        return this == RELATIVE && input == 0 ? adjoint.times(node) : null;
    }

    @Override
    public boolean mayIgnore(Node node, int input) {
        return true;
    }

    @Override
    public String symbol() {
        return name();
    }
}
