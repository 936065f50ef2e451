package io.credence.internal.result.recipe;

import io.credence.internal.language.data.Lessons;
import io.credence.internal.language.data.column.Columns;
import io.credence.internal.language.data.column.Digests;
import java.util.Map;
import java.util.Set;

/**
 * How a recipe treats its table, which decides what other rows it can take.
 *
 * @param rows the size of the fitted table
 * @param digest of the cells that the recipe read in it
 * @param tie how its rows were found to depend on each other; empty if they do not
 * @param perRow the axes of parameters that run along the rows
 * @param closed for each grouping that can take no new label, why not
 * @param unsettled the priors over groups that change with the table, so that they are no population for a new one
 */
public record Survey(
        int rows, long digest, String tie, Set<Axis> perRow, Map<String, String> closed, Set<String> unsettled) {
    /** The rows, 0, or the columns, 1, of a parameter. */
    public record Axis(String name, int index) {}

    boolean isPerRow(String name) {
        return perRow.contains(new Axis(name, 0)) || perRow.contains(new Axis(name, 1));
    }

    /** Whether a table starts with the fitted rows. */
    boolean isContinuedBy(Columns table, Lessons lessons) {
        return table.size() >= rows && Digests.of(table, lessons.read(), rows) == digest;
    }
}
