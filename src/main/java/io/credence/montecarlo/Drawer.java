package io.credence.montecarlo;

import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.Program;
import io.credence.random.Rng;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;

/** One thread's compiled draws, with the generator that they read. */
final class Drawer {
    private final Rng rng = Rng.of(0);
    private final Routine routine;
    private double[] values = new double[0];

    Drawer(Program program) {
        this.routine = program.bind(Map.of(), rng);
    }

    void start(long seed, long block) {
        rng.reset(seed, block);
    }

    /** Draws afresh. */
    Routine next() {
        routine.run();
        return routine;
    }

    /** A function of the first elements of a fresh vector of draws, in an array that the next call overwrites. */
    double[] values(DoubleUnaryOperator function, int count) {
        double[] drawn = next().output(0);
        values = values.length < count ? new double[count] : values;
        for (int i = 0; i < count; i++) {
            values[i] = function.applyAsDouble(drawn[i]);
            if (!Double.isFinite(values[i])) {
                throw new IllegalArgumentException("The function is " + values[i] + " at " + drawn[i]
                        + ", so it has no mean. Make it finite wherever a draw can fall.");
            }
        }
        return values;
    }
}
