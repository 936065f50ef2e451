package io.credence.internal.graph;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Data. Equal by content, so that two copies of one column are computed on once. */
public final class Constant implements Op {
    private final Shape shape;
    private final double[] values;
    private volatile double @Nullable [][] columns;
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

    /** A matrix column by column, the layout in which products with it vectorise. */
    public double[][] columns() {
        double[][] known = columns;
        if (known == null) {
            known = new double[shape.columns()][shape.rows()];
            for (int i = 0; i < shape.rows(); i++) {
                for (int j = 0; j < known.length; j++) {
                    known[j][i] = values[i * known.length + j];
                }
            }
            columns = known;
        }
        return known;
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
