package io.credence.internal.language.family.combinator;

import static io.credence.expr.Functions.log;
import static io.credence.expr.Functions.where;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.internal.graph.algebra.Columns;
import io.credence.internal.language.distribution.RowFamily;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The weights of a mixture: one vector, or a matrix with a row for each row of data. */
record MixtureWeights(Expr value) {
    static MixtureWeights of(Expr weights, int parts) {
        int count = Columns.count(nodeOf(weights));
        if (count != parts || count == 0) {
            throw new IllegalArgumentException("The mixture has " + count + " weights and " + parts
                    + " parts. Give it at least one part, and one weight for each.");
        }
        return new MixtureWeights(weights);
    }

    Argument argument() {
        return Argument.vector("weights", value, Support.simplex());
    }

    /** log Σ weightₖ · exp(termₖ). */
    Expr logAverage(IntFunction<Expr> logTerm) {
        Expr logWeights = log(value);
        return IntStream.range(0, Columns.count(nodeOf(value)))
                .mapToObj(k -> weighted(RowFamily.element(logWeights, k), logTerm.apply(k)))
                .reduce(Functions::logAddExp)
                .orElseThrow();
    }

    /** A part with no weight adds nothing, even where its density is infinite. */
    private static Expr weighted(Expr logWeight, Expr logTerm) {
        Expr sum = logWeight.plus(logTerm);
        return nodeOf(logWeight).isConstant() ? where(logWeight.gt(Double.NEGATIVE_INFINITY), sum, logWeight) : sum;
    }
}
