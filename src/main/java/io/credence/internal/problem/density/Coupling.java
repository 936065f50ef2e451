package io.credence.internal.problem.density;

import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Where;
import io.credence.internal.graph.algebra.Columns;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.internal.graph.algebra.Squares;
import io.credence.internal.graph.algebra.TriangularSolve;
import io.credence.internal.graph.sequence.LinearRecurrence;

/**
 * Turns the independent parts of a vector into its correlated elements, as far as they are not centred. It keeps
 * volumes, so it adds nothing to the Jacobian. The rows of a matrix are treated alike.
 */
sealed interface Coupling {
    /** {@code share} is 1 for an element that is non-centred, and 0 for one that is centred. */
    Node elements(Node parts, Node location, Node share);

    Node parts(Node elements, Node location, Node share);

    /** The elements are independent already. */
    record None() implements Coupling {
        @Override
        public Node elements(Node parts, Node location, Node share) {
            return parts;
        }

        @Override
        public Node parts(Node elements, Node location, Node share) {
            return elements;
        }
    }

    /**
     * The parts are the addends of a linear recurrence, such as the steps of a walk. The share must be 0 or 1 along a
     * whole row.
     */
    record Recurrent(Node multipliers) implements Coupling {
        @Override
        public Node elements(Node parts, Node location, Node share) {
            return parts.plus(
                    share.times(LinearRecurrence.FORWARD.of(multipliers, parts).minus(parts)));
        }

        @Override
        public Node parts(Node elements, Node location, Node share) {
            return Where.of(share, LinearRecurrence.addendsFor(multipliers, elements), elements);
        }
    }

    /** Each element is its own part and a regression on the earlier parts, with these strictly lower slopes. */
    record Triangular(Node slopes) implements Coupling {
        @Override
        public Node elements(Node parts, Node location, Node share) {
            return parts.plus(share.times(regression(parts.minus(location))));
        }

        @Override
        public Node parts(Node elements, Node location, Node share) {
            Node offsets = elements.minus(location);
            int width = Columns.count(elements);
            if (elements.shape().rank() == 1) {
                Node below = Squares.below(slopes.times(Gather.repeatColumns(share, width)));
                Node system = Squares.lowerTriangular(Node.ONE.broadcast(elements.shape()), below);
                return location.plus(TriangularSolve.LOWER.of(system, offsets));
            }
            // Each row has a system of its own, and each pass settles one more column of them all.
            Node solved = offsets;
            for (int pass = 1; pass < width; pass++) {
                solved = offsets.minus(share.times(regression(solved)));
            }
            return location.plus(solved);
        }

        private Node regression(Node offsets) {
            return offsets.shape().rank() == 1
                    ? MatrixProduct.of(slopes, offsets)
                    : MatrixProduct.of(offsets, Gather.transpose(slopes));
        }
    }
}
