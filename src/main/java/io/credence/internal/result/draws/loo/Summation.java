package io.credence.internal.result.draws.loo;

import io.credence.internal.graph.Range;
import io.credence.internal.result.diagnostics.Trace;
import java.util.function.DoubleUnaryOperator;

/** Sums over a whole number: over all its values if they are few, or else outward from those that were drawn. */
final class Summation implements Axis {
    private static final int FEW = 64;

    private static final int FEW_IF_WIDE = 1_024;

    /** A term this far below the largest, in logs, ends a falling tail. */
    private static final double NEGLIGIBLE = 16;

    private final Range support;
    private final Range covered;
    private double largest;
    private double total;

    /** @param wide whether some sums lack the row's likelihood, so that the draws say less of where their mass is */
    Summation(Range support, Trace seen, boolean wide) {
        boolean all = support.upper() - support.lower() < (wide ? FEW_IF_WIDE : FEW);
        this.support = support;
        this.covered = all ? support : new Range(seen.quantile(0), seen.quantile(1), true);
    }

    @Override
    public double logIntegral(DoubleUnaryOperator logFunction, double drawn) {
        largest = Double.NEGATIVE_INFINITY;
        total = 0;
        double start = logFunction.applyAsDouble(drawn);
        add(start);
        walk(logFunction, drawn, start, 1, covered.upper() - drawn, support.upper() - drawn);
        walk(logFunction, drawn, start, -1, drawn - covered.lower(), drawn - support.lower());
        return largest + Math.log(total);
    }

    private void walk(DoubleUnaryOperator logFunction, double from, double start, int way, double fewest, double most) {
        double last = start;
        boolean rising = true;
        for (long step = 1; step <= most && !Double.isNaN(total); step++) {
            if (step > fewest && !rising && !(last > largest - NEGLIGIBLE)) {
                return;
            }
            double next = logFunction.applyAsDouble(from + (double) (way * step));
            add(next);
            rising = next > last;
            last = next;
        }
    }

    private void add(double term) {
        if (term > largest) {
            total = total == 0 ? 1 : total * Math.exp(largest - term) + 1;
            largest = term;
        } else if (term != Double.NEGATIVE_INFINITY) {
            total += Math.exp(term - largest);
        }
    }
}
