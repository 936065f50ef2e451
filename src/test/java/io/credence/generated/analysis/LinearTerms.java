package io.credence.generated.analysis;

import io.credence.generated.analysis.Term.Copies;
import io.credence.generated.soak.Dice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.QRDecomposition;
import org.apache.commons.math3.linear.RealMatrix;
import org.ejml.data.DMatrixRMaj;

/**
 * Coefficients that all rows share, and those that differ by group.
 *
 * @param unit about how much a term moves the predictor
 */
record LinearTerms(Dice dice, Survey survey, double unit) {
    private record Column(String name, ToDoubleFunction<Row> value) {}

    private record Grouping(String name, ToIntFunction<Row> code, Function<Row, String> label) {}

    private static final Column INTERCEPT = new Column("Intercept", row -> 1);
    private static final Column X = new Column("x", Row::x);
    private static final Grouping SHOP = new Grouping("shop", Row::shop, row -> "s" + row.shop());
    private static final Grouping CLERK = new Grouping("clerk", Row::clerk, row -> "" + row.clerk());
    private static final Grouping TILL = new Grouping(
            "shop:till",
            row -> row.shop() * (Survey.TILLS + 1) + row.till(),
            row -> "s" + row.shop() + ":" + row.till());

    /** The intercept is first, and is less the centre. */
    Term shared() {
        String text = dice.pick("1", "x", "x", "x + kind", "x * kind");
        List<Column> columns = new ArrayList<>(text.equals("1") ? List.of(INTERCEPT) : List.of(INTERCEPT, X));
        for (int k = 1; k < Survey.KINDS && text.contains("kind"); k++) {
            int kind = k;
            columns.add(new Column("kindK" + k, row -> row.kind() == kind ? 1 : 0));
        }
        for (int k = 1; k < Survey.KINDS && text.contains("*"); k++) {
            int kind = k;
            columns.add(new Column("x:kindK" + k, row -> row.kind() == kind ? row.x() : 0));
        }
        Map<String, Integer> names = new HashMap<>();
        columns.forEach(column -> names.put("b[" + column.name() + "]", names.size()));
        Map<Extent, DMatrixRMaj> priors = new HashMap<>();
        return new Term(
                text,
                List.of(),
                Copies.ONE,
                row -> values(columns, row),
                (none, extent) -> priors.computeIfAbsent(extent, any -> zellner(columns, extent)),
                names);
    }

    private static double[] values(List<Column> columns, Row row) {
        return columns.stream()
                .mapToDouble(column -> column.value().applyAsDouble(row))
                .toArray();
    }

    /** What each column adds to those before it has an sd of the reach. */
    private DMatrixRMaj zellner(List<Column> columns, Extent extent) {
        int last = columns.size() - 1;
        RealMatrix design = MatrixUtils.createRealMatrix(
                survey.fitted.stream().map(row -> values(columns, row)).toArray(double[][]::new));
        RealMatrix triangle = new QRDecomposition(design).getR().getSubMatrix(0, last, 0, last);
        RealMatrix root = MatrixUtils.createRealMatrix(last + 1, last + 1);
        for (int j = 0; j <= last; j++) {
            boolean balanced = extent.saturates() && columns.get(j).name().startsWith("kind");
            double size = balanced ? 2 * triangle.getEntry(j, j) : Math.sqrt(survey.fitted.size());
            var column = MatrixUtils.createRealVector(Term.only(j, last + 1)).mapMultiply(size * extent.reach());
            MatrixUtils.solveUpperTriangularSystem(triangle, column);
            root.setColumnVector(j, column);
        }
        return new DMatrixRMaj(root.multiply(root.transpose()).getData());
    }

    /** Ordinary, crossed, nested, correlated or independent. */
    List<Term> groups() {
        return switch (dice.below(6)) {
            case 0 -> List.of(varying("(1 | shop)", SHOP, INTERCEPT));
            case 1 -> List.of(varying("(1 | clerk)", CLERK, INTERCEPT));
            case 2 -> List.of(varying("(1 | shop)", SHOP, INTERCEPT), varying("(1 | clerk)", CLERK, INTERCEPT));
            case 3 -> List.of(varying("(1 | shop/till)", SHOP, INTERCEPT), varying("", TILL, INTERCEPT));
            case 4 -> List.of(varying("(1 + x || shop)", SHOP, INTERCEPT), varying("", SHOP, X));
            default -> List.of(correlated());
        };
    }

    private Scale sd(Grouping by, List<Column> block, int j) {
        double typical = Math.sqrt(Arrays.stream(survey.column(block.get(j).value()))
                .map(value -> value * value)
                .average()
                .orElseThrow());
        return Scale.sd(
                "sd_" + by.name() + "[" + block.get(j).name() + "]",
                extent -> Math.sqrt(zellner(block, extent).get(j, j)) * extent.spread() / extent.reach(),
                unit * dice.between(0.05, 1.5) / typical);
    }

    private Term varying(String text, Grouping by, Column column) {
        Copies copies = Copies.by(survey, by.code());
        String name = "r_" + by.name() + (column == INTERCEPT ? "" : "_" + column.name());
        Map<String, Integer> names = new HashMap<>();
        survey.fitted.forEach(row ->
                names.put(name + "[" + by.label().apply(row) + "]", copies.of().applyAsInt(row)));
        return new Term(
                text,
                List.of(sd(by, List.of(column), 0)),
                copies,
                row -> values(List.of(column), row),
                (sd, extent) -> Term.symmetric(1, (i, j) -> sd[0] * sd[0]),
                names);
    }

    /** With two columns, LKJ's prior of shape 2 is a beta of that shape. */
    private Term correlated() {
        List<Column> block = List.of(INTERCEPT, X);
        Copies copies = Copies.by(survey, Row::shop);
        Map<String, Integer> names = new HashMap<>();
        survey.fitted.forEach(row ->
                names.put("r_shop[s" + row.shop() + ",x]", 2 * copies.of().applyAsInt(row) + 1));
        return new Term(
                "(1 + x | shop)",
                List.of(
                        sd(SHOP, block, 0),
                        sd(SHOP, block, 1),
                        Scale.bounded("cor_shop[Intercept,x]", -1, 2, 1.8 * dice.uniform() - 0.9)),
                copies,
                row -> values(block, row),
                (scales, extent) -> Term.symmetric(2, (i, j) -> scales[i] * scales[j] * (i == j ? 1 : scales[2])),
                names);
    }
}
