package io.credence.expr;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Notation;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Variable;
import io.credence.internal.language.expr.NodeHolder;
import io.credence.internal.language.expr.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the three kinds of expression share: a node, names for its rows and columns, and results of their own type. It
 * is public only because the compiler infers it for a mixed list or conditional; write {@link Expr}.
 */
public abstract sealed class Handle<T extends Expr> extends NodeHolder permits Real, Vec, Mat {
    static {
        Nodes.ACCESS.give(new Nodes.Access() {
            @Override
            public Expr handle(Node node, @Nullable Levels rows, @Nullable Levels columns) {
                return of(node, rows, columns);
            }

            @Override
            public String subscript(Expr handle, int offset) {
                return ((Handle<?>) handle).subscript(offset);
            }

            @Override
            public List<String> labels(Expr handle, int offset) {
                return ((Handle<?>) handle).labels(offset);
            }

            @Override
            public @Nullable Levels groups(Expr handle, int axis) {
                return axis == 0 ? ((Handle<?>) handle).rowLevels : ((Handle<?>) handle).columnLevels;
            }

            @Override
            public void requireSameGroups(Expr one, Expr other) {
                Levels.requireAgreed(((Handle<?>) one).rowLevels, ((Handle<?>) other).rowLevels);
                Levels.requireAgreed(((Handle<?>) one).columnLevels, ((Handle<?>) other).columnLevels);
            }
        });
    }

    final @Nullable Levels rowLevels;
    final @Nullable Levels columnLevels;

    Handle(Node node, @Nullable Levels rowLevels, @Nullable Levels columnLevels) {
        super(node);
        this.rowLevels = rowLevels;
        this.columnLevels = columnLevels;
    }

    static Expr of(Node node, @Nullable Levels rows, @Nullable Levels columns) {
        int rank = node.shape().rank();
        return rank == 0 ? new Real(node) : rank == 1 ? new Vec(node, rows) : new Mat(node, rows, columns);
    }

    /** An elementwise result, which keeps its operands' names. */
    static Expr combine(Op op, Expr... operands) {
        Levels rows = null;
        Levels columns = null;
        List<Node> nodes = new ArrayList<>(operands.length);
        for (Expr operand : operands) {
            Handle<?> handle = (Handle<?>) operand;
            rows = Levels.agreed(rows, handle.rowLevels);
            columns = Levels.agreed(columns, handle.columnLevels);
            nodes.add(handle.node());
        }
        return of(op.apply(nodes), rows, columns);
    }

    /** A result that is known to have this type's shape. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    static <E extends Expr> E typed(Expr result) {
        return (E) result;
    }

    private Expr self() {
        return (Expr) this;
    }

    Node node() {
        return nodeOf(self());
    }

    private List<String> labels(int offset) {
        Shape shape = node().shape();
        if (shape.isScalar()) {
            return List.of();
        }
        String row = label(rowLevels, offset / shape.columns());
        return shape.rank() == 1 ? List.of(row) : List.of(row, label(columnLevels, offset % shape.columns()));
    }

    private String subscript(int offset) {
        List<String> labels = labels(offset);
        if (rowLevels != null && columnLevels != null) {
            return "[" + Levels.pair(rowLevels, labels.get(0), columnLevels, labels.get(1)) + "]";
        }
        return labels.isEmpty() ? "" : "[" + String.join(",", labels) + "]";
    }

    private static String label(@Nullable Levels levels, int index) {
        return levels == null ? Integer.toString(index) : levels.labels().get(index);
    }

    int code(@Nullable Levels levels, String label) {
        if (levels == null) {
            throw new IllegalArgumentException(this + " has no names, so \"" + label
                    + "\" picks nothing. Declare it over Levels, or use a number.");
        }
        return levels.code(label);
    }

    Indices checked(int size, int... indices) {
        return Indices.checked(indices.length, i -> indices[i], size, this);
    }

    /** Refuses a parameter whose support reaches past the indices, which would otherwise be cut off unnoticed. */
    void requireIndexRange(Expr index, int size) {
        Node source = nodeOf(index).op() instanceof Gather ? nodeOf(index).input(0) : nodeOf(index);
        Range range = source.range();
        if (source.op() instanceof Variable variable && variable.scope() != null) {
            if (!range.whole()) {
                throw new IllegalArgumentException(
                        index + " is continuous, so it cannot index " + this + ". Use a discrete prior, or floor it.");
            }
            if (range.isBounded()) {
                double worst = range.lower() < 0 ? range.lower() : range.upper();
                if (worst < 0 || worst >= size) {
                    throw new IllegalArgumentException(
                            index + " can be " + Notation.of(worst) + ", but " + this + " takes indices from 0 to "
                                    + (size - 1) + ". Indices start at 0: if yours start at 1, subtract 1.");
                }
            }
        }
    }

    /** The negation. */
    public T neg() {
        return typed(combine(Unary.NEG, self()));
    }

    /** The sum, element by element. */
    public T plus(Real other) {
        return typed(self().plus((Expr) other));
    }

    /** The sum, element by element. */
    public T plus(double other) {
        return plus(Real.of(other));
    }

    /** The difference, element by element. */
    public T minus(Real other) {
        return typed(self().minus((Expr) other));
    }

    /** The difference, element by element. */
    public T minus(double other) {
        return minus(Real.of(other));
    }

    /** The product, element by element. */
    public T times(Real other) {
        return typed(self().times((Expr) other));
    }

    /** The product, element by element. */
    public T times(double other) {
        return times(Real.of(other));
    }

    /** The quotient, element by element. */
    public T div(Real other) {
        return typed(self().div((Expr) other));
    }

    /** The quotient, element by element. */
    public T div(double other) {
        return div(Real.of(other));
    }

    /** 1 where this is greater, else 0, element by element. */
    public T gt(Real other) {
        return typed(self().gt((Expr) other));
    }

    /** 1 where this is greater, else 0, element by element. */
    public T gt(double other) {
        return gt(Real.of(other));
    }

    /** 1 where this is greater or equal, else 0, element by element. */
    public T ge(Real other) {
        return typed(self().ge((Expr) other));
    }

    /** 1 where this is greater or equal, else 0, element by element. */
    public T ge(double other) {
        return ge(Real.of(other));
    }

    /** 1 where this is less, else 0, element by element. */
    public T lt(Real other) {
        return typed(self().lt((Expr) other));
    }

    /** 1 where this is less, else 0, element by element. */
    public T lt(double other) {
        return lt(Real.of(other));
    }

    /** 1 where this is less or equal, else 0, element by element. */
    public T le(Real other) {
        return typed(self().le((Expr) other));
    }

    /** 1 where this is less or equal, else 0, element by element. */
    public T le(double other) {
        return le(Real.of(other));
    }

    /** 1 where the two are equal, else 0, element by element. */
    public T eq(Real other) {
        return typed(self().eq((Expr) other));
    }

    /** 1 where the two are equal, else 0, element by element. */
    public T eq(double other) {
        return eq(Real.of(other));
    }

    @Override
    public String toString() {
        return node().toString();
    }
}
