package io.credence.internal.language.distribution;

import io.credence.expr.Expr;

/** A weighted sum of distributions. Between its modes neither tail is small, so a difference of tails would cancel. */
public interface Blend extends Combinator {
    /** log P(from &lt; X ≤ to), summed over the parts. */
    Expr logBetween(Expr from, Expr to);
}
