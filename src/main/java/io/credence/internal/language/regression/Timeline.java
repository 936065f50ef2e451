package io.credence.internal.language.regression;

import static io.credence.internal.language.data.column.Quotes.quoted;

import io.credence.data.Table;
import io.credence.expr.Levels;
import io.credence.internal.language.data.View;
import io.credence.internal.language.expr.Groups;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;

/**
 * The evenly spaced times that a column of dates or whole numbers lies on. Step 0 is the first fitted time.
 *
 * @param first that time, in days, months or as a number
 * @param day of the month, for steps of months and years; 31 stands for the last
 * @param length the steps up to the last fitted time, and that one
 */
record Timeline(Step step, long first, int day, int length) {
    /** Each step of a series is a parameter, whether it has a row or not. */
    static final int LONGEST = 1_000_000;

    private static final int LAST_DAY = 31;

    /** Saved fits hold a step's place in this list. */
    enum Step {
        ONE(1),
        DAY(1),
        WEEK(7),
        MONTH(1),
        YEAR(12);

        private final int units;

        Step(int units) {
            this.units = units;
        }

        private boolean countsMonths() {
            return this == MONTH || this == YEAR;
        }
    }

    /** That of the fitted table. */
    static Timeline of(Table data, String column) {
        double[] packed = data.learnt("the steps of " + column, fitted -> {
            Timeline found = longestStep(fitted, column);
            return new double[] {
                List.of(Step.values()).indexOf(found.step), (double) found.first, found.day, found.length
            };
        });
        return new Timeline(Step.values()[(int) packed[0]], (long) packed[1], (int) packed[2], (int) packed[3]);
    }

    private static Timeline longestStep(Table data, String column) {
        if (!View.of(data).isDated(column)) {
            return spanning(Step.ONE, 0, wholeNumbers(data, column), column);
        }
        LocalDate[] dates = data.dates(column);
        int day = Arrays.stream(dates).allMatch(date -> date.getDayOfMonth() == date.lengthOfMonth())
                ? LAST_DAY
                : Arrays.stream(dates).mapToInt(LocalDate::getDayOfMonth).max().orElse(1);
        boolean monthly = Arrays.stream(dates).allMatch(date -> isOnDay(date, day));
        long[] times = Arrays.stream(dates)
                .mapToLong(monthly ? Timeline::month : LocalDate::toEpochDay)
                .toArray();
        Step longer = monthly ? Step.YEAR : Step.WEEK;
        boolean fits = Arrays.stream(times).allMatch(time -> (time - times[0]) % longer.units == 0);
        return spanning(fits ? longer : monthly ? Step.MONTH : Step.DAY, day, times, column);
    }

    private static Timeline spanning(Step step, int day, long[] times, String column) {
        LongSummaryStatistics range = Arrays.stream(times).summaryStatistics();
        if (range.getMin() >= range.getMax()) {
            throw new IllegalArgumentException(quoted(column) + " needs at least two different times to be a series.");
        }
        return new Timeline(
                step, range.getMin(), day, limited((range.getMax() - range.getMin()) / step.units + 1, column));
    }

    private static int limited(long steps, String column) {
        if (steps > LONGEST) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT,
                    "%s spans %,d steps, but a series may have %,d. Count time in longer steps.",
                    quoted(column),
                    steps,
                    LONGEST));
        }
        return (int) steps;
    }

    private static long[] wholeNumbers(Table data, String column) {
        double[] values = data.numbers(column);
        Arrays.stream(values)
                .filter(value -> value % 1 != 0 || Math.abs(value) > 1e15)
                .findFirst()
                .ifPresent(value -> {
                    throw new IllegalArgumentException(quoted(column) + " has " + value
                            + ", but times are dates or whole numbers."
                            + " Count them in steps, or use s(x) for a smooth curve.");
                });
        return Arrays.stream(values).mapToLong(value -> (long) value).toArray();
    }

    private static boolean isOnDay(LocalDate date, int day) {
        return date.getDayOfMonth() == Math.min(day, date.lengthOfMonth());
    }

    private static long month(LocalDate date) {
        return date.getLong(ChronoField.PROLEPTIC_MONTH);
    }

    /** Each row's step, which is negative before the fitted times. */
    long[] steps(Table data, String column) {
        return step == Step.ONE
                ? Arrays.stream(wholeNumbers(data, column))
                        .map(time -> time - first)
                        .toArray()
                : Arrays.stream(data.dates(column))
                        .mapToLong(date -> stepOf(date, column))
                        .toArray();
    }

    private long stepOf(LocalDate date, String column) {
        long units = (step.countsMonths() ? month(date) : date.toEpochDay()) - first;
        if (units % step.units != 0 || (step.countsMonths() && !isOnDay(date, day))) {
            throw new IllegalArgumentException(quoted(column) + " has " + date + ", but the fitted dates are "
                    + label(0) + " and others a whole number of " + this + "s from it.");
        }
        return units / step.units;
    }

    /** Every step from the earliest to the latest of the fitted times and these rows', in order. */
    Levels levels(Table data, String column) {
        long[] steps = steps(data, column);
        long from = Math.min(0, Arrays.stream(steps).min().orElse(0));
        long to = Math.max(length - 1, Arrays.stream(steps).max().orElse(0));
        List<String> labels = IntStream.range(0, limited(to - from + 1, column))
                .mapToObj(i -> label(from + i))
                .toList();
        return Groups.of(
                labels, Arrays.stream(steps).mapToInt(at -> (int) (at - from)).toArray());
    }

    String label(long at) {
        long time = first + at * step.units;
        if (!step.countsMonths()) {
            return step == Step.ONE
                    ? Long.toString(time)
                    : LocalDate.ofEpochDay(time).toString();
        }
        YearMonth month = YearMonth.of(0, 1).plusMonths(time);
        return month.atDay(Math.min(day, month.lengthOfMonth())).toString();
    }

    @Override
    public String toString() {
        return step == Step.ONE ? "step" : step.name().toLowerCase(Locale.ROOT);
    }
}
