package io.credence.internal.abc.encoding;

import io.credence.internal.abc.reduction.SortedRows;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Raw values without their order. A hard edge then shows in one number, the least or the greatest. */
record SampleDigest(Span span, SortedRows sorted) implements Digest {
    private static final int MOST_BLOCKS = 12;

    static SampleDigest of(Span span) {
        return new SampleDigest(
                span, SortedRows.of(IntStream.range(span.from(), span.to()).toArray(), MOST_BLOCKS));
    }

    @Override
    public boolean holds(int column) {
        return span.holds(column);
    }

    @Override
    public DoubleStream statistics(double[] row) {
        double[] blocks = new double[sorted.size()];
        sorted.bind(row).accept(blocks);
        return DoubleStream.concat(Arrays.stream(blocks), span.countsOfAtoms(row));
    }
}
