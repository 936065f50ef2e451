package io.credence.internal.run;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns plain data into bytes and back: numbers, text, arrays, lists, records and sealed interfaces. Only the declared
 * type decides what is built, so bytes can never name a class.
 */
public final class Layout<T> {
    private record Field(RecordComponent component, boolean optional) {}

    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            List<Field> fields = new ArrayList<>();
            for (RecordComponent component : type.getRecordComponents()) {
                component.getAccessor().setAccessible(true);
                fields.add(new Field(component, component.getAnnotatedType().isAnnotationPresent(Nullable.class)));
            }
            return fields;
        }
    };

    private static final ClassValue<WrittenLayout> OWN = new ClassValue<>() {
        @Override
        protected WrittenLayout computeValue(Class<?> root) {
            return new WrittenLayout(new Layout<>(root).toString(), Map.of());
        }
    };

    private final Class<T> root;

    /** Null unless the layout grows. */
    private final @Nullable Map<String, String> renamed;

    public Layout(Class<T> root) {
        this(root, null);
    }

    private Layout(Class<T> root, @Nullable Map<String, String> renamed) {
        this.root = root;
        this.renamed = renamed;
    }

    /**
     * A layout that also reads what earlier releases wrote, as long as fields and alternatives were only added since.
     * They are matched by name, and a field that the bytes lack is null, 0 or false.
     *
     * @param renamed today's name for each record or field that an earlier release called otherwise
     */
    public static <T> Layout<T> growing(Class<T> root, Map<String, String> renamed) {
        return new Layout<>(root, renamed);
    }

    boolean canRead(String written) {
        return written.equals(toString())
                || (renamed != null
                        && written.startsWith(root.getSimpleName() + "(")
                        && own().hasGrownFrom(parse(written)));
    }

    WrittenLayout parse(String written) {
        return new WrittenLayout(written, Objects.requireNonNullElse(renamed, Map.of()));
    }

    private WrittenLayout own() {
        return OWN.get(root);
    }

    public byte[] encode(T value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            write(value, new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public T decode(byte[] bytes) {
        return read(ByteBuffer.wrap(bytes));
    }

    void write(T value, DataOutputStream out) throws IOException {
        try {
            write(root, value, out);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Throws IllegalArgumentException if the bytes hold no such value. */
    T read(ByteBuffer in) {
        return read(in, own());
    }

    T read(ByteBuffer in, WrittenLayout written) {
        try {
            return root.cast(read(root, root.getSimpleName(), in, written));
        } catch (ReflectiveOperationException | RuntimeException e) {
            throw new IllegalArgumentException("These bytes hold no " + root.getSimpleName() + ".", e);
        }
    }

    /** A line for each record and sealed interface, with its fields or alternatives in the order written. */
    @Override
    public String toString() {
        Map<Class<?>, String> lines = new LinkedHashMap<>();
        describe(root, lines);
        return String.join("\n", lines.values());
    }

    private static void write(Type type, Object value, DataOutputStream out)
            throws IOException, ReflectiveOperationException {
        Class<?> kind = kind(type);
        if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (value instanceof Double number) {
            out.writeDouble(number);
        } else if (value instanceof Number whole) {
            out.writeLong(whole.longValue());
        } else if (value instanceof String text) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes);
        } else if (value instanceof double[] numbers) {
            ByteBuffer bytes = ByteBuffer.allocate(numbers.length * Double.BYTES);
            bytes.asDoubleBuffer().put(numbers);
            out.writeInt(numbers.length);
            out.write(bytes.array());
        } else if (kind == List.class || kind.isArray()) {
            Object array = value instanceof List<?> list ? list.toArray() : value;
            out.writeInt(Array.getLength(array));
            for (int i = 0; i < Array.getLength(array); i++) {
                write(element(type), Array.get(array, i), out);
            }
        } else if (kind.isSealed()) {
            out.writeByte(alternatives(kind).indexOf(value.getClass()));
            write(value.getClass(), value, out);
        } else {
            for (Field field : FIELDS.get(kind)) {
                Object part = field.component.getAccessor().invoke(value);
                if (field.optional) {
                    out.writeBoolean(part != null);
                }
                if (part != null) {
                    write(field.component.getGenericType(), part, out);
                }
            }
        }
    }

    /** Reads what was written as {@code name} into a value of this type. */
    private static Object read(Type type, String name, ByteBuffer in, WrittenLayout written)
            throws ReflectiveOperationException {
        Class<?> kind = kind(type);
        if (kind == boolean.class) {
            return in.get() != 0;
        } else if (kind == double.class) {
            return in.getDouble();
        } else if (kind == long.class) {
            return in.getLong();
        } else if (kind == int.class) {
            return Math.toIntExact(in.getLong());
        } else if (kind == String.class) {
            byte[] bytes = new byte[length(in)];
            in.get(bytes);
            return new String(bytes, StandardCharsets.UTF_8);
        } else if (kind == double[].class) {
            double[] numbers = new double[length(in)];
            in.asDoubleBuffer().get(numbers);
            in.position(in.position() + numbers.length * Double.BYTES);
            return numbers;
        } else if (kind == List.class || kind.isArray()) {
            Object array = Array.newInstance(kind(element(type)), length(in));
            for (int i = 0; i < Array.getLength(array); i++) {
                Array.set(array, i, read(element(type), name.substring(0, name.length() - "[]".length()), in, written));
            }
            return kind.isArray() ? array : List.of((Object[]) array);
        }
        List<String> choice = written.alternatives(name);
        String chosen = choice.isEmpty() ? name : choice.get(in.get());
        Class<?> record = kind.isSealed()
                ? alternatives(kind).stream()
                        .filter(alternative -> alternative.getSimpleName().equals(chosen))
                        .findFirst()
                        .orElseThrow()
                : kind;
        return readRecord(record, in, written);
    }

    private static Object readRecord(Class<?> kind, ByteBuffer in, WrittenLayout written)
            throws ReflectiveOperationException {
        List<Field> fields = FIELDS.get(kind);
        Class<?>[] types = new Class<?>[fields.size()];
        Object[] parts = new Object[fields.size()];
        List<String> names = new ArrayList<>();
        for (int i = 0; i < parts.length; i++) {
            types[i] = fields.get(i).component.getType();
            names.add(fields.get(i).component.getName());
            parts[i] = Array.get(Array.newInstance(types[i], 1), 0);
        }
        for (WrittenLayout.Field field : written.fields(kind.getSimpleName())) {
            int i = names.indexOf(field.name());
            if (!field.optional() || in.get() != 0) {
                parts[i] = read(fields.get(i).component.getGenericType(), field.type(), in, written);
            }
        }
        Constructor<?> constructor = kind.getDeclaredConstructor(types);
        constructor.setAccessible(true);
        return constructor.newInstance(parts);
    }

    private static int length(ByteBuffer in) {
        return Objects.checkIndex(in.getInt(), in.remaining() + 1);
    }

    private static String describe(Type type, Map<Class<?>, String> lines) {
        Class<?> kind = kind(type);
        if (kind == List.class || kind.isArray()) {
            return describe(element(type), lines) + "[]";
        }
        if ((kind.isRecord() || kind.isSealed()) && lines.putIfAbsent(kind, "") == null) {
            String parts = kind.isSealed()
                    ? alternatives(kind).stream()
                            .map(alternative -> describe(alternative, lines))
                            .collect(Collectors.joining(" | ", " = ", ""))
                    : FIELDS.get(kind).stream()
                            .map(field -> describe(field.component.getGenericType(), lines)
                                    + (field.optional ? "? " : " ")
                                    + field.component.getName())
                            .collect(Collectors.joining(", ", "(", ")"));
            lines.put(kind, kind.getSimpleName() + parts);
        }
        return kind.getSimpleName();
    }

    private static List<Class<?>> alternatives(Class<?> sealed) {
        return Arrays.stream(sealed.getPermittedSubclasses())
                .sorted(Comparator.comparing(Class::getSimpleName))
                .toList();
    }

    private static Class<?> kind(Type type) {
        return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
    }

    private static Type element(Type type) {
        return type instanceof ParameterizedType list
                ? list.getActualTypeArguments()[0]
                : kind(type).getComponentType();
    }
}
