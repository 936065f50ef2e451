package io.credence.expr;

import io.credence.internal.graph.Binary;

/** A number, vector or matrix that may depend on parameters. A {@link Real} broadcasts; other sizes must match. */
public sealed interface Expr permits Real, Vec, Mat {
    /** The negation. */
    Expr neg();

    /** The sum, element by element. */
    default Expr plus(Expr other) {
        return Handle.combine(Binary.ADD, this, other);
    }

    /** The sum, element by element. */
    Expr plus(double other);

    /** The sum, element by element. */
    default Vec plus(Vec other) {
        return (Vec) plus((Expr) other);
    }

    /** The sum, element by element. */
    default Vec plus(double[] other) {
        return plus(Vec.of(other));
    }

    /** The sum, element by element. */
    default Mat plus(Mat other) {
        return (Mat) plus((Expr) other);
    }

    /** The difference, element by element. */
    default Expr minus(Expr other) {
        return Handle.combine(Binary.SUBTRACT, this, other);
    }

    /** The difference, element by element. */
    Expr minus(double other);

    /** The difference, element by element. */
    default Vec minus(Vec other) {
        return (Vec) minus((Expr) other);
    }

    /** The difference, element by element. */
    default Vec minus(double[] other) {
        return minus(Vec.of(other));
    }

    /** The difference, element by element. */
    default Mat minus(Mat other) {
        return (Mat) minus((Expr) other);
    }

    /** The product, element by element. */
    default Expr times(Expr other) {
        return Handle.combine(Binary.MULTIPLY, this, other);
    }

    /** The product, element by element. */
    Expr times(double other);

    /** The product, element by element. */
    default Vec times(Vec other) {
        return (Vec) times((Expr) other);
    }

    /** The product, element by element. */
    default Vec times(double[] other) {
        return times(Vec.of(other));
    }

    /** The product, element by element. */
    default Mat times(Mat other) {
        return (Mat) times((Expr) other);
    }

    /** The quotient, element by element. */
    default Expr div(Expr other) {
        return Handle.combine(Binary.DIVIDE, this, other);
    }

    /** The quotient, element by element. */
    Expr div(double other);

    /** The quotient, element by element. */
    default Vec div(Vec other) {
        return (Vec) div((Expr) other);
    }

    /** The quotient, element by element. */
    default Vec div(double[] other) {
        return div(Vec.of(other));
    }

    /** The quotient, element by element. */
    default Mat div(Mat other) {
        return (Mat) div((Expr) other);
    }

    /** 1 where this is greater, else 0, element by element. */
    default Expr gt(Expr other) {
        return Handle.combine(Binary.GREATER, this, other);
    }

    /** 1 where this is greater, else 0, element by element. */
    Expr gt(double other);

    /** 1 where this is greater, else 0, element by element. */
    default Vec gt(Vec other) {
        return (Vec) gt((Expr) other);
    }

    /** 1 where this is greater, else 0, element by element. */
    default Vec gt(double[] other) {
        return gt(Vec.of(other));
    }

    /** 1 where this is greater, else 0, element by element. */
    default Mat gt(Mat other) {
        return (Mat) gt((Expr) other);
    }

    /** 1 where this is greater or equal, else 0, element by element. */
    default Expr ge(Expr other) {
        return Handle.combine(Binary.AT_LEAST, this, other);
    }

    /** 1 where this is greater or equal, else 0, element by element. */
    Expr ge(double other);

    /** 1 where this is greater or equal, else 0, element by element. */
    default Vec ge(Vec other) {
        return (Vec) ge((Expr) other);
    }

    /** 1 where this is greater or equal, else 0, element by element. */
    default Vec ge(double[] other) {
        return ge(Vec.of(other));
    }

    /** 1 where this is greater or equal, else 0, element by element. */
    default Mat ge(Mat other) {
        return (Mat) ge((Expr) other);
    }

    /** 1 where this is less, else 0, element by element. */
    default Expr lt(Expr other) {
        return Handle.combine(Binary.GREATER, other, this);
    }

    /** 1 where this is less, else 0, element by element. */
    Expr lt(double other);

    /** 1 where this is less, else 0, element by element. */
    default Vec lt(Vec other) {
        return (Vec) lt((Expr) other);
    }

    /** 1 where this is less, else 0, element by element. */
    default Vec lt(double[] other) {
        return lt(Vec.of(other));
    }

    /** 1 where this is less, else 0, element by element. */
    default Mat lt(Mat other) {
        return (Mat) lt((Expr) other);
    }

    /** 1 where this is less or equal, else 0, element by element. */
    default Expr le(Expr other) {
        return Handle.combine(Binary.AT_LEAST, other, this);
    }

    /** 1 where this is less or equal, else 0, element by element. */
    Expr le(double other);

    /** 1 where this is less or equal, else 0, element by element. */
    default Vec le(Vec other) {
        return (Vec) le((Expr) other);
    }

    /** 1 where this is less or equal, else 0, element by element. */
    default Vec le(double[] other) {
        return le(Vec.of(other));
    }

    /** 1 where this is less or equal, else 0, element by element. */
    default Mat le(Mat other) {
        return (Mat) le((Expr) other);
    }

    /** 1 where the two are equal, else 0, element by element. */
    default Expr eq(Expr other) {
        return Handle.combine(Binary.EQUAL, this, other);
    }

    /** 1 where the two are equal, else 0, element by element. */
    Expr eq(double other);

    /** 1 where the two are equal, else 0, element by element. */
    default Vec eq(Vec other) {
        return (Vec) eq((Expr) other);
    }

    /** 1 where the two are equal, else 0, element by element. */
    default Vec eq(double[] other) {
        return eq(Vec.of(other));
    }

    /** 1 where the two are equal, else 0, element by element. */
    default Mat eq(Mat other) {
        return (Mat) eq((Expr) other);
    }
}
