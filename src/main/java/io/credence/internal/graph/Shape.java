package io.credence.internal.graph;

import org.jspecify.annotations.Nullable;

/** The size of a value. Matrices are stored row by row, and a vector counts as one column. */
public record Shape(int rank, int rows, int columns) {
    public static final Shape SCALAR = new Shape(0, 1, 1);

    public Shape {
        if (rows < 0 || columns < 0 || (long) rows * columns > Integer.MAX_VALUE - 8) {
            throw new IllegalArgumentException("A size of " + rows + (rank == 2 ? " x " + columns : "")
                    + " is not possible. Sizes run from 0 to about 2.1 billion elements.");
        }
    }

    public static Shape vector(int length) {
        return new Shape(1, length, 1);
    }

    public static Shape matrix(int rows, int columns) {
        return new Shape(2, rows, columns);
    }

    public int size() {
        return rows * columns;
    }

    public boolean isScalar() {
        return rank == 0;
    }

    /** The shape of an elementwise result. Only a scalar broadcasts. */
    public Shape broadcastWith(Shape other) {
        if (isScalar() || other.isScalar() || equals(other)) {
            return isScalar() ? other : this;
        }
        throw new IllegalArgumentException("Cannot combine " + this + " with " + other + " element by element. "
                + (rank == other.rank
                        ? "Give both the same size, or pick one element for each row with at(indices)."
                        : "Say which way the vector lies, with repeatRows or repeatColumns."));
    }

    /** How the element at this offset is written after a name: nothing, {@code [3]} or {@code [1,0]}. */
    public String subscript(int offset) {
        return rank == 0 ? "" : rank == 1 ? "[" + offset + "]" : "[" + offset / columns + "," + offset % columns + "]";
    }

    // Written out because a record's own equals costs a cold start some 20 ms.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Shape that && rank == that.rank && rows == that.rows && columns == that.columns;
    }

    @Override
    public int hashCode() {
        return (rows * 31 + columns) * 31 + rank;
    }

    @Override
    public String toString() {
        return rank == 0
                ? "a number"
                : rank == 1 ? "a vector of length " + rows : "a " + rows + " x " + columns + " matrix";
    }
}
