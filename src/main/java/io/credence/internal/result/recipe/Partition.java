package io.credence.internal.result.recipe;

import io.credence.internal.language.data.column.Columns;
import io.credence.internal.language.data.column.SortKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * Cuts a table into parts in which a statistic comes out otherwise than in the whole: some single rows, and two halves
 * of the rest. The single rows show a maximum or a minimum, which a half may well share with the whole.
 */
final class Partition {
    private static final int FEWEST_SINGLES = 3;

    /** Each costs a run of the recipe, and a table may have thousands of rare indicators. */
    private static final int MOST_SINGLES = 32;

    private Partition() {}

    /** Each of the shuffled rows once. A table of one row has no parts, so it is taken twice. */
    static List<int[]> of(Columns table, List<String> read, int[] shuffled) {
        if (shuffled.length == 1) {
            return List.of(new int[2]);
        }
        List<double[]> columns = read.stream()
                .flatMap(name -> table.find(name).stream())
                .map(column -> SortKeys.of(column).keys())
                .toList();
        Set<Integer> singles = singles(columns, withoutGaps(columns, shuffled));
        int[] rest =
                Arrays.stream(shuffled).filter(row -> !singles.contains(row)).toArray();
        List<int[]> parts = new ArrayList<>();
        singles.forEach(row -> parts.add(new int[] {row}));
        parts.add(Arrays.copyOf(rest, rest.length / 2));
        parts.add(Arrays.copyOfRange(rest, rest.length / 2, rest.length));
        parts.removeIf(rows -> rows.length == 0);
        return parts;
    }

    /** A row with no outcome has no density to show anything by. All the rows, if too few others are left. */
    private static int[] withoutGaps(List<double[]> columns, int[] rows) {
        int[] whole = Arrays.stream(rows)
                .filter(row -> columns.stream().noneMatch(keys -> Double.isNaN(keys[row])))
                .toArray();
        return whole.length < FEWEST_SINGLES ? rows : whole;
    }

    /** They have two values of each column that varies, so that not all are at its least, nor all at its greatest. */
    private static Set<Integer> singles(List<double[]> columns, int[] rows) {
        Set<Integer> singles = new LinkedHashSet<>();
        Arrays.stream(rows).limit(FEWEST_SINGLES).forEach(singles::add);
        for (double[] keys : columns) {
            IntPredicate differs = row -> Double.compare(keys[row], keys[rows[0]]) != 0;
            if (singles.size() < MOST_SINGLES && singles.stream().noneMatch(differs::test)) {
                Arrays.stream(rows).filter(differs).findFirst().ifPresent(singles::add);
            }
        }
        return singles;
    }
}
