package io.credence.internal.graph;

import io.credence.internal.numeric.kernel.Blocks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses between two values, element by element. The one not chosen may be NaN. */
public enum Where implements Pointwise {
    WHERE;

    public static Node of(Node condition, Node then, Node otherwise) {
        return WHERE.apply(List.of(condition, then, otherwise));
    }

    /** 1 where the condition is not 0, and 0 elsewhere. */
    public static Node indicator(Node condition) {
        Range range = condition.range();
        boolean already = range.whole() && range.isNonNegative() && range.upper() <= 1;
        return already ? condition : Node.ONE.minus(Binary.EQUAL.of(condition, Node.ZERO));
    }

    public double at(double condition, double then, double otherwise) {
        return condition != 0 ? then : otherwise;
    }

    @Override
    public Runnable bind(Binding binding) {
        double[] condition = binding.input(0);
        double[] then = binding.input(1);
        double[] otherwise = binding.input(2);
        double[] out = binding.out();
        return () -> Blocks.choose(condition, then, otherwise, out);
    }

    @Override
    public @Nullable Node simplify(List<Node> inputs) {
        Node condition = inputs.get(0);
        if (condition.isConstant() && condition.range().lower() > 0) {
            return inputs.get(1);
        }
        return condition.is(0) ? inputs.get(2) : null;
    }

    @Override
    public @Nullable Node slope(Node node, int input) {
        Node taken = indicator(node.input(0));
        return input == 0 ? null : input == 1 ? taken : Node.ONE.minus(taken);
    }

    @Override
    public boolean mayIgnore(Node node, int input) {
        return true;
    }

    @Override
    public Role role(int input) {
        return input == 0 ? Role.NONLINEAR : Role.SELECTED;
    }

    @Override
    public Range range(List<Node> inputs) {
        return inputs.get(1).range().union(inputs.get(2).range());
    }

    @Override
    public String symbol() {
        return "where";
    }
}
