package io.credence.internal.result.draws.loo;

import io.credence.internal.graph.Range;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** A move of one element away from a draw: to a fixed value, or by a random step whose size it learns. */
final class Probe {
    /** A whole number with fewer values than this is moved to each that it never took. */
    private static final int FEW_VALUES = 64;

    /** Steps settle where the posterior accepts this share of them, so that they reach the edge of its mass. */
    private static final double ACCEPTED = 0.4;

    private final Trace trace;
    private final Range range;
    private final double target;
    private double step;

    private Probe(Trace trace, Range range, double target) {
        this.trace = trace;
        this.range = range;
        this.target = target;
        this.step = isStep() ? Math.max(trace.quantile(0.9) - trace.quantile(0.1), range.whole() ? 2 : 0) : 0;
    }

    static List<Probe> allOf(Trace trace, Range range) {
        if (!range.whole() || range.upper() - range.lower() >= FEW_VALUES) {
            return List.of(new Probe(trace, range, Double.NaN));
        }
        BitSet taken = new BitSet();
        Arrays.stream(trace.draws()).forEach(value -> taken.set((int) (value - range.lower())));
        return IntStream.rangeClosed(0, (int) (range.upper() - range.lower()))
                .filter(value -> !taken.get(value))
                .mapToObj(value -> new Probe(trace, range, range.lower() + value))
                .toList();
    }

    Trace trace() {
        return trace;
    }

    boolean isStep() {
        return Double.isNaN(target);
    }

    /** The element's new value. */
    double from(int draw, Rng rng) {
        double stepped = trace.at(draw) + step * (2 * rng.nextDouble() - 1);
        return !isStep() ? target : range.whole() ? Math.rint(stepped) : stepped;
    }

    boolean allows(double value) {
        return value >= range.lower() && value <= range.upper();
    }

    void learn(double chance) {
        step *= Math.exp(chance - ACCEPTED);
    }
}
