package io.credence.internal.result.recipe;

import static io.credence.internal.language.data.column.Quotes.quoted;

import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Numbers;
import io.credence.internal.language.data.column.SortKeys;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.Forward;
import io.credence.internal.result.draws.TraceWriter;
import io.credence.internal.result.expectation.Expectation;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** How the expected outcome, averaged over some rows, changes when one predictor does and all else stays. */
public final class Effects {
    /** A slope is taken over this share of a value, or of its column's range if that is less. */
    private static final double STEP = 1e-5;

    /** Values near 0 step by this share of the range, so that the difference keeps its digits. */
    private static final double LEAST_STEP = 1e-9;

    private final Application rows;
    private final String data;
    private final PredictorColumn predictor;
    private final Expectation expected;

    public Effects(Application rows, String data, String predictor) {
        this.rows = rows;
        this.data = data;
        this.predictor = rows.predictor(predictor, data);
        this.expected = rows.expectationOfEach(data);
    }

    /** The average slope of a number, or each label's contrast with the first. */
    public Map<String, Trace> average() {
        List<String> labels = predictor.labels();
        if (labels.isEmpty()) {
            return slope();
        }
        double[][] baseline = at(labels.get(0), 1);
        Map<String, Trace> contrasts = new LinkedHashMap<>();
        labels.stream()
                .skip(1)
                .forEach(label ->
                        contrasts.putAll(differences(nameOfContrast(labels.get(0), label), baseline, at(label, 1))));
        return contrasts;
    }

    public Map<String, Trace> contrast(String from, String to) {
        return change(nameOfContrast(from, to), setTo(from), setTo(to), this::share);
    }

    private String nameOfContrast(String from, String to) {
        return predictor.name() + ": " + to + " - " + from;
    }

    private Column setTo(String value) {
        return predictor.setTo(value, expected.rows());
    }

    private double share(int row) {
        return 1.0 / expected.rows();
    }

    /** The average with the predictor set to one value: by class and draw, at every so many draws. */
    public double[][] at(String value, int stride) {
        return rows.with(setTo(value), data).expectationOfEach(data).total(this::share, stride);
    }

    /** The step is upwards only, since many a predictor may be 0 and no less. */
    private Map<String, Trace> slope() {
        if (!predictor.fitted().isNumeric()) {
            throw new IllegalArgumentException("The column " + quoted(predictor.name()) + " holds dates, which"
                    + " have no slope. Compare two of them with contrast.");
        }
        double[] ends = SortKeys.of(predictor.fitted()).quantiles(2);
        double range = ends[1] > ends[0] ? ends[1] - ends[0] : 1;
        double[] values = rows.table().get(predictor.name()).numbersWithGaps();
        try {
            return slope(
                    values, x -> Math.nextUp(x + Math.max(STEP * Math.min(range, Math.abs(x)), LEAST_STEP * range)));
        } catch (IllegalArgumentException refusal) {
            if (Arrays.stream(values).anyMatch(x -> Math.abs(x % 1) > 0)) {
                throw refusal;
            }
            // Trials and the times of a series are whole numbers, and have nothing in between.
            return slope(values, x -> x + 1);
        }
    }

    private Map<String, Trace> slope(double[] values, DoubleUnaryOperator step) {
        double[] moved = Arrays.stream(values).map(step).toArray();
        long filled = Arrays.stream(values).filter(x -> !Double.isNaN(x)).count();
        IntToDoubleFunction weight = row -> Double.isNaN(values[row]) ? 0 : 1 / ((moved[row] - values[row]) * filled);
        String name = predictor.name();
        return change(name, new Column(name, new Numbers(values)), new Column(name, new Numbers(moved)), weight);
    }

    private Map<String, Trace> change(String name, Column before, Column after, IntToDoubleFunction weight) {
        List<double[][]> totals = rows.withEach(before, after, data).stream()
                .map(side -> side.expectationOfEach(data).total(weight, 1))
                .toList();
        return differences(name, totals.get(0), totals.get(1));
    }

    private Map<String, Trace> differences(String name, double[][] before, double[][] after) {
        Draws draws = rows.draws();
        TraceWriter writer = new TraceWriter(before.length, draws);
        IntStream.range(0, draws.size())
                .forEach(draw -> writer.add(IntStream.range(0, before.length)
                        .mapToDouble(k -> after[k][draw] - before[k][draw])
                        .toArray()));
        List<Trace> traces = Forward.requireNumbers("The effect of " + name, writer.traces());
        Map<String, Trace> named = new LinkedHashMap<>();
        for (int k = 0; k < traces.size(); k++) {
            named.put(
                    expected.classes().isEmpty()
                            ? name
                            : name + " [" + expected.classes().get(k) + "]",
                    traces.get(k));
        }
        return named;
    }
}
