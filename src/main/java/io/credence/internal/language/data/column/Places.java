package io.credence.internal.language.data.column;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where each row of a column came from, for messages. Rows on consecutive lines of a file take no room. */
public final class Places {
    /** From this row on, rows lie on consecutive lines of a file. Rows from memory have no file. */
    private record Run(int row, @Nullable String file, long line) {}

    public static final Places IN_MEMORY = new Places(List.of(new Run(0, null, 0)));

    private final List<Run> runs;

    private Places(List<Run> runs) {
        this.runs = runs;
    }

    /** Collects places in the order of the rows. */
    public static final class Builder {
        private final List<Run> runs = new ArrayList<>(IN_MEMORY.runs);

        public void add(int row, @Nullable String file, long line) {
            Run last = runs.get(runs.size() - 1);
            if (!Objects.equals(file, last.file) || (file != null && line != last.line + row - last.row)) {
                runs.add(new Run(row, file, line));
            }
        }

        public Places build() {
            return runs.size() == 1 ? IN_MEMORY : new Places(List.copyOf(runs));
        }
    }

    /** As in "line 17 of sales.csv", or "row 15", counted from 0. */
    public String of(int row) {
        Run run = runOf(row);
        return run.file == null ? "row " + row : "line " + (run.line + row - run.row) + " of " + run.file;
    }

    private Run runOf(int row) {
        int low = 0;
        int high = runs.size();
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (runs.get(middle).row <= row) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return runs.get(low);
    }

    Places select(int[] rows) {
        Builder selected = new Builder();
        for (int i = 0; i < rows.length && this != IN_MEMORY; i++) {
            Run run = runOf(rows[i]);
            selected.add(i, run.file, run.line + rows[i] - run.row);
        }
        return selected.build();
    }

    /** These places for so many rows, and then the others. */
    Places followedBy(int rows, Places others) {
        Builder both = new Builder();
        runs.forEach(run -> both.add(run.row, run.file, run.line));
        others.runs.forEach(run -> both.add(rows + run.row, run.file, run.line));
        return both.build();
    }
}
