package io.credence.internal.graph;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value that is given from outside: a model's parameter, or a placeholder. Equal only to itself. */
public final class Variable implements Op {
    private final String name;
    private final Range range;
    private final @Nullable Scope scope;
    private final int index;

    private Variable(String name, Range range, @Nullable Scope scope, int index) {
        this.name = name;
        this.range = range;
        this.scope = scope;
        this.index = index;
    }

    /** The parameter at this position among its model's. */
    public static Node parameter(String name, Shape shape, Range range, Scope scope, int index) {
        return new Node(new Variable(name, range, scope, index), shape, List.of());
    }

    public static Node placeholder(String name, Shape shape) {
        return placeholder(name, shape, Range.ANY);
    }

    public static Node placeholder(String name, Shape shape, Range range) {
        return new Node(new Variable(name, range, null, -1), shape, List.of());
    }

    public @Nullable Scope scope() {
        return scope;
    }

    public int index() {
        return index;
    }

    static @Nullable Variable innermost(@Nullable Variable a, @Nullable Variable b) {
        if (a == null || a.scope == null || b == null || b.scope == null) {
            return a == null ? b : a;
        }
        if (a.scope.sees(b.scope) || b.scope.sees(a.scope)) {
            return a.scope.sees(b.scope) ? a : b;
        }
        throw new IllegalArgumentException(a.name + " and " + b.name
                + " are in one expression, but one belongs to another model. Use only handles from one builder.");
    }

    @Override
    public Node apply(List<Node> inputs) {
        throw new IllegalStateException("A variable has no inputs");
    }

    /** This variable's array among those given. */
    public double[] arrayIn(Node node, Map<Node, double[]> given) {
        double[] array = given.get(node);
        if (array == null) {
            throw missing();
        }
        return array;
    }

    @Override
    public Runnable bind(Binding binding) {
        throw missing();
    }

    private IllegalArgumentException missing() {
        return new IllegalArgumentException(name + " has no value here. Use an expression of constants, or of the"
                + " parameters that this model was built with.");
    }

    @Override
    public String symbol() {
        return name;
    }

    @Override
    public Range range(List<Node> inputs) {
        return range;
    }
}
