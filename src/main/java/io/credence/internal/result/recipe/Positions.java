package io.credence.internal.result.recipe;

/** What becomes of values that are declared for each row, and so have positions but no labels. */
interface Positions {
    /** Whether an axis of a parameter runs along the rows, given its length in the fit and now. */
    boolean runAlong(String name, int axis, int fitted, int wanted);

    /** The fitted row whose values a row takes, or {@link Alignment#NEW}. */
    int sourceOf(int row);

    /** Rows of another table, whose values are all new. */
    record Fresh(Survey survey) implements Positions {
        @Override
        public boolean runAlong(String name, int axis, int fitted, int wanted) {
            return survey.perRow().contains(new Survey.Axis(name, axis));
        }

        @Override
        public int sourceOf(int row) {
            return Alignment.NEW;
        }
    }

    /** The fitted rows, which keep their values, and then perhaps more. */
    record Continued() implements Positions {
        @Override
        public boolean runAlong(String name, int axis, int fitted, int wanted) {
            return wanted != fitted;
        }

        @Override
        public int sourceOf(int row) {
            return row;
        }
    }

    /** Made-up rows, for which whatever has another length than in the fit is new. */
    record MadeUp() implements Positions {
        @Override
        public boolean runAlong(String name, int axis, int fitted, int wanted) {
            return wanted != fitted;
        }

        @Override
        public int sourceOf(int row) {
            return Alignment.NEW;
        }
    }

    /** Some of so many fitted rows, but not as many. */
    record Picked(int[] rows, int fittedRows) implements Positions {
        @Override
        public boolean runAlong(String name, int axis, int fitted, int wanted) {
            return fitted == fittedRows && wanted == rows.length;
        }

        @Override
        public int sourceOf(int row) {
            return rows[row];
        }
    }
}
