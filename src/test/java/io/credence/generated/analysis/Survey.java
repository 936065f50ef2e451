package io.credence.generated.analysis;

import io.credence.data.Table;
import io.credence.generated.soak.Dice;
import java.time.LocalDate;
import java.time.Period;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows of an analysis, as untidy as real ones: columns in any units, groups from most of the rows down to one, and
 * times in no order with gaps and repeats.
 */
final class Survey {
    static final int KINDS = 3;
    static final int TILLS = 3;

    /** So many rows have the first times and each kind in turn, so that any earlier table has all the columns. */
    private static final int EARLIEST = 9;

    /** The sites that only new rows have. The last is beyond the others. */
    private static final int NEW_SITES = 2;

    final int shops;
    final int clerks;
    final int areas;
    final List<Row> fitted = new ArrayList<>();

    /** Two at later times in one new shop, then one with only known labels, one from before, and one far out. */
    final List<Row> wanted = new ArrayList<>();

    final double[][] sites;

    private final Dice dice;
    private final int steps;
    private final double unit;
    private final double origin;
    private final double skew;
    private final Period step;

    Survey(Dice dice, int rows) {
        this.dice = dice;
        this.shops = (int) dice.between(2, 20);
        this.clerks = (int) dice.between(3, 25);
        this.areas = 6 + dice.below(20);
        this.steps = (int) dice.between(8, 45);
        this.unit = dice.between(1e-4, 1e5);
        this.origin = dice.pick(0, 0, 3, 700);
        this.skew = dice.pick(1, 2, 4);
        this.step = dice.pick(Period.ZERO, Period.ofDays(1), Period.ofWeeks(1), Period.ofMonths(1));
        double side = dice.between(0.01, 1e4);
        this.sites = Stream.generate(() -> Dice.rows(2, axis -> side * (5 + dice.uniform())))
                .limit((int) dice.between(10, 60))
                .toArray(double[][]::new);
        sites[sites.length - 1][0] = 6.1 * side;
        for (int i = 0; i < rows; i++) {
            fitted.add(dice.below(i + 1), i < EARLIEST ? row(i % KINDS, i % 2) : row(dice.below(KINDS), anyStep()));
        }
        addWanted();
    }

    /** A third of the way along, a tenth of the steps have no rows. */
    private int anyStep() {
        int drawn = dice.below(steps);
        return drawn >= steps / 3 && drawn <= steps / 3 + steps / 10 ? steps - 1 : drawn;
    }

    private int unbalanced(int count) {
        return (int) (count * Math.pow(dice.uniform(), skew));
    }

    private Row row(int kind, int at) {
        return new Row(
                unit * (origin + dice.normal()),
                Math.pow(dice.uniform(), skew) / unit,
                kind,
                unbalanced(shops),
                unbalanced(TILLS),
                unbalanced(clerks),
                at,
                dice.below(sites.length - NEW_SITES),
                unbalanced(areas - 1),
                (int) dice.between(1, 40));
    }

    private void addWanted() {
        Row any = dice.pick(fitted);
        int site = sites.length - NEW_SITES;
        int later = steps + dice.below(4);
        wanted.add(new Row(any.x(), any.z(), 0, shops, 0, any.clerk(), later, site, areas - 1, 5));
        wanted.add(new Row(any.x(), any.z(), 0, shops, 1, any.clerk(), later + 1, site, any.area(), 5));
        wanted.add(dice.pick(fitted));
        wanted.add(new Row(unit * origin, 0.5 / unit, 1, any.shop(), TILLS, clerks, -2, any.site(), 0, 1));
        wanted.add(new Row(unit * (origin + 3), 1.2 / unit, 2, 0, 0, 0, steps / 3, site + 1, 1, 20));
    }

    Stream<Row> all() {
        return Stream.concat(fitted.stream(), wanted.stream());
    }

    double[] column(ToDoubleFunction<Row> value) {
        return fitted.stream().mapToDouble(value).toArray();
    }

    int lastStep() {
        return fitted.stream().mapToInt(Row::step).max().orElseThrow();
    }

    Table table(List<Row> rows) {
        Table table = Table.empty()
                .with("x", rows.stream().mapToDouble(Row::x).toArray())
                .with("z", rows.stream().mapToDouble(Row::z).toArray())
                .with("kind", texts(rows, "K", Row::kind))
                .with("shop", texts(rows, "s", Row::shop))
                .with("till", rows.stream().mapToInt(Row::till).toArray())
                .with("clerk", rows.stream().mapToInt(Row::clerk).toArray())
                .with(
                        "east",
                        rows.stream().mapToDouble(row -> sites[row.site()][0]).toArray())
                .with(
                        "north",
                        rows.stream().mapToDouble(row -> sites[row.site()][1]).toArray())
                .with("area", rows.stream().mapToInt(Row::area).toArray())
                .with("size", rows.stream().mapToInt(Row::size).toArray());
        IntStream at = rows.stream().mapToInt(Row::step);
        return step.isZero()
                ? table.with("t", at.map(k -> 1990 + k).toArray())
                : table.with(
                        "t",
                        at.mapToObj(k -> LocalDate.of(2023, 12, 31).plus(step.multipliedBy(k)))
                                .toArray(LocalDate[]::new));
    }

    private static String[] texts(List<Row> rows, String prefix, ToIntFunction<Row> code) {
        return rows.stream().map(row -> prefix + code.applyAsInt(row)).toArray(String[]::new);
    }
}
