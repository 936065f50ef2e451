package io.credence.internal.language.data.source;

import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Columns;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.stream.Stream;

/** A column for each component of some records. */
public final class RecordRows {
    private RecordRows() {}

    public static Columns read(List<? extends Record> records) {
        Record[] rows = records.toArray(new Record[0]);
        for (int row = 0; row < rows.length; row++) {
            if (rows[row] == null || rows[row].getClass() != rows[0].getClass()) {
                throw new IllegalArgumentException(
                        "Row " + row + " is " + (rows[row] == null ? "null" : "of another type than the first")
                                + ". Give records of one type.");
            }
        }
        return rows.length == 0
                ? Columns.NONE
                : new Columns(
                        rows.length,
                        Stream.of(rows[0].getClass().getRecordComponents())
                                .map(component -> column(component, rows))
                                .toList());
    }

    private static Column column(RecordComponent component, Record[] rows) {
        Method accessor = component.getAccessor();
        if (!accessor.trySetAccessible()) {
            throw new IllegalArgumentException(rows[0].getClass().getName() + " is hidden by its module. Make it"
                    + " public in an exported package, or open its package to io.credence.");
        }
        JavaValues values = new JavaValues(component.getName());
        for (Record row : rows) {
            try {
                values.add(accessor.invoke(row));
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException("The accessor " + component.getName() + "() failed.", e);
            }
        }
        return values.column();
    }
}
