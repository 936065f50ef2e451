package io.credence.internal.language.model;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.NotDefinedException;
import io.credence.expr.Expr;
import io.credence.expr.Vec;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.language.distribution.Law;
import io.credence.model.Simulator;
import io.credence.model.Values;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** One statement of a model, as engines and reports read it. */
public sealed interface Declaration {
    /** A model keeps the densities of this many statements. Those of later short ones are {@link #ON_DEMAND}. */
    int MOST_KEPT = 1_000;

    /** The most elements of a value that counts as one turn of a loop. */
    int LONGEST_IN_LOOP = 64;

    /** Stands for a density that is made from the law whenever it is asked for, to save three quarters of the heap. */
    Node ON_DEMAND = Variable.placeholder("density", Shape.SCALAR);

    /** The name, unique in its model. */
    String name();

    /** The statement in statistical notation, given how expressions are written. */
    String written(Function<Expr, String> notation);

    /** A statement that a value follows a distribution. */
    sealed interface Stochastic extends Declaration {
        /** The parameter's handle, or the data. */
        Expr value();

        /** The distribution. */
        Law law();

        /** The log density of each independent part of the value; null if the family has none. */
        @Nullable
        Node logDensity();
    }

    /** A statement that ties the model to a data set. */
    sealed interface Observation extends Declaration {
        /** The data. */
        Expr observed();
    }

    /** A parameter. Its log density assumes that it is inside whatever part of its support is fixed. */
    record Prior(String name, Expr value, Law law, @Nullable Node logDensity) implements Stochastic {
        /** The log density of a parameter that is kept inside whatever part of its support is fixed. */
        public static Node logDensityOf(Law law, Node parameter) {
            return law.constraint().hasMovingBounds() ? law.logDensity(parameter) : law.logDensityInside(parameter);
        }

        @Override
        public @Nullable Node logDensity() {
            try {
                return logDensity == ON_DEMAND ? logDensityOf(law, node()) : logDensity;
            } catch (NotDefinedException e) {
                return null;
            }
        }

        /** True if the parameter takes whole numbers. */
        public boolean isDiscrete() {
            return law.constraint().isDiscrete();
        }

        /** The parameter's variable. */
        public Node node() {
            return nodeOf(value);
        }

        @Override
        public String written(Function<Expr, String> notation) {
            return sized(name, value) + " ~ " + law.written(argument -> notation.apply(argument.value()));
        }

        @Override
        public String toString() {
            return written(Object::toString);
        }
    }

    /**
     * The distribution of every row of some data, missing ones included.
     *
     * @param classes what the values 0, 1 and so on stand for; empty if they are plain numbers
     */
    record AllRows(Law law, Shape shape, List<String> classes) {}

    /**
     * Data with a distribution. Missing rows are left out of it. Independent ones are a {@link Prior} of the same name.
     *
     * @param censored whether some values are only bounds. The log density is still right row by row, but a draw from
     *     the law cannot be compared with them.
     * @param sourceRow each row's index in the user's data, which differs where rows are missing
     * @param allRows null where no row can be missing
     */
    record Likelihood(
            String name,
            Expr value,
            Law law,
            @Nullable Node logDensity,
            boolean censored,
            IntUnaryOperator sourceRow,
            @Nullable AllRows allRows)
            implements Stochastic, Observation {
        @Override
        public Expr observed() {
            return value;
        }

        @Override
        public AllRows allRows() {
            return allRows == null ? new AllRows(law, nodeOf(value).shape(), List.of()) : allRows;
        }

        @Override
        public @Nullable Node logDensity() {
            return logDensity == ON_DEMAND ? law.logDensity(nodeOf(value)) : logDensity;
        }

        @Override
        public String written(Function<Expr, String> notation) {
            return sized(name, value) + " ~ " + law.written(argument -> notation.apply(argument.value()))
                    + (censored ? "  (observed, some censored)" : "  (observed)");
        }

        @Override
        public String toString() {
            return written(Object::toString);
        }
    }

    /** Data with a simulator in plain Java. */
    record Simulated(String name, Simulator simulator, Vec observed) implements Observation {
        @Override
        public String written(Function<Expr, String> notation) {
            return sized(name, observed) + " ~ simulator  (observed)";
        }

        @Override
        public String toString() {
            return written(Object::toString);
        }
    }

    /** A derived quantity to report. */
    record Tracked(String name, Expr value) implements Declaration {
        @Override
        public String written(Function<Expr, String> notation) {
            return sized(name, value) + " = " + notation.apply(value);
        }

        @Override
        public String toString() {
            return written(Object::toString);
        }
    }

    /** A term of the log density. */
    record Factor(String name, Expr logWeight) implements Declaration {
        @Override
        public String written(Function<Expr, String> notation) {
            return name + ": log density += " + notation.apply(logWeight);
        }

        @Override
        public String toString() {
            return written(Object::toString);
        }
    }

    /** A term of the log density in plain Java, which counts as reading every parameter. */
    record JavaFactor(String name, ToDoubleFunction<Values> logWeight) implements Declaration {
        @Override
        public String written(Function<Expr, String> notation) {
            return name + ": log density += a Java function";
        }

        @Override
        public String toString() {
            return written(Object::toString);
        }
    }

    private static String sized(String name, Expr value) {
        Shape shape = nodeOf(value).shape();
        return shape.isScalar()
                ? name
                : name + "[" + shape.rows() + (shape.rank() == 2 ? " x " + shape.columns() : "") + "]";
    }
}
