package io.credence.internal.graph;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operation on each element separately. Scalar inputs broadcast. */
public interface Pointwise extends Op {
    /** The partial derivative in one input, element by element; null where that is zero. */
    @Nullable
    Node slope(Node node, int input);

    /** A cheaper or more accurate equivalent, if there is one. Its shape may be a scalar's. */
    default @Nullable Node simplify(List<Node> inputs) {
        return null;
    }

    @Override
    default Node apply(List<Node> inputs) {
        Shape shape = Shape.SCALAR;
        List<Node> compact = new ArrayList<>(inputs.size());
        for (Node input : inputs) {
            shape = shape.broadcastWith(input.shape());
            compact.add(input.op() instanceof Broadcast ? input.input(0) : input);
        }
        Node result = simplify(compact);
        if (result == null) {
            result = Hoisting.beforeSelection(this, compact);
        }
        if (result == null) {
            result = Node.of(this, compact.stream().allMatch(Node::isScalar) ? Shape.SCALAR : shape, compact);
        }
        return result.broadcast(shape);
    }
}
