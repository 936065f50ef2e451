package io.credence.io;

import io.credence.internal.numeric.memory.Heap;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/** Stops a parser that would otherwise read an endless line, or all that follows an unclosed quote, into memory. */
final class RecordLimit extends FilterReader {
    /** Parsed fields take some tens of bytes for each character. */
    private final long limit = Math.min(Heap.limit() / 128, 1 << 26);

    private long sinceLastRecord;

    RecordLimit(Reader in) {
        super(in);
    }

    void recordEnded() {
        sinceLastRecord = 0;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        sinceLastRecord += count;
        if (sinceLastRecord > limit) {
            throw new IOException("a row is longer than " + limit + " characters");
        }
        return count;
    }
}
