package io.credence.internal.language.distribution;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.expr.Expr;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.constraint.Condition;
import io.credence.internal.graph.constraint.Constraint;
import io.credence.internal.language.access.Facade;
import java.util.List;
import java.util.stream.Stream;

/**
 * An argument with all that is asked of it.
 *
 * @param rank that of the argument of one draw: 0 for a number, 1 for a vector, 2 for a matrix
 */
public record Domain(String name, Expr value, List<Constraint> constraints, int rank, boolean mustBeFinite) {
    public static final Facade<Argument, Domain> FACADE = new Facade<>(Argument.class);

    public static Domain of(Argument argument) {
        return FACADE.unwrap(argument);
    }

    public static Argument argument(String name, Expr value, Constraint constraint, int rank) {
        return FACADE.wrap(new Domain(name, value, List.of(constraint), rank, true));
    }

    /** A bound, which may be infinite. */
    public static Argument limit(String name, Expr value) {
        return FACADE.wrap(new Domain(name, value, List.of(), 0, false));
    }

    /** The argument, which must also be a whole number. */
    public static Argument whole(Argument argument) {
        return of(argument).and(Bounds.WHOLE);
    }

    public Argument and(Constraint further) {
        List<Constraint> all =
                Stream.concat(constraints.stream(), Stream.of(further)).toList();
        return FACADE.wrap(new Domain(name, value, all, rank, mustBeFinite));
    }

    public List<Condition> conditions() {
        return constraints.stream()
                .flatMap(constraint -> constraint.conditions(nodeOf(value)).stream())
                .toList();
    }

    /** How many draws this argument describes: a scalar shape if it is the same for all. */
    public Shape batch() {
        Shape shape = nodeOf(value).shape();
        if (shape.rank() < rank) {
            throw new IllegalArgumentException(
                    name + " is " + shape + ", but must be " + (rank == 1 ? "a vector." : "a matrix."));
        }
        return rank == 0 ? shape : shape.rank() == rank ? Shape.SCALAR : Shape.vector(shape.rows());
    }
}
