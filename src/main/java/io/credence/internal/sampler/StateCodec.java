package io.credence.internal.sampler;

import io.credence.internal.numeric.linear.LinearMap;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/**
 * The state of a chain on its way out, or back in. A sampler lists its fields once, as in {@code count =
 * codec.persist(count)}, and the same line saves and restores.
 */
public abstract class StateCodec {
    public static long[] pack(Consumer<StateCodec> fields) {
        LongStream.Builder words = LongStream.builder();
        fields.accept(new StateCodec() {
            @Override
            public long persist(long value) {
                words.add(value);
                return value;
            }
        });
        return words.build().toArray();
    }

    public static void unpack(long[] words, Consumer<StateCodec> fields) {
        fields.accept(new StateCodec() {
            private int next;

            @Override
            public long persist(long value) {
                return words[next++];
            }

            @Override
            public boolean restores() {
                return true;
            }

            @Override
            public LinearMap persist(LinearMap ignored) {
                double[][][] parts = new double[length()][][];
                Arrays.setAll(parts, part -> {
                    double[][] rows = new double[length()][];
                    Arrays.setAll(rows, row -> {
                        double[] values = new double[length()];
                        persist(values);
                        return values;
                    });
                    return rows;
                });
                return LinearMap.ofParts(parts);
            }

            private int length() {
                return Objects.checkIndex(persist(0), words.length);
            }
        });
    }

    /** Returns what the field is to hold from now on. */
    public abstract long persist(long value);

    public int persist(int value) {
        return (int) persist((long) value);
    }

    public boolean persist(boolean value) {
        return persist(value ? 1 : 0) == 1;
    }

    public double persist(double value) {
        return Double.longBitsToDouble(persist(Double.doubleToLongBits(value)));
    }

    public void persist(double[] values) {
        Arrays.setAll(values, i -> persist(values[i]));
    }

    /** True on the way back in. */
    public boolean restores() {
        return false;
    }

    /** The map that comes back may be of another kind than the one given. */
    public LinearMap persist(LinearMap map) {
        double[][][] parts = map.parts();
        persist(parts.length);
        for (double[][] rows : parts) {
            persist(rows.length);
            for (double[] row : rows) {
                persist(row.length);
                Arrays.stream(row).forEach(this::persist);
            }
        }
        return map;
    }

    public void persist(Rng rng) {
        rng.restore(Arrays.stream(rng.state()).map(this::persist).toArray());
    }
}
