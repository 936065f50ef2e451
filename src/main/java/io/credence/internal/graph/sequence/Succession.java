package io.credence.internal.graph.sequence;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Which row follows which, in series whose rows are each in order but may be interleaved. Equal by content. */
public final class Succession {
    private final int[] series;
    private final int[] previous;
    private final int[] latest;

    /** Takes over the array, which has each row's series, counted from 0. */
    public Succession(int[] series) {
        this.series = series;
        this.previous = new int[series.length];
        this.latest = new int[Arrays.stream(series).max().orElse(-1) + 1];
        Arrays.fill(latest, -1);
        for (int row = 0; row < series.length; row++) {
            previous[row] = latest[series[row]];
            latest[series[row]] = row;
        }
    }

    public int rows() {
        return series.length;
    }

    public int series(int row) {
        return series[row];
    }

    /** −1 for the first row of a series. */
    public int previous(int row) {
        return previous[row];
    }

    boolean isLast(int row) {
        return latest[series[row]] == row;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Succession that && Arrays.equals(series, that.series);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(series);
    }
}
