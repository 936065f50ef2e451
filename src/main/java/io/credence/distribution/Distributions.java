package io.credence.distribution;

import static io.credence.expr.Functions.real;

import io.credence.expr.Expr;

/** The built-in families. Meant for {@code import static io.credence.distribution.Distributions.*}. */
public final class Distributions {
    private Distributions() {}

    /** The normal, by its standard deviation. */
    public static Distribution normal(Expr mean, Expr sd) {
        return Checked.of(new Normal(mean, sd));
    }

    /** The normal, by its standard deviation. */
    public static Distribution normal(Expr mean, double sd) {
        return normal(mean, real(sd));
    }

    /** The normal, by its standard deviation. */
    public static Distribution normal(double mean, Expr sd) {
        return normal(real(mean), sd);
    }

    /** The normal, by its standard deviation. */
    public static Distribution normal(double mean, double sd) {
        return normal(real(mean), real(sd));
    }
}
