package io.credence.generated.wild;

import io.credence.distribution.Distribution;
import io.credence.distribution.Distributions;
import io.credence.expr.Expr;
import io.credence.expr.Functions;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;

/** The families with a location and a scale, from light tails to heavy ones. */
enum Bell {
    NORMAL(Distributions::normal, Plain::normal),
    LOGISTIC(Distributions::logistic, z -> z - 2 * Plain.softplus(z)),
    LAPLACE(Distributions::laplace, z -> Math.log(0.5) - Math.abs(z)),
    STUDENT(
            (mean, scale) -> Distributions.studentT(Functions.real(4), mean, scale),
            z -> Math.log(0.375) - 2.5 * Math.log(1 + z * z / 4)),
    CAUCHY(Distributions::cauchy, z -> -Math.log(Math.PI * (1 + z * z)));

    private final BiFunction<Expr, Expr, Distribution> family;
    private final DoubleUnaryOperator standard;

    Bell(BiFunction<Expr, Expr, Distribution> family, DoubleUnaryOperator standard) {
        this.family = family;
        this.standard = standard;
    }

    Distribution of(Expr location, Expr scale) {
        return family.apply(location, scale);
    }

    /** The log density at location 0 and scale 1. */
    double standard(double z) {
        return standard.applyAsDouble(z);
    }
}
