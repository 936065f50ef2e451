package io.credence.internal.problem.fold;

import io.credence.internal.graph.Broadcast;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;

/**
 * scale · Σ weights · body over a shape, to which the weights and the body broadcast.
 *
 * @param weights an array, or the number 1
 * @param masked whether a zero factor must win over an infinite or NaN one
 */
record WeightedSum(Node scale, Node weights, Node body, Shape shape, boolean masked) {
    static WeightedSum of(Node body) {
        return new WeightedSum(Node.ONE, Node.ONE, body, body.shape(), false);
    }

    WeightedSum withBody(Node other) {
        return new WeightedSum(scale, weights, other, shape, masked);
    }

    /** The same sum, taken over the elements of another body. */
    WeightedSum over(Node other, Node otherWeights) {
        return new WeightedSum(scale, Node.ONE, other, other.shape(), masked).times(otherWeights);
    }

    WeightedSum masking(boolean more) {
        return new WeightedSum(scale, weights, body, shape, masked || more);
    }

    WeightedSum times(Node factor) {
        Node compact = factor.op() instanceof Broadcast ? factor.input(0) : factor;
        return compact.isScalar()
                ? new WeightedSum(Product.times(scale, compact, masked), weights, body, shape, masked)
                : new WeightedSum(scale, Product.times(weights, compact, masked), body, shape, masked);
    }

    /** One weight for each element. */
    Node allWeights() {
        return weights.broadcast(shape);
    }

    Term term() {
        return new Term(scale, Product.times(weights, body, masked).broadcast(shape), masked);
    }
}
