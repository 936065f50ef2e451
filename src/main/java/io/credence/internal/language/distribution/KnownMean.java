package io.credence.internal.language.distribution;

import io.credence.distribution.Distribution;
import io.credence.expr.Expr;

/** A family whose mean has a formula. That of any other is integrated from its density, which is far slower. */
public interface KnownMean extends Distribution {
    /** Throws {@link io.credence.distribution.NotDefinedException} if a part of the family has no formula for it. */
    Expr mean();
}
