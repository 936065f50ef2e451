package io.credence.internal.language.distribution;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Family;
import io.credence.distribution.VectorDistribution;
import io.credence.expr.Expr;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Routine;
import io.credence.random.Rng;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Numbers from a family of vectors or matrices whose arguments are constants. */
public final class ArrayCalculator {
    private final Law law;

    public ArrayCalculator(Family family) {
        law = new Law(family);
        if (family instanceof VectorDistribution && law.shape().rank() == 2) {
            throw new IllegalArgumentException(
                    law + " describes " + law.shape() + ". To calculate with it, give it the arguments of one row.");
        }
    }

    public double logDensity(Expr x) {
        law.requireShape("x", nodeOf(x).shape());
        double value = Evaluator.value(law.logDensity(nodeOf(x)), Map.of())[0];
        return Double.isNaN(value) ? Double.NEGATIVE_INFINITY : value;
    }

    /** Each draw's elements, row by row. */
    public Stream<double[]> sample(int n, long seed) {
        Calculator.requireCount(n);
        Routine routine = Evaluator.bind(List.of(law.draw(law.shape())), Map.of(), Rng.of(seed));
        return IntStream.range(0, n).mapToObj(i -> {
            routine.run();
            return routine.output(0).clone();
        });
    }
}
