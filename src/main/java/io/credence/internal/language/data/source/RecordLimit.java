package io.credence.internal.language.data.source;

import io.credence.internal.numeric.memory.Heap;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/** Stops a parser that would otherwise read an endless line, or all that follows an unclosed quote, into memory. */
public final class RecordLimit extends FilterReader {
    /** Parsed fields take some tens of bytes for each character. */
    private final long limit = Math.min(Heap.limit() / 128, 1 << 26);

    private long sinceLastRecord;

    public RecordLimit(Reader in) {
        super(in);
    }

    public void recordEnded() {
        sinceLastRecord = 0;
    }

    boolean isExceeded() {
        return sinceLastRecord > limit;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        sinceLastRecord += count;
        if (isExceeded()) {
            throw new IOException("a row is longer than " + limit + " characters");
        }
        return count;
    }
}
