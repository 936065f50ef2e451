package io.credence.internal.graph.sequence;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Node;
import java.util.List;

/**
 * Hidden Markov chains, given their data.
 *
 * @param initial the chances of the first state: one vector for all series, or one for each
 * @param transition one square matrix for all steps, or one for the step into each row
 * @param logEmissions a row for each state, and a column for each row of data
 */
public record Trellis(Succession order, Node initial, Node transition, Node logEmissions) {
    /** With the states summed out. */
    public Node logLikelihood() {
        return order.rows() == 0
                ? Node.ZERO
                : new MarkovLikelihood(order).apply(List.of(initial, transition, logEmissions, filter()));
    }

    /** The chance of each state given all the data, with a row for each row of those. */
    public Node chances() {
        Node slopes = new MarkovLikelihood.Smoother(order).apply(List.of(initial, transition, filter()));
        Node chances = Gather.transpose(Gather.slice(slopes, initial.size() + transition.size(), logEmissions.shape()));
        return Binary.MIN.of(Binary.MAX.of(chances, Node.ZERO), Node.ONE);
    }

    /** A fresh draw of all the states, given all the data. */
    public Node path() {
        return MarkovPaths.backward(order, logEmissions.shape().rows(), initial, transition, filter());
    }

    private Node filter() {
        return order.rows() == 0
                ? Node.ZERO
                : new MarkovFilter(order).apply(List.of(initial, transition, logEmissions));
    }
}
