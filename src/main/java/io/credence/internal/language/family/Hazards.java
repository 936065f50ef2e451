package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.expr.Expr;

/** Between the log of a cumulative hazard H and the log of 1 − exp(−H), where H may underflow. */
final class Hazards {
    /** Below this the two logs agree to every digit. */
    private static final double NEGLIGIBLE = -40;

    private Hazards() {}

    static Expr logFailure(Expr logHazard) {
        return piecewise(
                logHazard.lt(NEGLIGIBLE), logHazard, log1mExp(exp(logHazard).neg()));
    }

    static Expr logHazard(Expr logFailure, Expr logSurvival) {
        return where(logFailure.lt(NEGLIGIBLE), logFailure, log(logSurvival.neg()));
    }
}
