package io.credence.distribution;

import static io.credence.internal.language.distribution.Supports.constraintOf;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Pointwise;
import io.credence.internal.graph.constraint.Condition;
import io.credence.internal.graph.function.NumericFunction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A user's function of x and the arguments, called for each element whose x is in the support; −∞ for the others. */
record JavaFormula(String symbol, CustomDistribution.LogProbability function) implements Pointwise {
    private static final int FIRST_ARGUMENT = 2;

    Expr of(Expr x, Support support, List<Expr> arguments) {
        Node inside = constraintOf(support).conditions(nodeOf(x)).stream()
                .map(Condition::holds)
                .reduce(Node.ONE, Node::times);
        List<Node> inputs = new ArrayList<>(List.of(inside, nodeOf(x)));
        arguments.forEach(argument -> inputs.add(nodeOf(argument)));
        return exprOf(apply(inputs));
    }

    @Override
    public Runnable bind(Binding binding) {
        double[] arguments = new double[binding.inputs().length - FIRST_ARGUMENT];
        return NumericFunction.eachElement(binding, values -> {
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
