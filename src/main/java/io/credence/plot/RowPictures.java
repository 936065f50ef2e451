package io.credence.plot;

import static io.credence.internal.language.expr.Nodes.nodeOf;
import static io.credence.plot.Layer.BLACK;
import static io.credence.plot.Layer.ORANGE;

import io.credence.expr.Levels;
import io.credence.internal.graph.Range;
import io.credence.internal.language.data.View;
import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Numbers;
import io.credence.internal.language.data.column.SortKeys;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.result.expectation.Expectation;
import io.credence.internal.result.posterior.Fit;
import io.credence.internal.result.recipe.Application;
import io.credence.internal.result.recipe.Effects;
import io.credence.internal.result.recipe.PredictorColumn;
import io.credence.plot.Layer.Mark;
import io.credence.plot.Layer.Points;
import io.credence.posterior.Posterior;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Pictures of an outcome of a recipe's fit against the columns of its rows. */
final class RowPictures {
    /** Larger tables are shown by so many of their rows. */
    private static final int MOST_ROWS = 2_000;

    /** Where each mean takes an integral, an effect is averaged over only so many. */
    private static final int MOST_INTEGRATED_ROWS = 50;

    private static final int MOST_DRAWS = 500;
    private static final int GRID = 40;
    private static final int MOST_LABELS = 60;

    /** Each class of each label has a line, and a picture has room for so many. */
    private static final int MOST_LINES = 400;

    /** More labels than this are groups rather than a category. */
    private static final int FEW_LABELS = 8;

    /** So few observations are drawn as dots, and more as specks. */
    private static final int FEW_ROWS = 150;

    private final Posterior posterior;
    private final Application rows;
    private final String data;
    private final Expectation expected;
    private final int stride;

    RowPictures(Posterior posterior, String data) {
        this.posterior = posterior;
        this.rows = Fit.of(posterior).rows();
        this.data = data;
        this.expected = rows.expectationOfEach(data);
        this.stride = (rows.draws().size() + MOST_DRAWS - 1) / MOST_DRAWS;
    }

    List<String> predictors() {
        return rows.predictors();
    }

    /** The picture that suits a predictor. */
    Figure of(String name) {
        PredictorColumn predictor = rows.predictor(name, data);
        boolean hasMean = expected.classes().isEmpty();
        if (hasMean && isTime(predictor.fitted())) {
            return ribbon(name);
        }
        return predictor.labels().size() > FEW_LABELS ? groups(name) : effect(name);
    }

    /** Dates, or whole numbers that rise from each row to the next. */
    private static boolean isTime(Column column) {
        double[] keys = SortKeys.of(column).keys();
        return isDates(column)
                || (keys.length > FEW_LABELS
                        && column.cells() instanceof Numbers
                        && IntStream.range(1, keys.length)
                                .allMatch(i -> keys[i] > keys[i - 1] && keys[i] == Math.rint(keys[i])));
    }

    private static boolean isDates(Column column) {
        return column.order().isEmpty() && (column.isDates() || column.readsAsDates());
    }

    Figure ribbon(String name) {
        if (!expected.classes().isEmpty()) {
            throw new IllegalArgumentException(
                    data + " has classes, which make no ribbon. Plots.effect shows the probability of each.");
        }
        Application some = rows.atMost(MOST_ROWS);
        Column column = some.table().get(name);
        if (!isDates(column)) {
            column.numbersWithGaps();
        }
        Posterior shown = some == rows ? posterior : posterior.on(View.plain(some.table()));
        // The predictions of yes or no would fill the picture.
        boolean binary = likelihood(rows).allRows().law().constraint().range().equals(Range.BOOLEAN);
        double[] x = SortKeys.of(column).keys();
        // Neighbours that differ in other predictors would make the ribbon ragged.
        int places = isTime(column) || predictors().equals(List.of(column.name())) ? Ribbon.MOST_PLACES : GRID / 2;
        List<Layer> layers = new ArrayList<>(Ribbon.of(x, binary ? shown.expected(data) : shown.predict(data), places));
        layers.addAll(observations(x, some));
        return Figure.of(
                (binary ? "The probability of " : "Predicted ") + data + " against " + column.name(),
                Panel.of(column.name(), data, layers).dated(isDates(column)));
    }

    Figure effect(String name) {
        Application some = rows.atMost(expected.hasFormula() ? MOST_ROWS : MOST_INTEGRATED_ROWS);
        PredictorColumn predictor = some.predictor(name, data);
        Effects effects = new Effects(some, data, name);
        String title = "The effect of " + predictor.name();
        if (!predictor.labels().isEmpty()) {
            List<String> labels =
                    predictor.labels().stream().limit(mostLabels()).toList();
            return sideBySide(
                    title + (labels.size() < predictor.labels().size() ? ": the first " + labels.size() : ""),
                    labels,
                    labels.stream().map(label -> effects.at(label, stride)).toList(),
                    List.of());
        }
        SortKeys keys = SortKeys.of(predictor.fitted());
        double[] x = grid(keys);
        List<double[][]> averages = Arrays.stream(x)
                .mapToObj(key -> effects.at(keys.textOf(key), stride))
                .toList();
        List<Layer> layers = new ArrayList<>();
        if (expected.classes().isEmpty()) {
            layers.addAll(
                    observations(SortKeys.of(some.table().get(predictor.name())).keys(), some));
            layers.addAll(Spreads.ofDraws(averages.stream().map(one -> one[0])).ribbon(x));
        }
        IntStream.range(0, expected.classes().size())
                .forEach(k -> layers.addAll(Spreads.ofDraws(averages.stream().map(one -> one[k]))
                        .ribbon(x, k, expected.classes().get(k))));
        return Figure.of(title, Panel.of(predictor.name(), axisLabel(), layers).dated(isDates(predictor.fitted())));
    }

    /** Values that occur, since a recipe may take no others: evenly spaced, and some more where they lie thick. */
    private static double[] grid(SortKeys keys) {
        double[] sorted = keys.sorted();
        double range = sorted[sorted.length - 1] - sorted[0];
        DoubleStream even = IntStream.range(0, GRID)
                .map(k -> Arrays.binarySearch(sorted, sorted[0] + range * k / GRID))
                .mapToDouble(found -> sorted[found < 0 ? -found - 1 : found]);
        return DoubleStream.concat(even, Arrays.stream(keys.quantiles(GRID / 4)))
                .sorted()
                .distinct()
                .toArray();
    }

    Figure groups(String name) {
        Column column = rows.table().get(name);
        Levels groups = View.plain(rows.table()).levels(name);
        int[] codes = groups.codes();
        int[] sizes = new int[groups.size()];
        Arrays.stream(codes).forEach(code -> sizes[code]++);
        List<Integer> shown = IntStream.range(0, sizes.length)
                .filter(code -> sizes[code] > 0)
                .boxed()
                .sorted(Comparator.comparingInt(code -> -sizes[code]))
                .limit(mostLabels())
                .sorted()
                .toList();
        int[] places = Arrays.stream(codes)
                .map(code -> Collections.binarySearch(shown, code))
                .toArray();
        long count = Arrays.stream(sizes).filter(size -> size > 0).count();
        return sideBySide(
                data + " by " + column.name()
                        + (shown.size() < count ? ": the " + shown.size() + " largest of " + count : ""),
                shown.stream().map(groups.labels()::get).toList(),
                expectedMeans(places, shown.size()),
                observedMeans(places, shown.size()));
    }

    /** By group, class and draw. A row whose place is negative is in no group. */
    private List<double[][]> expectedMeans(int[] places, int groups) {
        int width = expected.width();
        int[] sizes = new int[groups];
        Arrays.stream(places).filter(place -> place >= 0).forEach(place -> sizes[place]++);
        double[][][] means = new double[groups][width][(rows.draws().size() + stride - 1) / stride];
        IntFunction<double[]> reader = expected.reader();
        for (int at = 0; at < means[0][0].length; at++) {
            double[] values = reader.apply(at * stride);
            for (int i = 0; i < values.length; i++) {
                int place = places[i / width];
                if (place >= 0) {
                    means[place][i % width][at] += values[i] / sizes[place];
                }
            }
        }
        return List.of(means);
    }

    /** By group and then class. */
    private List<Layer> observedMeans(int[] places, int groups) {
        int width = expected.width();
        double[] observed = observed(rows);
        double[] means = new double[groups * width];
        int[] seen = new int[groups];
        for (int row = 0; row < observed.length; row++) {
            if (places[row] >= 0 && !Double.isNaN(observed[row])) {
                seen[places[row]]++;
                means[places[row] * width + (width == 1 ? 0 : (int) observed[row])] += width == 1 ? observed[row] : 1;
            }
        }
        Arrays.setAll(means, i -> means[i] / seen[i / width]);
        Points points = Curves.indexed(means).where(i -> seen[i / width] > 0).swapped();
        return points.x().length == 0 ? List.of() : List.of(points.as(Mark.DOTS, ORANGE, "observed"));
    }

    private Figure sideBySide(String title, List<String> labels, List<double[][]> means, List<Layer> more) {
        List<Layer> layers = new ArrayList<>(
                Spreads.ofDraws(means.stream().flatMap(Arrays::stream)).rows());
        layers.addAll(more);
        List<String> names = expected.classes().isEmpty()
                ? labels
                : labels.stream()
                        .flatMap(label -> expected.classes().stream().map(one -> label + ": " + classLabel(one)))
                        .toList();
        return Figure.ofRows(title, Panel.of(axisLabel(), "", layers).withRows(names));
    }

    /** A bare number would not say whether it is the group or the class. */
    private String classLabel(String label) {
        return Character.isDigit(label.charAt(0)) ? data + " " + label : label;
    }

    private int mostLabels() {
        return Math.max(1, Math.min(MOST_LABELS, MOST_LINES / expected.width()));
    }

    private String axisLabel() {
        return (expected.classes().isEmpty() ? "expected " : "probability of ") + data;
    }

    private List<Layer> observations(double[] x, Application some) {
        double[] y = observed(some);
        Points points = new Points(x, y).where(row -> !Double.isNaN(x[row] + y[row]));
        int count = points.x().length;
        return count == 0
                ? List.of()
                : List.of(points.as(count <= FEW_ROWS ? Mark.DOTS : Mark.SPECKS, BLACK, "observed"));
    }

    private Likelihood likelihood(Application some) {
        return (Likelihood) Declarations.of(some.model()).data(data);
    }

    /** NaN in a gap. Where some rows are only bounds it is NaN in all, since the rest alone would mislead. */
    private double[] observed(Application some) {
        Likelihood likelihood = likelihood(some);
        double[] values = likelihood.censored()
                ? new double[0]
                : nodeOf(likelihood.value()).values();
        double[] byRow = new double[some.table().size()];
        Arrays.fill(byRow, Double.NaN);
        IntStream.range(0, values.length)
                .forEach(i -> byRow[likelihood.sourceRow().applyAsInt(i)] = values[i]);
        return byRow;
    }
}
