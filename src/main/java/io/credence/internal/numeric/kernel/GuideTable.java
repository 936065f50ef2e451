package io.credence.internal.numeric.kernel;

import java.util.random.RandomGenerator;

/**
 * Draws indices in proportion to weights, after Chen and Asau (1974). The unit interval is cut into cells, and most lie
 * within one index, so that sixteen random bits settle a draw. In the others a fresh uniform gives the further digits.
 */
public final class GuideTable {
    private static final int CELL_BITS = 16;

    private final double[] cumulative;
    /** Each cell's draw; or, where that is not settled, −1 minus the first index that it meets. */
    private final double[] cells;

    private double first;

    /** For up to this many weights, and about this many draws each time they change. */
    public GuideTable(int capacity, int draws) {
        cumulative = new double[capacity];
        cells = new double[Integer.highestOneBit(Math.min(Math.max(capacity, Math.min(draws, 2048)), 1 << CELL_BITS))];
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

    /** Takes on the first {@code count} of these weights, as those of the numbers from {@code first} ≥ 0. */
    public void weigh(double[] weights, int count, double first) {
        this.first = first;
        double total = 0;
        for (int k = 0; k < count; k++) {
            total += weights[k];
            cumulative[k] = total;
        }
        for (int k = 0; k < count; k++) {
            cumulative[k] = cumulative[k] / total * cells.length;
        }
        cumulative[count - 1] = cells.length;
        int index = 0;
        for (int cell = 0; cell < cells.length; cell++) {
            while (cumulative[index] <= cell) {
                index++;
            }
            cells[cell] = cumulative[index] >= cell + 1 ? first + index : -1 - index;
        }
    }

    public void fill(RandomGenerator random, double[] out) {
        int mask = cells.length - 1;
        int i = 0;
        for (; i < out.length - 3; i += 4) {
            long bits = random.nextLong();
            out[i] = draw((int) bits & mask, random);
            out[i + 1] = draw((int) (bits >>> CELL_BITS) & mask, random);
            out[i + 2] = draw((int) (bits >>> (2 * CELL_BITS)) & mask, random);
            out[i + 3] = draw((int) (bits >>> (3 * CELL_BITS)) & mask, random);
        }
        for (; i < out.length; i++) {
            out[i] = draw((int) random.nextLong() & mask, random);
        }
    }

    private double draw(int cell, RandomGenerator random) {
        double settled = cells[cell];
        if (settled >= 0) {
            return settled;
        }
        double within = random.nextDouble();
        int index = (int) (-1 - settled);
        while (cumulative[index] - cell <= within) {
            index++;
        }
        return first + index;
    }
}
