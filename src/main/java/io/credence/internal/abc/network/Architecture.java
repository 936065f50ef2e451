package io.credence.internal.abc.network;

/**
 * The sizes of a mixture density network (Bishop 1994).
 *
 * @param inputs the numbers that are given
 * @param outputs the numbers whose density it learns
 * @param parts the normals in the mixture; 0 for a classifier, whose one output is −1 or 1
 * @param isSeparate whether each output has a mixture of its own, whose shape the inputs do not change. That suits
 *     independent noise with hard edges or heavy tails, for which a joint mixture would need very many parts.
 */
public record Architecture(int inputs, int outputs, int width, int depth, int parts, boolean isSeparate) {
    private static final int DEPTH = 3;
    private static final int MOST_PARTS = 10;

    /** All parts together take about this many of the last layer's values. */
    private static final int VALUES_OF_PARTS = 96;

    /** One normal, whose mean is linear in the inputs. */
    static Architecture linear(int inputs, int outputs) {
        return new Architecture(inputs, outputs, 0, 0, 1, false);
    }

    /** As large as this many examples can fill. */
    static Architecture forExamples(int count, int inputs, int outputs, boolean isSeparate) {
        int valuesOfPart = 1 + 2 * outputs + (hasTiltedParts(outputs) ? outputs * (outputs - 1) / 2 : 0);
        int parts = isSeparate ? MOST_PARTS : Math.max(2, Math.min(MOST_PARTS, VALUES_OF_PARTS / valuesOfPart));
        return new Architecture(inputs, outputs, count < 20_000 ? 32 : 48, DEPTH, parts, isSeparate);
    }

    static Architecture classifier(int inputs) {
        return new Architecture(inputs, 1, 32, 2, 0, false);
    }

    /** How many of the outputs before it each one depends on, by slopes that vary with the inputs. */
    int sharedLags() {
        return depth == 0 ? 0 : outputs <= 10 ? outputs : 2;
    }

    /** The same within each part. */
    int lagsOfParts() {
        return parts > 1 && hasTiltedParts(outputs) ? outputs : 0;
    }

    private static boolean hasTiltedParts(int outputs) {
        return outputs <= 5;
    }
}
