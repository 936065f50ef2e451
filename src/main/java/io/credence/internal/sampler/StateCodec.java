package io.credence.internal.sampler;

import io.credence.internal.numeric.linear.LinearMap;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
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
            int length(int ignored) {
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

    int length(int length) {
        return persist(length);
    }

    /** The rows that come back may be other in number and length than those given. */
    public double[][] persist(double[][] rows) {
        double[][] kept = new double[length(rows.length)][];
        for (int i = 0; i < kept.length; i++) {
            int length = length(restores() ? 0 : rows[i].length);
            kept[i] = restores() ? new double[length] : rows[i];
            persist(kept[i]);
        }
        return kept;
    }

    /** The map that comes back may be of another kind than the one given. */
    public LinearMap persist(LinearMap map) {
        double[][][] parts = map.parts();
        double[][][] kept = new double[length(parts.length)][][];
        Arrays.setAll(kept, part -> persist(restores() ? new double[0][] : parts[part]));
        return restores() ? LinearMap.ofParts(kept) : map;
    }

    /** For a value that may be absent. On the way in, its {@code fields} are listed for the blank. */
    public <T> Optional<T> persist(Optional<T> value, Supplier<T> blank, UnaryOperator<T> fields) {
        return persist(value.isPresent())
                ? Optional.of(fields.apply(restores() ? blank.get() : value.orElseThrow()))
                : Optional.empty();
    }

    public void persist(Rng rng) {
        rng.restore(Arrays.stream(rng.state()).map(this::persist).toArray());
    }
}
