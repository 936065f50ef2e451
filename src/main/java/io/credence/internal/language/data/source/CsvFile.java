package io.credence.internal.language.data.source;

import io.credence.internal.language.data.column.Columns;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Opens a file of separated values, plain or gzipped, and has its rows read. */
public final class CsvFile {
    /** The layout is judged by this many characters, which hold a header of some ten thousand names. */
    private static final int START = 1 << 17;

    private CsvFile() {}

    /** @param locale that of whoever wrote the file, or null if it is not known */
    public static Columns read(Path file, @Nullable Locale locale, Charset charset) throws IOException {
        String name = String.valueOf(file.getFileName());
        try (InputStream bytes = new BufferedInputStream(Files.newInputStream(file));
                BufferedReader text = new BufferedReader(decoded(unzipped(bytes), charset), START)) {
            char[] start = new char[START];
            text.mark(START + 1);
            int length = IOUtils.read(text, start);
            text.reset();
            String seen = new String(start, 0, length);
            if (seen.indexOf('\0') >= 0) {
                throw notText(name, charset, null);
            }
            return new CsvRows(name, CsvLayout.of(seen, length < START)).read(text, locale);
        } catch (CharacterCodingException e) {
            throw notText(name, charset, e);
        }
    }

    private static InputStream unzipped(InputStream bytes) throws IOException {
        bytes.mark(2);
        boolean gzipped = (bytes.read() | bytes.read() << Byte.SIZE) == GZIPInputStream.GZIP_MAGIC;
        bytes.reset();
        return gzipped ? new GZIPInputStream(bytes, START) : bytes;
    }

    private static Reader decoded(InputStream bytes, Charset unlessMarked) throws IOException {
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        Charset charset = marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : unlessMarked;
        return new InputStreamReader(marked, charset.newDecoder());
    }

    private static IllegalArgumentException notText(String name, Charset charset, @Nullable Exception cause) {
        return new IllegalArgumentException(
                name + " is not text in " + charset + ". Save it as \"CSV UTF-8\", or name its encoding, as in"
                        + " Table.read(file, Locale.US, Charset.forName(\"windows-1252\")).",
                cause);
    }
}
