package io.credence.generated.wild;

import io.credence.expr.Functions;
import io.credence.expr.Real;

/** How a parameter's range is laid over the real line: as it is, by a log, or by a logit. */
record Axis(double lower, double upper) {
    static final Axis REAL = new Axis(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    static final Axis POSITIVE = new Axis(0, Double.POSITIVE_INFINITY);
    static final Axis UNIT = new Axis(0, 1);

    Real coordinate(Real x) {
        if (Double.isFinite(upper)) {
            return Functions.logit(x.minus(lower).div(upper - lower));
        }
        return Double.isFinite(lower) ? Functions.log(x.minus(lower)) : x;
    }

    double value(double u) {
        if (Double.isFinite(upper)) {
            return lower + (upper - lower) / (1 + Math.exp(-u));
        }
        return Double.isFinite(lower) ? lower + Math.exp(u) : u;
    }

    double logJacobian(double u) {
        if (Double.isFinite(upper)) {
            return Math.log(upper - lower) + u - 2 * Plain.softplus(u);
        }
        return Double.isFinite(lower) ? u : 0;
    }
}
