package io.credence.expr;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.internal.graph.Data;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Lookup;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.algebra.MatrixProduct;
import org.jspecify.annotations.Nullable;

/** A vector, which may depend on parameters. Indices start at 0. */
public final class Vec extends Handle<Vec> implements Expr {
    Vec(Node node, @Nullable Levels levels) {
        super(node, levels, null);
    }

    static Vec of(double[] values) {
        return new Vec(Data.vector("values", values), null);
    }

    /** The number of elements. */
    public int length() {
        return node().size();
    }

    /** One element. */
    public Real at(int index) {
        return new Real(Gather.of(node(), checked(length(), index), Shape.SCALAR));
    }

    /** The element of this group, in a vector declared over {@link Levels}. */
    public Real at(String label) {
        return at(code(rowLevels, label));
    }

    /** The element that a discrete parameter picks. */
    public Real at(Real index) {
        requireIndexRange(index, length());
        return new Real(Lookup.of(node(), nodeOf(index)));
    }

    /** One element for each index, as in {@code alpha.at(county)}. */
    public Vec at(int[] indices) {
        return new Vec(Gather.of(node(), checked(length(), indices)), null);
    }

    /** One element for each row of a column of group names, matched by name. */
    public Vec at(Levels column) {
        return at(rowLevels == null ? column.codes() : column.codesIn(rowLevels));
    }

    /** One element for each index, where the indices may be discrete parameters. */
    public Vec at(Vec indices) {
        requireIndexRange(indices, length());
        return new Vec(Lookup.of(node(), nodeOf(indices)), indices.rowLevels);
    }

    /** The elements from {@code from} up to, but not including, {@code to}. */
    public Vec slice(int from, int to) {
        if (from < 0 || to < from || to > length()) {
            throw new IllegalArgumentException("Cannot slice " + this + " from " + from + " to " + to
                    + ". The bounds must satisfy 0 <= from <= to <= " + length() + ".");
        }
        return new Vec(Gather.slice(node(), from, Shape.vector(to - from)), null);
    }

    /** The inner product. */
    public Real dot(Vec other) {
        return new Real(nodeOf(times(other)).sum());
    }

    /** The product of this, as a row, and a matrix. */
    public Vec dot(Mat other) {
        Levels.requireAgreed(rowLevels, other.rowLevels);
        return new Vec(MatrixProduct.of(node(), nodeOf(other)), other.columnLevels);
    }

    @Override
    public Vec plus(Expr other) {
        return (Vec) Expr.super.plus(other);
    }

    @Override
    public Vec minus(Expr other) {
        return (Vec) Expr.super.minus(other);
    }

    @Override
    public Vec times(Expr other) {
        return (Vec) Expr.super.times(other);
    }

    @Override
    public Vec div(Expr other) {
        return (Vec) Expr.super.div(other);
    }

    @Override
    public Vec gt(Expr other) {
        return (Vec) Expr.super.gt(other);
    }

    @Override
    public Vec ge(Expr other) {
        return (Vec) Expr.super.ge(other);
    }

    @Override
    public Vec lt(Expr other) {
        return (Vec) Expr.super.lt(other);
    }

    @Override
    public Vec le(Expr other) {
        return (Vec) Expr.super.le(other);
    }

    @Override
    public Vec eq(Expr other) {
        return (Vec) Expr.super.eq(other);
    }
}
