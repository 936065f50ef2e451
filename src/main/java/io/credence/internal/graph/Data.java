package io.credence.internal.graph;

import java.util.Arrays;

/** Copies users' arrays into constants, refusing what cannot be meant. */
public final class Data {
    private Data() {}

    public static Node vector(String name, double[] values) {
        return withoutNaN(name, Shape.vector(values.length), values.clone());
    }

    public static Node vector(int[] values) {
        double[] copy = new double[values.length];
        Arrays.setAll(copy, i -> values[i]);
        return Constant.of(copy);
    }

    public static Node vector(boolean[] values) {
        double[] copy = new double[values.length];
        Arrays.setAll(copy, i -> values[i] ? 1 : 0);
        return Constant.of(copy);
    }

    public static Node matrix(String name, double[][] rows) {
        Shape shape = Shape.matrix(rows.length, rows.length == 0 ? 0 : rows[0].length);
        double[] flat = new double[shape.size()];
        for (int i = 0; i < rows.length; i++) {
            requireWidth(name, i, rows[i].length, shape.columns());
            System.arraycopy(rows[i], 0, flat, i * shape.columns(), shape.columns());
        }
        return withoutNaN(name, shape, flat);
    }

    /** A matrix's elements as an array of rows. */
    public static double[][] rows(Shape shape, double[] flat) {
        double[][] rows = new double[shape.rows()][];
        Arrays.setAll(rows, i -> Arrays.copyOfRange(flat, i * shape.columns(), (i + 1) * shape.columns()));
        return rows;
    }

    public static void requireWidth(String name, int row, int length, int width) {
        if (length != width) {
            throw new IllegalArgumentException(name + "[" + row + "] has length " + length + ", but " + name
                    + "[0] has length " + width + ". Give every row the same length.");
        }
    }

    /** Takes the array over, without a copy. */
    public static Node withoutNaN(String name, Shape shape, double[] values) {
        for (int i = 0; i < values.length; i++) {
            if (Double.isNaN(values[i])) {
                throw new IllegalArgumentException(name + shape.subscript(i)
                        + " is NaN. Remove that row or, if the value is missing, declare it with"
                        + " Observed.withMissing.");
            }
        }
        return Constant.of(shape, values);
    }
}
