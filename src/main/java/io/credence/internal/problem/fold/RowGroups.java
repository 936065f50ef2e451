package io.credence.internal.problem.fold;

import io.credence.internal.graph.Indices;
import java.util.Arrays;
import java.util.function.IntToLongFunction;

/** A partition of rows that is split one key at a time, and given up as soon as it has too many groups to be of use. */
final class RowGroups {
    private static final int MOST_GROUPS = 1 << 21;

    private final int[] codes;
    private final int limit;
    private int count = 1;

    // An open-addressed table of (old group, key), since a boxed map takes ten times as long on millions of rows.
    private int[] table = new int[0];
    private int[] oldCodes = new int[0];
    private long[] keys = new long[0];

    RowGroups(int rows, int limit) {
        this.codes = new int[rows];
        this.limit = Math.min(limit, MOST_GROUPS);
    }

    /** False if there would be more groups than the limit; the partition is then of no further use. */
    boolean refine(IntToLongFunction keyOf) {
        count = 0;
        resize(16);
        for (int row = 0; row < codes.length; row++) {
            long key = keyOf.applyAsLong(row);
            int place = find(codes[row], key);
            if (table[place] == 0) {
                if (count == limit) {
                    return false;
                }
                oldCodes[count] = codes[row];
                keys[count] = key;
                table[place] = ++count;
            }
            codes[row] = table[place] - 1;
            if (count == keys.length) {
                resize(2 * count);
            }
        }
        return true;
    }

    private int find(int oldCode, long key) {
        long mixed = (key ^ (key >>> 32)) * 0x9E3779B97F4A7C15L + oldCode * 0xC2B2AE3D27D4EB4FL;
        int place = (int) (mixed >>> 40) & (table.length - 1);
        while (table[place] != 0 && (keys[table[place] - 1] != key || oldCodes[table[place] - 1] != oldCode)) {
            place = (place + 1) & (table.length - 1);
        }
        return place;
    }

    private void resize(int capacity) {
        table = new int[2 * capacity];
        oldCodes = Arrays.copyOf(oldCodes, capacity);
        keys = Arrays.copyOf(keys, capacity);
        for (int group = 0; group < count; group++) {
            table[find(oldCodes[group], keys[group])] = group + 1;
        }
    }

    int count() {
        return count;
    }

    /** Each row's group. Groups are numbered as they first appear. */
    Indices codes() {
        return new Indices(codes);
    }

    /** The first row of each group. */
    Indices firstRows() {
        int[] first = new int[count];
        for (int row = codes.length - 1; row >= 0; row--) {
            first[codes[row]] = row;
        }
        return new Indices(first);
    }

    /** The rows of each group. */
    int[][] members() {
        int[] sizes = new int[count];
        for (int code : codes) {
            sizes[code]++;
        }
        int[][] members = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
        for (int row = codes.length - 1; row >= 0; row--) {
            members[codes[row]][--sizes[codes[row]]] = row;
        }
        return members;
    }
}
