package io.credence.internal.graph.constraint;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.algebra.RowMaximum;
import java.util.Optional;

/** Holds the values of a support as logs or logits, which tell apart those that round to one of its bounds. */
public final class LogScale {
    private final Constraint declared;

    private LogScale(Constraint declared) {
        this.declared = declared;
    }

    /** Empty unless the support is a simplex, or has a bound that is the same fixed number for every element. */
    public static Optional<LogScale> of(Constraint support) {
        boolean fixedBounds = support instanceof Bounds bounds
                && !bounds.isDiscrete()
                && !bounds.hasMovingBounds()
                && bounds.lower().isScalar()
                && bounds.upper().isScalar()
                && (bounds.hasLower() || bounds.hasUpper());
        return fixedBounds || support == Simplex.SIMPLEX ? Optional.of(new LogScale(support)) : Optional.empty();
    }

    /** Where the logs lie. */
    public Constraint support() {
        return isSimplex() ? LogSimplex.LOG_SIMPLEX : Bounds.REAL;
    }

    /** The declared values, element by element. */
    public Node values(Node logs) {
        return isSimplex() ? logs.exp() : declared.constrain(logs, logs.shape()).value();
    }

    public Node logJacobian(Node logs) {
        return isSimplex()
                ? RowMaximum.total(logs)
                : declared.constrain(logs, logs.shape()).logJacobian();
    }

    public Node logs(Node values) {
        return isSimplex() ? values.log() : declared.unconstrain(values);
    }

    /** True if a value has too few digits left to tell how far it is from an end of its range. */
    public static boolean isNearBound(double value, Range range) {
        double slack = Math.max(1e-280, 1e-9 * Math.abs(value));
        return !(value - range.lower() > slack && range.upper() - value > slack && Math.abs(value) < 1e280);
    }

    private boolean isSimplex() {
        return declared == Simplex.SIMPLEX;
    }
}
