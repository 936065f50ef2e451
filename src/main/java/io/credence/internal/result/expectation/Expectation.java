package io.credence.internal.result.expectation;

import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Distribution;
import io.credence.distribution.Family;
import io.credence.expr.Functions;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.language.distribution.Checked;
import io.credence.internal.language.distribution.KnownMeanVector;
import io.credence.internal.language.family.Categorical;
import io.credence.internal.language.family.CategoricalLogit;
import io.credence.internal.language.family.OrderedLogistic;
import io.credence.internal.language.model.Declaration.AllRows;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.numeric.memory.Heap;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.Evaluation;
import io.credence.internal.result.draws.Forward;
import io.credence.internal.result.draws.TraceWriter;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** What some data are expected to be, draw by draw: each row's mean or, for classes, the probability of each. */
public final class Expectation {
    private final Likelihood data;
    private final AllRows rows;
    private final Draws draws;
    private final List<String> classes;
    private final Optional<Node> formula;

    private Expectation(Likelihood data, Draws draws) {
        this.data = data;
        this.rows = data.allRows();
        this.draws = draws;
        this.classes = classesOf(rows);
        this.formula = classes.isEmpty() ? mean() : Optional.of(probabilities());
    }

    private Optional<Node> mean() {
        Family family = rows.law().family();
        return family instanceof KnownMeanVector vectors
                ? Optional.of(nodeOf(vectors.mean(rows.shape())))
                : Checked.of((Distribution) family).findMean().map(mean -> nodeOf(mean)
                        .broadcast(rows.shape()));
    }

    public static Expectation of(Model model, String name, Draws draws) {
        if (Declarations.of(model).data(name) instanceof Likelihood data
                && (data.allRows().law().family() instanceof Distribution
                        || data.allRows().law().family() instanceof KnownMeanVector)) {
            return new Expectation(data, draws);
        }
        throw new IllegalArgumentException(
                name + " has no distribution for each number, since it comes from a simulator"
                        + " or a family of vectors with no formula for its mean."
                        + " Average its predictions, or get the expression of its mean.");
    }

    private static List<String> classesOf(AllRows rows) {
        Family family = rows.law().family();
        if (!(family instanceof OrderedLogistic
                || family instanceof Categorical
                || family instanceof CategoricalLogit)) {
            return rows.classes().size() > 2 ? rows.classes() : List.of();
        }
        return IntStream.rangeClosed(0, (int) rows.law().constraint().range().upper())
                .mapToObj(k -> k < rows.classes().size() ? rows.classes().get(k) : Integer.toString(k))
                .toList();
    }

    private Node probabilities() {
        List<Node> byClass = IntStream.range(0, classes.size())
                .mapToObj(k -> rows.law().logDensity(Constant.of(k)).broadcast(rows.shape()))
                .toList();
        Node logs = Gather.transpose(Concat.of(byClass).reshape(Shape.matrix(classes.size(), rows())));
        return nodeOf(Functions.min(exprOf(logs.exp()), 1));
    }

    /** False where each value takes an integral. */
    public boolean hasFormula() {
        return formula.isPresent();
    }

    public int rows() {
        return rows.shape().size();
    }

    /** Empty if each row has one mean. */
    public List<String> classes() {
        return classes;
    }

    /** The values that each row has. */
    public int width() {
        return Math.max(1, classes.size());
    }

    /** As in {@code units[3]} or {@code rating[3,good]}. */
    public String nameOf(int element) {
        String row = rows.shape().subscript(element / width());
        String label = classes.isEmpty() ? "" : classes.get(element % width()) + "]";
        return data.name() + (label.isEmpty() ? row : row.isEmpty() ? "[" + label : row.replace(']', ',') + label);
    }

    /** Row by row. */
    public List<Trace> traces() {
        if (formula.isPresent()) {
            return Forward.requireNumbers(data, draws.simulate(formula.get(), Rng.of(0)));
        }
        Heap.requireDraws(rows(), draws.chains(), draws.length(), "Ask for fewer rows at a time");
        TraceWriter writer = new TraceWriter(rows(), draws);
        IntFunction<double[]> reader = reader();
        IntStream.range(0, draws.size()).forEach(draw -> writer.add(reader.apply(draw)));
        return writer.traces();
    }

    /** Gives the values at a draw, row by row. It belongs to one thread, and reuses its array. */
    public IntFunction<double[]> reader() {
        if (formula.isEmpty()) {
            return new IntegratedMean(rows.law(), rows.shape(), draws)::at;
        }
        Evaluation.Cursor cursor = draws.evaluation(List.of(formula.get())).cursor(Rng.of(0));
        return draw -> cursor.at(draw).output(0);
    }

    /** The weighted sum over the rows, by class and draw, at every so many draws. */
    public double[][] total(IntToDoubleFunction weight, int stride) {
        IntFunction<double[]> reader = reader();
        double[] weights = IntStream.range(0, rows()).mapToDouble(weight).toArray();
        double[][] totals = new double[width()][(draws.size() + stride - 1) / stride];
        for (int at = 0; at < totals[0].length; at++) {
            double[] values = reader.apply(at * stride);
            for (int k = 0; k < totals.length; k++) {
                double sum = 0;
                for (int row = 0; row < weights.length; row++) {
                    sum += weights[row] * values[row * totals.length + k];
                }
                totals[k][at] = sum;
            }
        }
        return totals;
    }
}
