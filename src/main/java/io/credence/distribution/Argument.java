package io.credence.distribution;

import static io.credence.internal.language.distribution.Supports.constraintOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.expr.Mat;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.language.distribution.Domain;

/** One argument of a family. A constant outside its domain is refused; a parameter has zero density there. */
public final class Argument {
    static {
        Domain.FACADE.open(Argument::new, argument -> argument.domain);
    }

    private final Domain domain;

    private Argument(Domain domain) {
        this.domain = domain;
    }

    /** Any finite number. */
    public static Argument real(String name, Expr value) {
        return Domain.argument(name, value, Bounds.REAL, 0);
    }

    /** A number above 0. */
    public static Argument positive(String name, Expr value) {
        return Domain.argument(name, value, Bounds.POSITIVE, 0);
    }

    /** A number from 0. */
    public static Argument nonNegative(String name, Expr value) {
        return Domain.argument(name, value, Bounds.NON_NEGATIVE, 0);
    }

    /** A number from 0 to 1. */
    public static Argument probability(String name, Expr value) {
        return Domain.argument(name, value, Bounds.UNIT, 0);
    }

    /** A whole number from 0. */
    public static Argument count(String name, Expr value) {
        return Domain.argument(name, value, Bounds.COUNT, 0);
    }

    /** A number in this set. */
    public static Argument in(String name, Expr value, Support domain) {
        return Domain.argument(name, value, constraintOf(domain), 0);
    }

    /** A whole vector in this set, taken as one argument. A matrix gives one for each row of data. */
    public static Argument vector(String name, Expr value, Support domain) {
        return Domain.argument(name, value, constraintOf(domain), 1);
    }

    /** A whole matrix in this set, taken as one argument. */
    public static Argument matrix(String name, Mat value, Support domain) {
        return Domain.argument(name, value, constraintOf(domain), 2);
    }

    /** This argument, which must also exceed a bound, such as another argument. */
    public Argument above(Expr bound) {
        return domain.and(new Bounds(nodeOf(bound), Bounds.INFINITY, false, true));
    }

    /** The argument's name. */
    public String name() {
        return domain.name();
    }

    /** The argument's value. */
    public Expr value() {
        return domain.value();
    }
}
