package io.credence.io;

import java.io.IOException;
import java.nio.file.Path;

/** Refuses draws that cannot fit in the heap, before they fill it. */
final class Memory {
    private static final int BYTES_PER_ARRAY = 32;
    private static final double MEGABYTE = 1 << 20;

    private Memory() {}

    static long limit() {
        return Runtime.getRuntime().maxMemory();
    }

    static void require(Path file, double numbers, double arrays) throws IOException {
        double bytes = numbers * Double.BYTES + arrays * BYTES_PER_ARRAY;
        if (bytes > 0.75 * limit()) {
            throw new IOException(
                    file + " needs at least " + Math.round(bytes / MEGABYTE) + " MB, too much for a heap of "
                            + Math.round(limit() / MEGABYTE) + " MB. Raise -Xmx, or save fewer quantities or draws.");
        }
    }
}
