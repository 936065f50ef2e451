package io.credence.internal.graph.compile;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Broadcast;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Pointwise;
import io.credence.internal.graph.Reshape;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.internal.numeric.kernel.TiledMatrix;
import java.util.function.IntConsumer;

/** How an operation can be done a few rows at a time. A row is one element of a long array. */
enum RowWork {
    NONE,
    ELEMENTWISE,
    GATHER,
    /** A matrix of data times a vector. */
    PRODUCT,
    SUM,
    SCATTER,
    /** A vector times a matrix of data. */
    TRANSPOSED_PRODUCT;

    static RowWork of(Node node) {
        Op op = node.op();
        if (op instanceof Pointwise || op instanceof Broadcast || op instanceof Reshape || Fusion.isElementwise(op)) {
            return ELEMENTWISE;
        }
        if (op == Sum.SUM || Fusion.isSum(op)) {
            return SUM;
        }
        if (op == MatrixProduct.PRODUCT && node.shape().rank() == 1) {
            boolean transposed = node.input(0).shape().rank() == 1;
            boolean ofData = node.input(transposed ? 1 : 0).op() instanceof Constant;
            return !ofData ? NONE : transposed ? TRANSPOSED_PRODUCT : PRODUCT;
        }
        return op instanceof Gather ? GATHER : op instanceof Scatter ? SCATTER : NONE;
    }

    /** True if each tile adds to the whole result, and false if it makes its own rows of it. */
    boolean accumulates() {
        return this == SUM || this == SCATTER || this == TRANSPOSED_PRODUCT;
    }

    /** True if a tile reads only its own rows of this input. */
    boolean readsRowsOf(Node node, int input) {
        return switch (this) {
            case ELEMENTWISE, SUM -> !node.input(input).isScalar();
            case SCATTER, TRANSPOSED_PRODUCT -> input == 0;
            case NONE, GATHER, PRODUCT -> false;
        };
    }

    int rows(Node node) {
        return this == NONE ? 0 : accumulates() ? node.input(0).size() : node.size();
    }

    /** How many numbers each row reads. */
    int width(Node node) {
        return this == PRODUCT || this == TRANSPOSED_PRODUCT
                ? data(node).shape().columns()
                : 1;
    }

    private Node data(Node product) {
        return product.input(this == PRODUCT ? 0 : 1);
    }

    /** Code for the tile that starts at a given row. Arrays of rows in the binding hold just that tile's. */
    IntConsumer bind(Binding binding, int height) {
        Node node = binding.node();
        double[] first = binding.input(0);
        double[] out = binding.out();
        return switch (this) {
            case ELEMENTWISE -> {
                Runnable kernel = node.op().bind(binding);
                yield start -> kernel.run();
            }
            case SUM -> {
                double[] part = new double[1];
                Runnable kernel =
                        node.op().bind(new Binding(node, binding.inputs(), part, binding.rng(), binding.backend()));
                yield start -> {
                    kernel.run();
                    out[0] += part[0];
                };
            }
            case GATHER -> ((Gather) node.op()).bindPart(first, out);
            case SCATTER -> ((Scatter) node.op()).bindPart(first, out);
            case PRODUCT, TRANSPOSED_PRODUCT -> {
                TiledMatrix matrix = ((Constant) data(node).op()).inTiles(height);
                double[] second = binding.input(1);
                yield this == PRODUCT
                        ? start -> matrix.times(start, second, out)
                        : start -> matrix.addTransposedTimes(start, first, out);
            }
            case NONE -> throw new IllegalStateException(node.op().symbol() + " cannot be done in tiles");
        };
    }
}
