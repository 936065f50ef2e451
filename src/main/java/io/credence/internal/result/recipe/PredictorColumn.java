package io.credence.internal.result.recipe;

import static io.credence.internal.language.data.column.Quotes.listed;
import static io.credence.internal.language.data.column.Quotes.quoted;

import io.credence.internal.language.data.Lesson;
import io.credence.internal.language.data.Topic;
import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Columns;
import io.credence.internal.language.data.column.Labels;
import io.credence.internal.language.data.column.Spelling;
import io.credence.internal.language.data.column.Texts;
import java.util.Arrays;
import java.util.List;

/**
 * A column that a recipe reads, as it was in the fitted table.
 *
 * @param labels empty unless it is a category, a grouping, or holds only 0 and 1
 */
public record PredictorColumn(Column fitted, List<String> labels) {
    /** @param names the columns that may be meant */
    static PredictorColumn of(FittedRecipe fit, Columns rows, String name, List<String> names) {
        Column column = Columns.meantAmong(names, name)
                .map(fit::examples)
                .orElseThrow(() -> new IllegalArgumentException(
                        "The recipe reads no predictor " + quoted(name) + ". It reads " + listed(names) + "."));
        Lesson learnt = fit.lessons().byKey().get(Topic.LABELS.of(column.name()));
        if (learnt != null) {
            return new PredictorColumn(column, learnt.texts());
        }
        boolean measured = (column.isNumeric() && !column.isYesNo())
                ? !(isBinary(column) && isBinary(rows.get(column.name())))
                : column.isDates() || column.readsAsDates();
        return new PredictorColumn(
                column, measured ? List.of() : Labels.of(column).labels());
    }

    private static boolean isBinary(Column column) {
        return Arrays.stream(column.numbersWithGaps()).allMatch(x -> x == 0 || x == 1 || Double.isNaN(x));
    }

    public String name() {
        return fitted.name();
    }

    /** The same value in every row. */
    Column setTo(String value, int rows) {
        return new Column(name(), Texts.of(rows, row -> value, Spelling.IN_MEMORY));
    }
}
