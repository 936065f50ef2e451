package io.credence.internal.numeric.kernel;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;

/**
 * A special function of whole arrays. One formula without branches covers the usual arguments, in stages that C2
 * vectorises, on chunks that stay in cache. The few elements outside its range are then redone one at a time.
 */
public final class BlockFunction {
    /** Writes the first n elements of {@code out}, and leaves the inputs as they are. */
    @FunctionalInterface
    interface Stages {
        void apply(double[][] inputs, double[][] scratch, double[] out, int n);
    }

    /** Where the formula holds in one argument. */
    record Span(double lowest, double highest) {
        /** Whether it holds the first n elements. Clamping them vectorises, and comparing them would not. */
        boolean holds(double[] x, double[] scratch, int n) {
            double low = lowest;
            double high = highest;
            for (int i = 0; i < n; i++) {
                scratch[i] = Math.abs(x[i] - Math.max(low, Math.min(high, x[i])));
            }
            return Reductions.sum(scratch, 0, n) == 0;
        }
    }

    private static final int CHUNK = 1024;

    private final Stages stages;
    private final int scratchArrays;
    private final ToDoubleFunction<double[]> scalar;
    private final Span[] spans;

    /** There is a span for each argument, or none if the formula holds everywhere. */
    BlockFunction(Stages stages, int scratchArrays, ToDoubleFunction<double[]> scalar, Span... spans) {
        this.stages = stages;
        this.scratchArrays = scratchArrays;
        this.scalar = scalar;
        this.spans = spans.clone();
    }

    /** False for arrays so short that a plain loop is quicker. */
    public static boolean suits(double[] out) {
        return out.length >= Exponentials.MIN_LENGTH;
    }

    /** One thread's code that fills {@code out}. Each input has its length, or has one element, which is repeated. */
    public Runnable bind(double[] out, double[]... inputs) {
        int length = Math.min(out.length, CHUNK);
        boolean whole = out.length <= CHUNK;
        double[][] chunks = Arrays.stream(inputs)
                .map(input -> whole && input.length > 1 ? input : new double[length])
                .toArray(double[][]::new);
        double[][] scratch = new double[scratchArrays][length];
        double[] results = whole ? out : new double[length];
        double[] arguments = new double[inputs.length];
        return () -> {
            for (int from = 0; from < out.length; from += CHUNK) {
                int n = Math.min(CHUNK, out.length - from);
                for (int k = 0; k < inputs.length; k++) {
                    if (inputs[k].length == 1) {
                        Arrays.fill(chunks[k], inputs[k][0]);
                    } else if (!whole) {
                        System.arraycopy(inputs[k], from, chunks[k], 0, n);
                    }
                }
                stages.apply(chunks, scratch, results, n);
                for (int k = 0; k < spans.length; k++) {
                    if (!spans[k].holds(chunks[k], scratch[0], n)) {
                        redoOutside(spans[k], chunks[k], chunks, arguments, results, n);
                    }
                }
                if (!whole) {
                    System.arraycopy(results, 0, out, from, n);
                }
            }
        };
    }

    private void redoOutside(Span span, double[] x, double[][] chunks, double[] arguments, double[] results, int n) {
        for (int i = 0; i < n; i++) {
            if (!(x[i] >= span.lowest && x[i] <= span.highest)) {
                for (int k = 0; k < arguments.length; k++) {
                    arguments[k] = chunks[k][i];
                }
                results[i] = scalar.applyAsDouble(arguments);
            }
        }
    }
}
