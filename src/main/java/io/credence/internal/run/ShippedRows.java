package io.credence.internal.run;

import io.credence.data.Table;
import io.credence.internal.language.data.View;
import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Columns;
import io.credence.internal.language.data.column.Numbers;
import io.credence.internal.language.data.source.JavaValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Between tables and the rows of plain objects that a cluster moves. A gap is null. */
public final class ShippedRows {
    private ShippedRows() {}

    public static Table table(List<String> names, List<List<@Nullable Object>> rows) {
        List<Column> columns = new ArrayList<>();
        for (int j = 0; j < names.size(); j++) {
            JavaValues values = new JavaValues(names.get(j));
            for (List<@Nullable Object> row : rows) {
                values.add(row.get(j));
            }
            columns.add(values.column());
        }
        return View.plain(new Columns(rows.size(), columns));
    }

    /** The exact name of the column that this one means. */
    public static String nameIn(Table table, String name) {
        return View.columnsOf(table).get(name).name();
    }

    /** Whether a column's cells are doubles. Otherwise they are strings. */
    public static boolean holdsNumbers(Table table, String name) {
        return View.columnsOf(table).get(name).cells() instanceof Numbers;
    }

    public static List<@Nullable Object> cells(Table table, String name) {
        return View.columnsOf(table).get(name).cells() instanceof Numbers numbers
                ? Arrays.stream(numbers.values())
                        .<@Nullable Object>mapToObj(x -> Double.isNaN(x) ? null : x)
                        .toList()
                : new ArrayList<>(Arrays.asList(table.texts(name)));
    }
}
