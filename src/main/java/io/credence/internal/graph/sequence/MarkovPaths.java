package io.credence.internal.graph.sequence;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.draw.Draw;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.random.Rng;
import java.util.List;

/** Draws of the states of Markov chains, from the inputs of a {@link Trellis}. */
public final class MarkovPaths {
    private MarkovPaths() {}

    /** Given no data. */
    public static Node forward(Succession order, int states, Node initial, Node transition) {
        return draw(order, states, List.of(initial, transition), (moves, chances, binding) -> {
            double[] out = binding.out();
            for (int row = 0; row < out.length; row++) {
                int previous = order.previous(row);
                if (previous < 0) {
                    System.arraycopy(moves.initial(), moves.initialOf(row), chances, 0, states);
                } else {
                    System.arraycopy(
                            moves.matrices(), moves.matrixOf(row) + states * (int) out[previous], chances, 0, states);
                }
                out[row] = pick(chances, binding.rng());
            }
        });
    }

    /** Given all the data: each series' last state from its filter, and then each earlier one given the next. */
    static Node backward(Succession order, int states, Node initial, Node transition, Node filter) {
        return draw(order, states, List.of(initial, transition, filter), (moves, chances, binding) -> {
            double[] weights = binding.input(2);
            double[] out = binding.out();
            for (int row = out.length - 1; row >= 0; row--) {
                if (order.isLast(row)) {
                    System.arraycopy(weights, row * states, chances, 0, states);
                    out[row] = pick(chances, binding.rng());
                }
                int previous = order.previous(row);
                if (previous >= 0) {
                    int column = moves.matrixOf(row) + (int) out[row];
                    for (int from = 0; from < states; from++) {
                        chances[from] = weights[previous * states + from] * moves.matrices()[column + from * states];
                    }
                    out[previous] = pick(chances, binding.rng());
                }
            }
        });
    }

    @FunctionalInterface
    private interface Walk {
        void run(Transitions moves, double[] chances, Binding binding);
    }

    private static Node draw(Succession order, int states, List<Node> inputs, Walk walk) {
        return new Draw("states", Shape.vector(order.rows()), new Range(0, states - 1, true), binding -> {
                    Transitions moves = new Transitions(order, states, binding.input(0), binding.input(1));
                    double[] chances = new double[states];
                    return () -> walk.run(moves, chances, binding);
                })
                .apply(inputs);
    }

    private static int pick(double[] chances, Rng rng) {
        double total = Reductions.sum(chances);
        return total > 0 && Double.isFinite(total) ? rng.nextCategorical(chances) : 0;
    }
}
