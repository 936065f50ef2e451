package io.credence.internal.graph;

import io.credence.internal.numeric.kernel.TiledMatrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Data. Equal by content, so that two copies of one column are computed on once. */
public final class Constant implements Op {
    private final Shape shape;
    private final double[] values;
    private @Nullable List<TiledMatrix> layouts;
    private int hash;

    private Constant(Shape shape, double[] values) {
        this.shape = shape;
        this.values = values;
    }

    public static Node of(double value) {
        return of(Shape.SCALAR, new double[] {value});
    }

    /** Takes the array over, without a copy. */
    public static Node of(double[] values) {
        return of(Shape.vector(values.length), values);
    }

    /** Takes the array over, without a copy. */
    public static Node of(Shape shape, double[] values) {
        return new Constant(shape, values).apply(List.of());
    }

    double[] values() {
        return values;
    }

    /** A matrix in tiles of this many rows. It is cut once, for all the programs and threads that multiply by it. */
    public synchronized TiledMatrix inTiles(int height) {
        if (layouts == null) {
            layouts = new ArrayList<>();
        }
        for (TiledMatrix layout : layouts) {
            if (layout.height() == height) {
                return layout;
            }
        }
        TiledMatrix layout = new TiledMatrix(values, shape.rows(), shape.columns(), height);
        layouts.add(layout);
        return layout;
    }

    @Override
    public Node apply(List<Node> inputs) {
        return new Node(this, shape, inputs);
    }

    @Override
    public Runnable bind(Binding binding) {
        return () -> System.arraycopy(values, 0, binding.out(), 0, values.length);
    }

    @Override
    public String symbol() {
        return Notation.of(shape, values);
    }

    @Override
    public Range range(List<Node> inputs) {
        return Range.of(values);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Constant that && shape.equals(that.shape) && Arrays.equals(values, that.values);
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = Arrays.hashCode(values);
        }
        return hash;
    }
}
