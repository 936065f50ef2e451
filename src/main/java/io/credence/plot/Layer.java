package io.credence.plot;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * One series of a panel.
 *
 * @param label its name in the legend; empty for none
 * @param colour an index into the palette
 * @param x with {@code y}, its points; a NaN in y breaks a line
 */
record Layer(Mark mark, String label, int colour, double[] x, double[] y) {
    static final int BLUE = 0;
    static final int ORANGE = 1;
    static final int SKY = 4;
    static final int BLACK = -1;
    static final int GREY = -2;
    static final int RED = -3;

    /** How the points are drawn. */
    enum Mark {
        HAIRLINE,
        LINE,
        BAR,
        AREA,
        /** The inside of an outline. */
        BAND,
        SPECKS,
        DOTS
    }

    /** Points that become a layer. */
    record Points(double[] x, double[] y) {
        Layer as(Mark mark, int colour) {
            return as(mark, colour, "");
        }

        Layer as(Mark mark, int colour, String label) {
            return new Layer(mark, label, colour, x, y);
        }

        /** At most this many of the points, evenly spaced. */
        Points thinned(int most) {
            int stride = Math.max(1, (x.length + most - 1) / most);
            return where(i -> i % stride == 0);
        }

        Points where(IntPredicate kept) {
            int[] indices = IntStream.range(0, x.length).filter(kept).toArray();
            return new Points(
                    Arrays.stream(indices).mapToDouble(i -> x[i]).toArray(),
                    Arrays.stream(indices).mapToDouble(i -> y[i]).toArray());
        }

        Points swapped() {
            return new Points(y, x);
        }
    }
}
