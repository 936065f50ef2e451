package io.credence.internal.graph.constraint;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Notation;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import java.util.function.IntFunction;

/**
 * One requirement on a value.
 *
 * @param holds 1 for each element that meets it
 * @param subject what is quoted when one does not: a scalar, or in the shape of {@code holds}
 * @param aspect how the subject relates to the value: "" or, say, "the sum of "
 * @param requirement what would be right at an offset, as a noun: "numbers from 0"
 */
public record Condition(Node holds, Node subject, String aspect, IntFunction<String> requirement) {
    /** Throws if data alone already break the condition. */
    public void requireOfData(String name, String demandedBy, String advice) {
        if (!holds.isConstant() || holds.range().lower() > 0) {
            return;
        }
        double[] held = holds.values();
        int at = 0;
        while (held[at] != 0) {
            at++;
        }
        int offset = subject.isScalar() ? 0 : at;
        throw new IllegalArgumentException(
                aspect + name + subject.shape().subscript(offset) + " is " + Notation.of(subject.values()[offset])
                        + ", but " + demandedBy + " takes " + requirement.apply(at) + ". " + advice);
    }

    /** The condition, waived for the elements where {@code exempt} is 1. */
    public Condition unless(Node exempt) {
        return exempt.is(0) ? this : new Condition(Binary.MAX.of(holds, exempt), subject, aspect, requirement);
    }

    /** The condition for each element of this shape, or for each row; failing that, that all elements meet it. */
    public Node over(Shape shape) {
        if (Binary.GUARD.of(holds, Node.ZERO).is(0)) {
            return Node.ONE;
        }

        if (holds.isScalar() || holds.shape().equals(shape)) {
            return holds;
        }
        return holds.shape().rank() == 2
                        && shape.equals(Shape.vector(holds.shape().rows()))
                ? Binary.EQUAL.of(
                        Scatter.rowSums(holds), Constant.of(holds.shape().columns()))
                : Binary.EQUAL.of(holds.sum(), Constant.of(holds.size()));
    }
}
