package io.credence.internal.graph;

import io.credence.internal.numeric.memory.Heap;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** An immutable list of offsets, equal by content. */
public final class Indices {
    private final int[] array;
    private final int hash;
    private final boolean consecutive;

    /** Takes the array over, without a copy. */
    public Indices(int[] array) {
        this.array = array;
        this.hash = Arrays.hashCode(array);
        int matching = 0;
        while (matching < array.length && array[matching] == array[0] + matching) {
            matching++;
        }
        this.consecutive = array.length > 0 && matching == array.length;
    }

    public static Indices of(int count, IntUnaryOperator offset) {
        Heap.requireArray("An expression", count);
        int[] array = new int[count];
        for (int i = 0; i < count; i++) {
            array[i] = offset.applyAsInt(i);
        }
        return new Indices(array);
    }

    public static Indices run(int from, int count) {
        return of(count, i -> from + i);
    }

    /** A user's indices into something of this size, refused with the cause if one is out of range. */
    public static Indices checked(int count, IntToDoubleFunction index, int size, Object indexed) {
        return of(count, i -> {
            double value = index.applyAsDouble(i);
            if (!(value >= 0 && value < size && value == Math.rint(value))) {
                throw new IllegalArgumentException((count == 1 ? "The index" : "index[" + i + "]") + " is "
                        + Notation.of(value) + ", but " + indexed + " takes whole indices from 0 to " + (size - 1)
                        + (value == size ? ". Indices start at 0: if yours start at 1, subtract 1." : "."));
            }
            return (int) value;
        });
    }

    /** Those of each node, end to end. */
    static Indices joined(List<Node> nodes, Function<Node, Indices> own) {
        return new Indices(nodes.stream()
                .map(own)
                .flatMapToInt(one -> Arrays.stream(one.array()))
                .toArray());
    }

    /** Never write to it. */
    public int[] array() {
        return array;
    }

    public int count() {
        return array.length;
    }

    public int get(int i) {
        return array[i];
    }

    /**
     * Where each run of equal offsets starts, and then the count; null if the runs are too short to be worth knowing.
     */
    int @Nullable [] longRuns() {
        int runs = 0;
        for (int i = 0; i < array.length; i++) {
            runs += i == 0 || array[i] != array[i - 1] ? 1 : 0;
        }
        if (array.length < 4L * runs || runs == 0) {
            return null;
        }
        int[] starts = new int[runs + 1];
        for (int i = 1, run = 1; i <= array.length; i++) {
            if (i == array.length || array[i] != array[i - 1]) {
                starts[run++] = i;
            }
        }
        return starts;
    }

    boolean isConsecutive() {
        return consecutive;
    }

    /** The offsets found by looking each of {@code picks} up in this list. */
    public Indices at(Indices picks) {
        return of(picks.count(), i -> array[picks.array[i]]);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Indices that && hash == that.hash && Arrays.equals(array, that.array);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
