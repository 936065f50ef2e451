package io.credence.internal.sampler;

import io.credence.random.Rng;
import java.util.Arrays;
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

    public void persist(Rng rng) {
        rng.restore(Arrays.stream(rng.state()).map(this::persist).toArray());
    }
}
