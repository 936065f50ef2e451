package io.credence.internal.language.family;

import io.credence.distribution.Distribution;
import io.credence.expr.Expr;

/** A family whose values grow tight as its shape grows, until its plain density has no digits left. */
public interface Concentrating extends Distribution {
    /** The size of the terms that cancel in each row, as far as the arguments or the {@link Tightness} of x tell. */
    Expr size(Expr x);

    /** The log density in a form that does not cancel. */
    Expr preciseLogDensity(Expr x);
}
