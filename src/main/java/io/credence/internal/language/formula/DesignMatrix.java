package io.credence.internal.language.formula;

import io.credence.data.Table;
import io.credence.internal.numeric.memory.Heap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToDoubleFunction;

/** Makes the columns that R's {@code model.matrix} would, with the first label of each category as its baseline. */
public final class DesignMatrix {
    public static final String INTERCEPT = "Intercept";

    /**
     * @param unmasked the product of its numbers, before any category picks rows
     * @param isCell whether it is of an interaction with a category, which a sound table may leave redundant
     */
    public record Column(String name, Place place, double[] values, double[] unmasked, boolean isCell) {}

    private final TermList terms;
    private final Table data;
    private final double[] ones;
    private final Map<Syntax, Covariate> covariates = new HashMap<>();
    private final List<Column> columns = new ArrayList<>();

    /** Until it is, the next category stands in for the intercept, with a column for its baseline too. */
    private boolean levelIsSet;

    private DesignMatrix(TermList terms, Table data) {
        this.terms = terms;
        this.data = data;
        this.ones = new double[data.size()];
        this.levelIsSet = terms.intercept();
        Arrays.fill(ones, 1);
    }

    public static List<Column> of(TermList terms, Table data) {
        DesignMatrix design = new DesignMatrix(terms, data);
        if (terms.intercept()) {
            design.columns.add(new Column(INTERCEPT, terms.place(), design.ones, design.ones, false));
        }
        for (int index = 0; index < terms.products().size(); index++) {
            design.addTerm(index);
        }
        Set<String> names = new HashSet<>();
        for (Column column : design.columns) {
            if (!names.add(column.name)) {
                throw column.place.refusal("Two coefficients would be named " + column.name + ". Rename a column.");
            }
        }
        return List.copyOf(design.columns);
    }

    private void addTerm(int index) {
        List<Syntax> term = terms.products().get(index);
        Place place = term.get(term.size() - 1).place();
        List<Column> product = List.of(new Column("", place, ones, ones, false));
        for (Syntax factor : term) {
            Covariate covariate = covariates.computeIfAbsent(factor, syntax -> Covariate.of(syntax, data));
            requireRoom(product.size(), covariate);
            product = covariate.isCategory()
                    ? split(product, covariate, hasBaseline(factor, index) ? 1 : 0, term.size() > 1)
                    : product.stream()
                            .map(column -> multiplied(column, covariate))
                            .toList();
        }
        columns.addAll(product);
    }

    /** R's rule: a category drops its baseline if an earlier term holds the rest of this one. */
    private boolean hasBaseline(Syntax category, int index) {
        List<Syntax> rest = new ArrayList<>(terms.products().get(index));
        rest.remove(category);
        boolean covered = rest.isEmpty()
                || terms.products().subList(0, index).stream().anyMatch(earlier -> earlier.containsAll(rest));
        boolean hasBaseline = covered && levelIsSet;
        levelIsSet |= covered;
        return hasBaseline;
    }

    private Column multiplied(Column column, Covariate numbers) {
        double[] values = times(column.values, row -> numbers.values()[row]);
        double[] unmasked =
                column.unmasked == column.values ? values : times(column.unmasked, row -> numbers.values()[row]);
        return new Column(joined(column, numbers, ""), column.place, values, unmasked, column.isCell);
    }

    private void requireRoom(int factors, Covariate covariate) {
        long width =
                columns.size() + (long) factors * Math.max(1, covariate.labels().size());
        String name = covariate.syntax().text();
        String remedy = covariate.isCategory()
                ? name + " has " + covariate.labels().size() + " labels. If they are groups, write (1 | " + name + ")"
                : "Use fewer rows or terms";
        covariate.syntax().place().blame(() -> Heap.requireMatrix("The design", data.size(), width, remedy));
    }

    private List<Column> split(List<Column> product, Covariate category, int firstLabel, boolean isCell) {
        List<Column> split = new ArrayList<>();
        for (int label = firstLabel; label < category.labels().size(); label++) {
            int code = label;
            for (Column column : product) {
                split.add(new Column(
                        joined(column, category, category.labels().get(code)),
                        column.place,
                        times(column.values, row -> category.values()[row] == code ? 1 : 0),
                        column.unmasked,
                        isCell));
            }
        }
        return split;
    }

    private static String joined(Column column, Covariate covariate, String label) {
        return (column.name.isEmpty() ? "" : column.name + ":")
                + covariate.syntax().text()
                + label;
    }

    private static double[] times(double[] values, IntToDoubleFunction factor) {
        double[] product = new double[values.length];
        Arrays.setAll(product, row -> values[row] * factor.applyAsDouble(row));
        return product;
    }
}
