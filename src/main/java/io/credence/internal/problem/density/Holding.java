package io.credence.internal.problem.density;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.constraint.LogScale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How a parameter's variable stands for the values that the model declared. Both directions may read the parameters
 * that its prior reads.
 *
 * @param values the declared values, from the variable
 * @param variable the variable, from declared values
 * @param scale if the variable is their logs
 */
public record Holding(
        Node values, UnaryOperator<Node> variable, @Nullable LogScale scale) {
    public static Holding asDeclared(Node variable) {
        return new Holding(variable, UnaryOperator.identity(), null);
    }

    public static Holding asLogs(Node variable, LogScale scale) {
        return new Holding(scale.values(variable), scale::logs, scale);
    }

    Holding rewritten(UnaryOperator<Node> rewrite) {
        return scale != null || values.op() instanceof Variable
                ? this
                : new Holding(rewrite.apply(values), declared -> rewrite.apply(variable.apply(declared)), null);
    }
}
