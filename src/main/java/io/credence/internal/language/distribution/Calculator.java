package io.credence.internal.language.distribution;

import static io.credence.expr.Functions.real;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Distribution;
import io.credence.expr.Expr;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.numeric.memory.Heap;
import io.credence.random.Rng;
import java.util.List;
import java.util.Map;

/** Numbers from a distribution whose arguments are constants. */
public final class Calculator {
    /** Draws are made this many at a time, so that their temporaries stay in cache. */
    private static final int BLOCK = 2048;

    private final Checked distribution;

    public Calculator(Distribution family) {
        distribution = Checked.of(family);
        Shape shape = distribution.law().shape();
        if (!shape.isScalar()) {
            throw new IllegalArgumentException(
                    distribution + " describes " + shape + ". To calculate with it, give it single numbers.");
        }
    }

    public double logDensity(double x) {
        double value = value(distribution.logDensity(point(x)));
        return Double.isNaN(value) ? Double.NEGATIVE_INFINITY : value;
    }

    public double logCdf(double x) {
        return value(distribution.logCdf(point(x)));
    }

    public double logSurvival(double x) {
        return value(distribution.logSurvival(point(x)));
    }

    public double quantile(double p) {
        if (!(p >= 0 && p <= 1)) {
            throw new IllegalArgumentException(
                    "p is " + p + ", but the quantile of " + distribution + " takes a probability from 0 to 1.");
        }
        if (p == 0 || p == 1) {
            Bounds bounds = distribution.bounds();
            return value(exprOf(p == 0 ? bounds.lower() : bounds.upper()));
        }
        return value(distribution.quantile(real(Math.log(p)), real(Math.log1p(-p)))) + 0.0; // never −0
    }

    public double[] sample(int n, long seed) {
        requireCount(n);
        Node block = distribution.law().draw(Shape.vector(Math.max(1, Math.min(n, BLOCK))));
        Routine routine = Evaluator.bind(List.of(block), Map.of(), Rng.of(seed));
        Heap.requireArray("The sample", n);
        double[] draws = new double[n];
        for (int done = 0; done < n; done += Math.min(BLOCK, n - done)) {
            routine.run();
            System.arraycopy(routine.output(0), 0, draws, done, Math.min(BLOCK, n - done));
        }
        return draws;
    }

    static void requireCount(int n) {
        if (n < 0) {
            throw new IllegalArgumentException("n is " + n + ", but the number of draws must be at least 0.");
        }
    }

    private Expr point(double x) {
        if (Double.isNaN(x)) {
            throw new IllegalArgumentException(
                    "x is NaN, but " + distribution + " takes numbers. Check the calculation that made it.");
        }
        return real(x);
    }

    private static double value(Expr result) {
        return Evaluator.value(nodeOf(result), Map.of())[0];
    }
}
