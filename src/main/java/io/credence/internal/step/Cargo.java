package io.credence.internal.step;

import io.credence.random.Rng;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/**
 * The state of a chain on its way out, or back in. A sampler lists its fields once, as in {@code count =
 * cargo.carry(count)}, and the same line saves and restores.
 */
public abstract class Cargo {
    public static long[] pack(Consumer<Cargo> fields) {
        LongStream.Builder words = LongStream.builder();
        fields.accept(new Cargo() {
            @Override
            public long carry(long value) {
                words.add(value);
                return value;
            }
        });
        return words.build().toArray();
    }

    public static void unpack(long[] words, Consumer<Cargo> fields) {
        fields.accept(new Cargo() {
            private int next;

            @Override
            public long carry(long value) {
                return words[next++];
            }
        });
    }

    /** Returns what the field is to hold from now on. */
    public abstract long carry(long value);

    public int carry(int value) {
        return (int) carry((long) value);
    }

    public boolean carry(boolean value) {
        return carry(value ? 1 : 0) == 1;
    }

    public double carry(double value) {
        return Double.longBitsToDouble(carry(Double.doubleToLongBits(value)));
    }

    public void carry(double[] values) {
        Arrays.setAll(values, i -> carry(values[i]));
    }

    public void carry(Rng rng) {
        rng.restore(Arrays.stream(rng.state()).map(this::carry).toArray());
    }
}
