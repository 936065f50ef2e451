package io.credence.internal.language.distribution;

import static io.credence.internal.language.distribution.Supports.constraintOf;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Family;
import io.credence.distribution.MatrixDistribution;
import io.credence.distribution.Noise;
import io.credence.distribution.NotDefinedException;
import io.credence.distribution.VectorDistribution;
import io.credence.expr.Expr;
import io.credence.expr.Mat;
import io.credence.expr.Vec;
import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Where;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.constraint.Condition;
import io.credence.internal.graph.constraint.Constraint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A family as models and engines use it: arguments checked, the density −∞ and the draw NaN wherever the family's own
 * formulas do not apply.
 */
public final class Law {
    private final Family family;
    private final Constraint constraint;
    private final List<Condition> validity;
    private final Shape batch;

    /** Refuses constant arguments that are outside their domains, or whose sizes differ. */
    public Law(Family family) {
        this.family = family instanceof Checked checked ? checked.family() : family;
        Shape common = Shape.SCALAR;
        List<Condition> unproven = new ArrayList<>();
        for (Argument argument : this.family.arguments()) {
            for (Condition condition : Domain.of(argument).conditions()) {
                condition.requireOfData(
                        argument.name(), signature(), "Check that argument, and the order of the arguments.");
                if (!condition.holds().isConstant()) {
                    unproven.add(condition);
                }
            }
            requireNumbers(argument);
            common = common.broadcastWith(Domain.of(argument).batch());
        }
        this.validity = List.copyOf(unproven);
        this.batch = common;
        this.constraint = constraintOf(this.family.support());
    }

    /** The family itself, once its arguments have passed the checks. */
    public static <F extends Family> F checked(F family) {
        new Law(family).shape();
        return family;
    }

    private void requireNumbers(Argument argument) {
        Node node = nodeOf(argument.value());
        if (Domain.of(argument).mustBeFinite()
                && node.isConstant()
                && !node.range().isBounded()) {
            double[] values = node.values();
            for (int i = 0; i < values.length; i++) {
                if (!Double.isFinite(values[i])) {
                    throw new IllegalArgumentException(
                            argument.name() + node.shape().subscript(i) + " is " + values[i] + ", but " + signature()
                                    + " takes finite numbers. Check the calculation that made it.");
                }
            }
        }
    }

    /** The family itself. */
    public Family family() {
        return family;
    }

    /** The support. */
    public Constraint constraint() {
        return constraint;
    }

    /** The single values with a probability of their own in a continuous family, as censoring gives. */
    public List<Node> atoms() {
        return family instanceof Combinator combinator ? combinator.atoms() : List.of();
    }

    /** True if there are any {@link #atoms}. */
    public boolean hasAtoms() {
        return !atoms().isEmpty() || (family instanceof Composite composite && composite.hasAtomsInElements());
    }

    /** The shape of a value, as far as the arguments settle it. */
    public Shape shape() {
        if (family instanceof MatrixDistribution matrix) {
            return Shape.matrix(matrix.rows(), matrix.columns());
        }
        if (family instanceof VectorDistribution vector) {
            return batch.isScalar() ? Shape.vector(vector.length()) : Shape.matrix(batch.size(), vector.length());
        }
        return batch;
    }

    /** Refuses a variable whose shape does not fit the arguments. */
    public void requireShape(String name, Shape shape) {
        Shape own = shape();
        boolean repeats = batch.isScalar()
                && (family instanceof Distribution
                        || (own.rank() == 1 && shape.rank() == 2 && shape.columns() == own.size()));
        if (!repeats && !own.equals(shape)) {
            throw new IllegalArgumentException(name + " is " + shape + ", but " + this + " describes " + own + ". Give "
                    + name + " and the arguments the same size, or pick one argument for each row with at(indices).");
        }
    }

    /** Refuses data that lie outside the support, whatever the parameters are. */
    public void requireData(String name, Node data) {
        requireData(name, data, Node.ZERO);
    }

    /** The same, but for the elements where {@code unseen} is 1. */
    public void requireData(String name, Node data, Node unseen) {
        requireShape(name, data.shape());
        String advice = "Correct it or, if it marks a missing value, declare it with Observed.withMissing.";
        List<Condition> conditions = new ArrayList<>(constraint.conditions(data));
        Range range = constraint.range();
        if (constraint.hasMovingBounds()) {
            conditions.addAll(
                    new Bounds(Constant.of(range.lower()), Constant.of(range.upper()), false, false).conditions(data));
        }
        if (!data.range().isBounded()) {
            Node finite = Binary.GREATER.of(Bounds.INFINITY, Unary.ABS.of(data));
            conditions.add(new Condition(finite, data, "", offset -> "finite numbers"));
        }
        conditions.forEach(condition -> condition.unless(unseen).requireOfData(name, signature(), advice));
    }

    /** The log density of each independent part of x: each element, each row, or the whole matrix. */
    public Node logDensity(Node x) {
        return guarded(logDensityInside(x), constraint.conditions(x));
    }

    /** The same for an x that is kept inside the support by other means. */
    public Node logDensityInside(Node x) {
        Expr value = exprOf(x);
        Node formula;
        if (family instanceof Distribution scalar) {
            formula = nodeOf(scalar.logDensity(value)).broadcast(x.shape().broadcastWith(batch));
        } else if (family instanceof VectorDistribution vector) {
            formula = value instanceof Mat rows
                    ? nodeOf(vector.logDensity(rows))
                    : nodeOf(vector.logDensity((Vec) value));
        } else {
            formula = nodeOf(((MatrixDistribution) family).logDensity((Mat) value));
        }
        return whereValid(formula);
    }

    /** A log probability, and −∞ where an argument is outside its domain. */
    public Node whereValid(Node logProbability) {
        return guarded(logProbability, validity);
    }

    private static Node guarded(Node logDensity, List<Condition> conditions) {
        Node result = logDensity;
        for (Condition condition : conditions) {
            result = Binary.GUARD.of(condition.over(result.shape()), result);
        }
        return result;
    }

    /** A fresh draw of this shape, if the family defines one. */
    public Optional<Node> findDraw(Shape shape) {
        try {
            return Optional.of(draw(shape));
        } catch (NotDefinedException e) {
            return Optional.empty();
        }
    }

    /** A fresh draw of this shape. */
    public Node draw(Shape shape) {
        Noise noise = Noises.of(shape);
        Expr drawn;
        if (family instanceof Distribution scalar) {
            drawn = scalar.draw(noise);
        } else if (family instanceof VectorDistribution vector) {
            drawn = shape.rank() == 2 ? vector.draw(noise, shape.rows()) : vector.draw(noise);
        } else {
            drawn = ((MatrixDistribution) family).draw(noise);
        }
        Node result = nodeOf(drawn).broadcast(shape);
        for (Condition condition : validity) {
            Node holds = condition.over(shape);
            if (!Binary.GUARD.of(holds, Node.ZERO).isConstant()) {
                result = Where.of(holds, result, Constant.of(Double.NaN));
            }
        }
        return result;
    }

    /** The family with its arguments' names: {@code normal(mean, sd)}. */
    public String signature() {
        return written(Argument::name);
    }

    @Override
    public String toString() {
        return written(argument -> argument.value().toString());
    }

    public String written(Function<Argument, String> argument) {
        if (family instanceof Composite composite) {
            return composite.written(argument);
        }
        return family.arguments().stream().map(argument).collect(Collectors.joining(", ", family.name() + "(", ")"));
    }
}
