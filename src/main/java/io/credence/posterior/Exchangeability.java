package io.credence.posterior;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.language.data.column.Cells;
import io.credence.internal.language.data.column.Columns;
import io.credence.internal.language.data.column.Numbers;
import io.credence.internal.language.data.column.Texts;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.language.model.Origin;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.posterior.Fit;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds out whether a recipe reads anything into the order of its rows, by moving them under one of its draws. */
final class Exchangeability {
    /** Far more than summing in another order changes a log density by. */
    private static final double ROUNDING = 1e-8;

    private Exchangeability() {}

    /** False too where it cannot be told: the model has no density, or the fit lacks some of its parameters. */
    static boolean isBroken(Posterior fit) {
        Declarations declared = Declarations.of(fit.model());
        Draws draws = Fit.of(fit).draws();
        if (declared.origin().isEmpty() || !draws.determine(declared.variables())) {
            return false;
        }
        Origin origin = declared.origin().orElseThrow();
        int[] rows = rotation(origin.table());
        Routine drawn = draws.evaluation(declared.variables()).cursor(Rng.of(0)).at(0);
        double before = logDensity(fit.model(), drawn, new int[0]);
        Model moved;
        try {
            moved = Origin.recall(origin.recipe(), origin.table().select(rows), origin.lessons());
        } catch (IllegalArgumentException refusedOrder) {
            return true;
        }
        // Parameters that are declared for each row move with the rows.
        return !shapesOf(moved).equals(shapesOf(fit.model()))
                || Stream.of(new int[0], rows)
                        .allMatch(with ->
                                Math.abs(logDensity(moved, drawn, with) - before) > ROUNDING * (1 + Math.abs(before)));
    }

    private static List<Shape> shapesOf(Model model) {
        return Declarations.of(model).variables().stream().map(Node::shape).toList();
    }

    /** Each row takes the place of the one before. Rows with gaps stay, and so do the parameters that fill them. */
    private static int[] rotation(Columns table) {
        List<IntPredicate> partlyFilled = table.all().stream()
                .map(column -> gapsIn(column.cells()))
                .filter(gaps -> !IntStream.range(0, table.size()).allMatch(gaps))
                .toList();
        int[] rows = IntStream.range(0, table.size()).toArray();
        int[] whole = Arrays.stream(rows)
                .filter(row -> partlyFilled.stream().noneMatch(gaps -> gaps.test(row)))
                .toArray();
        for (int i = 0; i < whole.length; i++) {
            rows[whole[i]] = whole[(i + 1) % whole.length];
        }
        return rows;
    }

    private static IntPredicate gapsIn(Cells cells) {
        if (cells instanceof Numbers numbers) {
            return row -> Double.isNaN(numbers.values()[row]);
        }
        Texts texts = cells.texts();
        return row -> texts.isGap(texts.entryOf(row));
    }

    private static double logDensity(Model model, Routine drawn, int[] rows) {
        Declarations declared = Declarations.of(model);
        Point point = declared.point(Rng.of(0));
        List<Node> variables = declared.variables();
        for (int k = 0; k < variables.size(); k++) {
            double[] values = drawn.output(k);
            Shape shape = variables.get(k).shape();
            int width = shape.rank() == 2 ? shape.columns() : 1;
            boolean byRow = values.length == rows.length * width;
            Arrays.setAll(point.parameters()[k], i -> values[byRow ? rows[i / width] * width + i % width : i]);
        }
        Routine terms = point.evaluate(List.of(Sum.all(declared.all().stream()
                .filter(Joint::hasDensity)
                .map(statement -> Joint.logDensity(model, statement).sum())
                .toList())));
        terms.run();
        return terms.output(0)[0];
    }
}
