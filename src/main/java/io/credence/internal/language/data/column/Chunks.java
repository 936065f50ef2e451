package io.credence.internal.language.data.column;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** A growing array of primitives that is copied only once, and never has much room to spare. */
final class Chunks<A> {
    private static final int SHORTEST = 16;
    private static final int LONGEST = 1 << 15;

    private final IntFunction<A> maker;
    private final List<A> chunks = new ArrayList<>();
    private A last;
    private int room;
    private int used;
    private int size;

    Chunks(IntFunction<A> maker) {
        this.maker = maker;
        this.last = maker.apply(0);
    }

    /** The chunk that takes the next element, at {@link #advance}. */
    A open() {
        if (used == room) {
            room = Math.max(SHORTEST, Math.min(LONGEST, size));
            last = maker.apply(room);
            chunks.add(last);
            used = 0;
        }
        return last;
    }

    int advance() {
        size++;
        return used++;
    }

    A toArray() {
        A all = maker.apply(size);
        int at = 0;
        for (A chunk : chunks) {
            int count = Math.min(Array.getLength(chunk), size - at);
            System.arraycopy(chunk, 0, all, at, count);
            at += count;
        }
        return all;
    }
}
