package io.credence.internal.abc.encoding;

import java.util.stream.DoubleStream;

/** A few statistics that stand for some raw values. */
sealed interface Digest permits RareEvents, SampleDigest, SeriesDigest {
    boolean holds(int column);

    DoubleStream statistics(double[] row);
}
