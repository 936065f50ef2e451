package io.credence.internal.language.data.source;

import io.credence.internal.language.data.column.Columns;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows that a query has left to give. */
public final class JdbcRows {
    /** As text, dates pass through no time zone. */
    private static final Set<Integer> AS_TEXT =
            Set.of(Types.DATE, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE, Types.CLOB, Types.NCLOB);

    private JdbcRows() {}

    public static Columns read(ResultSet rows) throws SQLException {
        ResultSetMetaData description = rows.getMetaData();
        int[] types = new int[description.getColumnCount()];
        List<JavaValues> columns = new ArrayList<>();
        for (int j = 0; j < types.length; j++) {
            types[j] = description.getColumnType(j + 1);
            columns.add(new JavaValues(description.getColumnLabel(j + 1)));
        }
        int size = 0;
        while (rows.next()) {
            for (int j = 0; j < types.length; j++) {
                columns.get(j).add(valueOf(rows, j + 1, types[j]));
            }
            size++;
        }
        return new Columns(size, columns.stream().map(JavaValues::column).toList());
    }

    private static @Nullable Object valueOf(ResultSet rows, int column, int type) throws SQLException {
        Object value = AS_TEXT.contains(type) ? rows.getString(column) : rows.getObject(column);
        if (value instanceof String padded && (type == Types.CHAR || type == Types.NCHAR)) {
            return padded.stripTrailing();
        }
        return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value;
    }
}
