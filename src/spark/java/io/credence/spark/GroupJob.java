package io.credence.spark;

import io.credence.data.Table;
import io.credence.internal.run.ShippedRows;
import io.credence.posterior.GroupFits;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.CoGroupFunction;
import org.apache.spark.api.java.function.FlatMapGroupsFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.KeyValueGroupedDataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Brings each group's rows to one task, and hands them to {@link GroupFits} as a table. The driver makes the same call
 * on no rows, which checks it and shows the columns of its answers.
 */
final class GroupJob implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int TASKS_PER_CORE = 4;

    private final Spark.GroupFitsFactory factory;
    private transient @Nullable GroupFits fits;

    GroupJob(Spark.GroupFitsFactory factory) {
        Site.requireSerialisable(factory);
        this.factory = factory;
    }

    Dataset<Row> summaries(Dataset<Row> rows) {
        StructType given = checked(rows);
        Table none = fits().summaries(table(given, List.of()));
        StructType key = keyOf(given);
        FlatMapGroupsFunction<Row, Row, Row> fit =
                (labels, own) -> beside(row -> labels, key.size(), fits().summaries(table(given, listOf(own))));
        return grouped(rows, key).flatMapGroups(fit, Encoders.row(withAnswers(key, none)));
    }

    Dataset<Row> predictions(Dataset<Row> rows, Dataset<Row> newRows, String outcome) {
        StructType given = checked(rows);
        StructType wanted = checked(newRows);
        Table none = fits().predictions(table(given, List.of()), table(wanted, List.of()), outcome);
        StructType key = keyOf(given);
        if (!typesOf(key).equals(typesOf(keyOf(wanted)))) {
            throw new IllegalArgumentException("The key is " + key.simpleString() + " in the rows, but "
                    + keyOf(wanted).simpleString() + " in the new rows. Cast one to the other's type.");
        }
        CoGroupFunction<Row, Row, Row, Row> predict = (labels, known, fresh) -> {
            List<Row> asked = listOf(fresh);
            Table answers = fits().predictions(table(given, listOf(known)), table(wanted, asked), outcome);
            return beside(asked::get, wanted.size(), answers);
        };
        return grouped(rows, key)
                .cogroup(grouped(newRows, keyOf(wanted)), predict, Encoders.row(withAnswers(wanted, none)));
    }

    /** Built once in each task, which has one core. */
    private GroupFits fits() {
        if (fits == null) {
            fits = factory.build().threads(1);
        }
        return fits;
    }

    private static StructType checked(Dataset<Row> rows) {
        for (StructField field : rows.schema().fields()) {
            if (Stream.of(ArrayType.class, MapType.class, StructType.class, BinaryType.class, UserDefinedType.class)
                    .anyMatch(type -> type.isInstance(field.dataType()))) {
                throw new IllegalArgumentException("The column " + field.name() + " is "
                        + field.dataType().simpleString() + ", which no table can hold. Drop it, or flatten it.");
            }
        }
        return rows.schema();
    }

    /** Names match as they do in a table. */
    private StructType keyOf(StructType schema) {
        Table none = table(schema, List.of());
        return new StructType(fits().keys().stream()
                .map(name -> schema.apply(ShippedRows.nameIn(none, name)))
                .map(field -> DataTypes.createStructField(field.name(), field.dataType(), true))
                .toArray(StructField[]::new));
    }

    private static List<DataType> typesOf(StructType schema) {
        return Stream.of(schema.fields()).map(StructField::dataType).toList();
    }

    /** Spark sizes tasks by their bytes, and would merge hours of fitting into one unless it is given their number. */
    private static KeyValueGroupedDataset<Row, Row> grouped(Dataset<Row> rows, StructType key) {
        Column[] columns = Stream.of(key.fieldNames())
                .map(name -> new Column("`" + name.replace("`", "``") + "`"))
                .toArray(Column[]::new);
        int tasks = Math.max(
                Integer.parseInt(rows.sparkSession().conf().get("spark.sql.shuffle.partitions")),
                TASKS_PER_CORE * rows.sparkSession().sparkContext().defaultParallelism());
        return rows.repartition(tasks, columns).groupBy(columns).as(Encoders.row(key), Encoders.row(rows.schema()));
    }

    private static StructType withAnswers(StructType subjects, Table answers) {
        StructType all = subjects;
        for (String name :
                answers.names().subList(subjects.size(), answers.names().size())) {
            all = all.add(name, ShippedRows.holdsNumbers(answers, name) ? DataTypes.DoubleType : DataTypes.StringType);
        }
        return all;
    }

    /** The answers' first columns are Spark's own cells, so that they keep their types. */
    private static Iterator<Row> beside(IntFunction<Row> subjects, int width, Table answers) {
        List<List<@Nullable Object>> columns = answers.names().stream()
                .skip(width)
                .map(name -> ShippedRows.cells(answers, name))
                .toList();
        return IntStream.range(0, answers.size())
                .mapToObj(row -> RowFactory.create(Stream.concat(
                                cellsOf(subjects.apply(row)).stream(),
                                columns.stream().map(cells -> cells.get(row)))
                        .toArray()))
                .iterator();
    }

    private static Table table(StructType schema, List<Row> rows) {
        return ShippedRows.table(
                List.of(schema.fieldNames()),
                rows.stream().map(GroupJob::cellsOf).toList());
    }

    private static List<@Nullable Object> cellsOf(Row row) {
        return CollectionConverters.asJava(row.toSeq());
    }

    private static List<Row> listOf(Iterator<Row> rows) {
        List<Row> all = new ArrayList<>();
        rows.forEachRemaining(all::add);
        return all;
    }
}
