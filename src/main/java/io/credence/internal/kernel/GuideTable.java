package io.credence.internal.kernel;

/** Turns uniforms into indices in proportion to weights, in constant time each: Chen and Asau's (1974) method. */
public final class GuideTable {
    private final double[] cumulative;
    private final int[] guide;
    private int cells;

    /** For up to this many weights. */
    public GuideTable(int capacity) {
        cumulative = new double[capacity];
        guide = new int[cellsFor(capacity)];
    }

    /** A power of two, so that a uniform's cell is exact, and enough that most cells lie within one index. */
    private static int cellsFor(int count) {
        return Integer.highestOneBit(Math.min(count, 1 << 16)) * 16;
    }

    /** The index of one uniform among {@code count} weights that start at {@code from}, with no table. */
    public static int scan(double[] weights, int from, int count, double uniform) {
        double total = 0;
        for (int k = 0; k < count; k++) {
            total += weights[from + k];
        }
        double target = Math.min(uniform * total, Math.nextDown(total));
        int index = 0;
        double sum = weights[from];
        while (sum <= target && index < count - 1) {
            index++;
            sum += weights[from + index];
        }
        return index;
    }

    /** Takes on the first {@code count} of these weights. */
    public void weigh(double[] weights, int count) {
        double total = 0;
        for (int k = 0; k < count; k++) {
            total += weights[k];
            cumulative[k] = total;
        }
        for (int k = 0; k < count; k++) {
            cumulative[k] /= total;
        }
        cumulative[count - 1] = 1;
        cells = cellsFor(count);
        int index = 0;
        for (int cell = 0; cell < cells; cell++) {
            while (cumulative[index] * cells <= cell) {
                index++;
            }
            guide[cell] = index;
        }
    }

    /** Replaces each uniform, which must be below 1, by its index plus {@code first}. */
    public void invert(double[] uniforms, int first) {
        double scale = cells;
        for (int i = 0; i < uniforms.length; i++) {
            double u = uniforms[i];
            int index = guide[(int) (u * scale)];
            while (cumulative[index] <= u) {
                index++;
            }
            uniforms[i] = index + first;
        }
    }
}
