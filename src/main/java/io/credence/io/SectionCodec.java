package io.credence.io;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Texts, numbers and lists of them in a section. Lists grow as bytes arrive, so a damaged count allocates nothing. */
final class SectionCodec {
    private SectionCodec() {}

    static void writeCounted(byte[] bytes, DataOutputStream out) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    static byte[] readCounted(DataInputStream in) throws IOException {
        return in.readNBytes(in.readInt());
    }

    @FunctionalInterface
    interface Writer<T> {
        void write(T value) throws IOException;
    }

    @FunctionalInterface
    interface Reader<T> {
        T read() throws IOException;
    }

    /** Writes fields. */
    record Out(DataOutputStream data) {
        void text(String text) throws IOException {
            writeCounted(text.getBytes(StandardCharsets.UTF_8), data);
        }

        <T> void list(Collection<T> items, Writer<T> item) throws IOException {
            data.writeInt(items.size());
            for (T one : items) {
                item.write(one);
            }
        }

        void texts(Collection<String> texts) throws IOException {
            list(texts, this::text);
        }

        void numbers(double[] numbers) throws IOException {
            list(Arrays.stream(numbers).boxed().toList(), data::writeDouble);
        }

        <T> void named(Map<String, T> values, Writer<T> value) throws IOException {
            list(values.entrySet(), entry -> {
                text(entry.getKey());
                value.write(entry.getValue());
            });
        }
    }

    /** Reads them again. */
    record In(DataInputStream data) {
        String text() throws IOException {
            return new String(readCounted(data), StandardCharsets.UTF_8);
        }

        <T> List<T> list(Reader<T> item) throws IOException {
            List<T> items = new ArrayList<>();
            for (int left = data.readInt(); left > 0; left--) {
                items.add(item.read());
            }
            return items;
        }

        List<String> texts() throws IOException {
            return list(this::text);
        }

        double[] numbers() throws IOException {
            return list(data::readDouble).stream()
                    .mapToDouble(Double::doubleValue)
                    .toArray();
        }

        <T> Map<String, T> named(Reader<T> value) throws IOException {
            Map<String, T> values = new LinkedHashMap<>();
            list(() -> Map.entry(text(), value.read())).forEach(entry -> values.put(entry.getKey(), entry.getValue()));
            return values;
        }
    }
}
