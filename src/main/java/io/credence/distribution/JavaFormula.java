package io.credence.distribution;

import io.credence.expr.Expr;
import io.credence.internal.constraint.Condition;
import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Formula;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Pointwise;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A user's function of x and the arguments, called for each element whose x is in the support; −∞ for the others. */
record JavaFormula(String symbol, CustomDistribution.LogProbability function) implements Pointwise {
    private static final int FIRST_ARGUMENT = 2;

    Expr of(Expr x, Support support, List<Expr> arguments) {
        Node inside = support.constraint().conditions(x.node()).stream()
                .map(Condition::holds)
                .reduce(Node.ONE, Node::times);
        List<Node> inputs = new ArrayList<>(List.of(inside, x.node()));
        arguments.forEach(argument -> inputs.add(argument.node()));
        return Expr.of(apply(inputs));
    }

    @Override
    public Runnable bind(Binding binding) {
        double[] arguments = new double[binding.inputs().length - FIRST_ARGUMENT];
        return Formula.eachElement(binding, values -> {
            System.arraycopy(values, FIRST_ARGUMENT, arguments, 0, arguments.length);
            return values[0] == 0 ? Double.NEGATIVE_INFINITY : function.at(values[1], arguments);
        });
    }

    @Override
    public @Nullable Node slope(Node node, int input) {
        throw new IllegalStateException(symbol + " has no derivative");
    }

    @Override
    public boolean isDifferentiableIn(int input) {
        return false;
    }
}
