package io.credence.internal.numeric.memory;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Supplier;

/** Compares what some work would need with the most that the heap can grow to. */
public final class Heap {
    /** A statement in a loop, with its name, its distribution and the constants of both, at most. */
    public static final int BYTES_PER_STATEMENT = 900;

    /** No heap is too small for an array of this length, so the hot paths that make short ones skip the check. */
    private static final int SHORT = 1 << 18;

    /** Few arrays are of use without some others like them. */
    private static final int COPIES = 2;

    /** The rest is for the caller's own data, and for the collector to work in. */
    private static final double USABLE = 0.75;

    /** An array's header and the reference to it. */
    private static final int BYTES_PER_ARRAY = 24;

    /** What a trace, its name and its summary take besides the draws. */
    private static final int BYTES_PER_QUANTITY = 250;

    private static final double MEGABYTE = 1 << 20;

    private Heap() {}

    public static long limit() {
        return Runtime.getRuntime().maxMemory();
    }

    public static boolean holds(double bytes) {
        return bytes <= USABLE * limit();
    }

    /** Refuses work of this many bytes. {@code remedy} is a sentence that ", or raise -Xmx." can end. */
    public static void require(String what, double bytes, String remedy) {
        if (!holds(bytes)) {
            throw refusal(what, bytes, remedy);
        }
    }

    /** Refuses a matrix of numbers that cannot be computed with. */
    public static void requireMatrix(String what, long rows, long columns, String remedy) {
        double bytes = (double) rows * columns * Double.BYTES * COPIES;
        if (!holds(bytes)) {
            throw refusal(
                    String.format(Locale.ROOT, "%s, with %,d columns of %,d rows,", what, columns, rows),
                    bytes,
                    remedy);
        }
    }

    /** Refuses work whose parts each passed their estimates, but fill the heap together. It must hold on to nothing. */
    public static <T> T unlessFilled(String what, String remedy, Supplier<T> work) {
        try {
            return work.get();
        } catch (OutOfMemoryError e) {
            throw new IllegalArgumentException(
                    String.format(
                            Locale.ROOT,
                            "%s filled the heap of %,.0f MB. %s, or raise -Xmx.",
                            what,
                            limit() / MEGABYTE,
                            remedy),
                    e);
        }
    }

    /** Refuses an array of numbers that cannot be computed with. */
    public static void requireArray(String what, int length) {
        double bytes = (double) length * Double.BYTES * COPIES;
        if (length > SHORT && !holds(bytes)) {
            throw refusal(String.format(Locale.ROOT, "%s, with %,d elements,", what, length), bytes, "Check its size");
        }
    }

    /** Refuses a file whose numbers cannot be held in this many arrays. */
    public static void requireFile(Path file, double numbers, double arrays) throws IOException {
        double bytes = numbers * Double.BYTES + arrays * BYTES_PER_ARRAY;
        if (!holds(bytes)) {
            throw new IOException(shortage(file.toString(), bytes, "Save fewer quantities or draws"));
        }
    }

    private static double bytesOfDraws(double quantities, double chains, double length) {
        return quantities * (BYTES_PER_QUANTITY + chains * (BYTES_PER_ARRAY + Double.BYTES * length));
    }

    /** Refuses draws that cannot be stored. {@code remedy} is a sentence that ", or raise -Xmx." can end. */
    public static void requireDraws(long quantities, int chains, long length, String remedy) {
        double bytes = bytesOfDraws((double) quantities, chains, (double) length);
        if (!holds(bytes)) {
            String perChain = chains > 1 ? " x " + chains + " chains" : "";
            throw refusal(
                    String.format(Locale.ROOT, "%,d quantities%s x %,d draws", quantities, perChain, length),
                    bytes,
                    remedy);
        }
    }

    public static IllegalArgumentException refusal(String what, double bytes, String remedy) {
        return new IllegalArgumentException(shortage(what, bytes, remedy));
    }

    private static String shortage(String what, double bytes, String remedy) {
        return String.format(
                Locale.ROOT,
                "%s would need %,.0f MB, too much for a heap of %,.0f MB. %s, or raise -Xmx.",
                what,
                bytes / MEGABYTE,
                limit() / MEGABYTE,
                remedy);
    }
}
