package io.credence.internal.language.distribution;

import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Noise;
import io.credence.distribution.VectorDistribution;
import io.credence.expr.Expr;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.algebra.Columns;
import io.credence.internal.graph.algebra.RowMaximum;

/** A vector family whose formulas are written once, for a vector or for all the rows of a matrix together. */
public interface RowFamily extends VectorDistribution {
    /** The log density of a vector, or of each row. */
    Expr logDensityByRow(Expr x);

    /** A draw in the shape of the noise. */
    Expr drawByRow(Noise noise);

    /** False if the formulas hold only for one vector, as when a part's arguments run along it. */
    default boolean takesAllRowsAtOnce() {
        return true;
    }

    @Override
    default Real logDensity(Vec x) {
        return (Real) logDensityByRow(x);
    }

    @Override
    default Vec logDensity(Mat rows) {
        return takesAllRowsAtOnce() ? (Vec) logDensityByRow(rows) : VectorDistribution.super.logDensity(rows);
    }

    @Override
    default Vec draw(Noise noise) {
        return (Vec) drawByRow(noise.vector(length()));
    }

    @Override
    default Mat draw(Noise noise, int rows) {
        return takesAllRowsAtOnce()
                ? (Mat) drawByRow(noise.matrix(rows, length()))
                : VectorDistribution.super.draw(noise, rows);
    }

    /** The sum of a vector, or of each row. */
    static Expr total(Expr x) {
        return exprOf(RowMaximum.total(nodeOf(x)));
    }

    /** One element of a vector, or of each row. */
    static Expr element(Expr x, int index) {
        return x instanceof Mat rows ? rows.column(index) : ((Vec) x).at(index);
    }

    /** An argument that is one vector for all rows, or one for each, laid over a value of this shape. */
    static Expr over(Expr argument, Shape shape) {
        return exprOf(Columns.inEachRow(nodeOf(argument), shape));
    }

    /** Noise with one element for each row of other noise. */
    static Noise forEachRow(Noise noise) {
        return Noises.shapeOf(noise).rank() == 2
                ? noise.vector(Noises.shapeOf(noise).rows())
                : noise.scalar();
    }

    static int width(Expr argument) {
        return Columns.count(nodeOf(argument));
    }

    static void requireLength(String usedIn, int length) {
        if (length < 1) {
            throw new IllegalArgumentException(
                    "The length is " + length + ", but " + usedIn + " takes lengths from 1.");
        }
    }
}
