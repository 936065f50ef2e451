package io.credence.distribution;

import io.credence.expr.Expr;
import io.credence.expr.Mat;
import io.credence.internal.constraint.Bounds;
import io.credence.internal.constraint.Condition;
import io.credence.internal.constraint.Constraint;
import io.credence.internal.graph.Shape;
import java.util.List;
import java.util.stream.Stream;

/** One argument of a family. A constant outside its domain is refused; a parameter has zero density there. */
public final class Argument {
    private final String name;
    private final Expr value;
    private final List<Constraint> domains;
    private final int rank;
    private final boolean finite;

    /** {@code rank} is that of the argument of one draw: 0 for a number, 1 for a vector, 2 for a matrix. */
    Argument(String name, Expr value, Constraint domain, int rank) {
        this(name, value, List.of(domain), rank, true);
    }

    private Argument(String name, Expr value, List<Constraint> domains, int rank, boolean finite) {
        this.name = name;
        this.value = value;
        this.domains = domains;
        this.finite = finite;
        this.rank = rank;
    }

    /** Any finite number. */
    public static Argument real(String name, Expr value) {
        return new Argument(name, value, Bounds.REAL, 0);
    }

    /** A number above 0. */
    public static Argument positive(String name, Expr value) {
        return new Argument(name, value, Bounds.POSITIVE, 0);
    }

    /** A number from 0. */
    public static Argument nonNegative(String name, Expr value) {
        return new Argument(name, value, Bounds.NON_NEGATIVE, 0);
    }

    /** A number from 0 to 1. */
    public static Argument probability(String name, Expr value) {
        return new Argument(name, value, Bounds.UNIT, 0);
    }

    /** A whole number from 0. */
    public static Argument count(String name, Expr value) {
        return new Argument(name, value, Bounds.COUNT, 0);
    }

    /** A number in this set. */
    public static Argument in(String name, Expr value, Support domain) {
        return new Argument(name, value, domain.constraint(), 0);
    }

    /** A whole vector in this set, taken as one argument. A matrix gives one for each row of data. */
    public static Argument vector(String name, Expr value, Support domain) {
        return new Argument(name, value, domain.constraint(), 1);
    }

    /** A whole matrix in this set, taken as one argument. */
    public static Argument matrix(String name, Mat value, Support domain) {
        return new Argument(name, value, domain.constraint(), 2);
    }

    /** A bound, which may be infinite. */
    static Argument limit(String name, Expr value) {
        return new Argument(name, value, List.of(), 0, false);
    }

    /** This argument, which must also exceed a bound, such as another argument. */
    public Argument above(Expr bound) {
        return and(new Bounds(bound.node(), Bounds.INFINITY, false, true));
    }

    Argument whole() {
        return and(new Bounds(Bounds.INFINITY.neg(), Bounds.INFINITY, true, false));
    }

    private Argument and(Constraint domain) {
        return new Argument(
                name, value, Stream.concat(domains.stream(), Stream.of(domain)).toList(), rank, finite);
    }

    boolean mustBeFinite() {
        return finite;
    }

    /** The argument's name. */
    public String name() {
        return name;
    }

    /** The argument's value. */
    public Expr value() {
        return value;
    }

    List<Condition> conditions() {
        return domains.stream()
                .flatMap(domain -> domain.conditions(value.node()).stream())
                .toList();
    }

    /** How many draws this argument describes: a scalar shape if it is the same for all. */
    Shape batch() {
        Shape shape = value.node().shape();
        if (shape.rank() < rank) {
            throw new IllegalArgumentException(
                    name + " is " + shape + ", but must be " + (rank == 1 ? "a vector." : "a matrix."));
        }
        return rank == 0 ? shape : shape.rank() == rank ? Shape.SCALAR : Shape.vector(shape.rows());
    }
}
