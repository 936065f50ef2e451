package io.credence.internal.graph;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One immutable array-valued operation and its inputs. Nodes are equal only to themselves. */
public final class Node {
    public static final Node ZERO = Constant.of(0);
    public static final Node ONE = Constant.of(1);

    private final Op op;
    private final List<Node> inputs;
    private final Shape shape;
    private final Range range;
    private final int depth;
    private final @Nullable Variable witness;

    /** A node exactly as given. Operations call {@link #of} instead, which also folds constants. */
    public Node(Op op, Shape shape, List<Node> inputs) {
        this.op = op;
        this.inputs = List.copyOf(inputs);
        this.shape = shape;
        this.range = op.range(inputs);
        int deepest = 0;
        Variable seen = op instanceof Variable variable && variable.scope() != null ? variable : null;
        for (Node input : inputs) {
            deepest = Math.max(deepest, input.depth);
            seen = Variable.innermost(seen, input.witness);
        }
        this.depth = deepest + 1;
        this.witness = seen;
    }

    /** A node for a deterministic operation, or its value if that depends on data alone. */
    public static Node of(Op op, Shape shape, List<Node> inputs) {
        Node node = new Node(op, shape, inputs);
        if (shape.size() == 0) {
            return Constant.of(shape, new double[0]);
        }
        for (Node input : inputs) {
            if (!input.isConstant()) {
                return node;
            }
        }
        return Constant.of(shape, Evaluator.fold(node));
    }

    public Op op() {
        return op;
    }

    public List<Node> inputs() {
        return inputs;
    }

    public Node input(int index) {
        return inputs.get(index);
    }

    public Shape shape() {
        return shape;
    }

    public int size() {
        return shape.size();
    }

    public boolean isScalar() {
        return shape.isScalar();
    }

    public Range range() {
        return range;
    }

    /** The longest path to a leaf. Analyses that recurse use it to leave very deep graphs alone. */
    public int depth() {
        return depth;
    }

    /** One of the model parameters that this node reads, which tells whose model it belongs to. */
    public @Nullable Variable witness() {
        return witness;
    }

    public boolean isConstant() {
        return op instanceof Constant || (op instanceof Broadcast && input(0).isConstant());
    }

    /** True for a constant whose every element is this value. */
    public boolean is(double value) {
        return isConstant() && range.lower() == value && range.upper() == value;
    }

    /** A constant's elements. Never write to them. */
    public double[] values() {
        return op instanceof Constant constant ? constant.values() : Evaluator.fold(this);
    }

    /** A scalar constant's value. */
    public double value() {
        return values()[0];
    }

    public Node with(List<Node> newInputs) {
        return newInputs.equals(inputs) ? this : op.apply(newInputs);
    }

    public Node plus(Node other) {
        return Binary.ADD.of(this, other);
    }

    public Node plus(double other) {
        return plus(Constant.of(other));
    }

    public Node minus(Node other) {
        return Binary.SUBTRACT.of(this, other);
    }

    public Node times(Node other) {
        return Binary.MULTIPLY.of(this, other);
    }

    public Node times(double other) {
        return times(Constant.of(other));
    }

    /** The product in which zero wins over infinity and NaN. */
    public Node weigh(Node other) {
        return Binary.WEIGH.of(this, other);
    }

    public Node div(Node other) {
        return Binary.DIVIDE.of(this, other);
    }

    public Node neg() {
        return Unary.NEG.of(this);
    }

    public Node log() {
        return Unary.LOG.of(this);
    }

    public Node exp() {
        return Unary.EXP.of(this);
    }

    public Node pow(double exponent) {
        return Powers.of(this, exponent);
    }

    public Node sum() {
        return Sum.of(this);
    }

    public Node broadcast(Shape to) {
        return Broadcast.of(this, to);
    }

    public Node reshape(Shape to) {
        return Reshape.of(this, to);
    }

    @Override
    public String toString() {
        return Notation.of(this);
    }
}
