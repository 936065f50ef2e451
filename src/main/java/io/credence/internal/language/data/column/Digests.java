package io.credence.internal.language.data.column;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;

/** Digests of 64 bits, which tell tables apart and key random numbers. Saved fits hold them, so they must stay. */
public final class Digests {
    private Digests() {}

    public static long add(long digest, long word) {
        long mixed = (digest ^ word) * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 32)) * 0x9E3779B97F4A7C15L;
        return (mixed ^ (mixed >>> 29)) + 1;
    }

    public static long add(long digest, double number) {
        return add(digest, Double.doubleToLongBits(number + 0.0));
    }

    public static long add(long digest, String text) {
        long sum = add(digest, (long) text.length());
        for (int i = 0; i < text.length(); i++) {
            sum = add(sum, (long) text.charAt(i));
        }
        return sum;
    }

    /** Of the first rows of some columns, whatever their source and spelling. One that is absent has gaps. */
    public static long of(Columns table, List<String> names, int rows) {
        long digest = rows;
        for (String name : names) {
            IntToLongFunction cell =
                    cellsOf(table.find(name).orElseGet(() -> table.gaps(name)).cells());
            for (int row = 0; row < rows; row++) {
                digest = add(digest, cell.applyAsLong(row));
            }
        }
        return digest;
    }

    private static IntToLongFunction cellsOf(Cells cells) {
        if (cells instanceof Numbers numbers) {
            return row -> add(0, numbers.values()[row]);
        }
        Texts texts = cells.texts();
        long[] ofEntry = new long[texts.entries()];
        Arrays.setAll(ofEntry, entry -> {
            String label = texts.label(entry);
            double number = label == null ? Double.NaN : Numerals.parse(label, '.');
            return label != null && Double.isNaN(number) ? add(0, label) : add(0, number);
        });
        return row -> ofEntry[texts.entryOf(row)];
    }
}
