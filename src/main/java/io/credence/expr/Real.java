package io.credence.expr;

import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Node;

/** One number, which may depend on parameters. */
public final class Real extends Handle<Real> implements Expr {
    Real(Node node) {
        super(node, null, null);
    }

    static Real of(double value) {
        if (Double.isNaN(value)) {
            throw new IllegalArgumentException("A constant is NaN. Check the calculation that made it.");
        }
        return new Real(Constant.of(value));
    }
}
