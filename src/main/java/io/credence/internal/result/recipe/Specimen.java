package io.credence.internal.result.recipe;

import io.credence.expr.Expr;
import io.credence.internal.language.data.Topic;
import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Columns;
import io.credence.internal.language.data.column.SortKeys;
import io.credence.internal.language.data.column.Spelling;
import io.credence.internal.language.data.column.Texts;
import io.credence.internal.result.draws.Draws;
import io.credence.model.Model;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A few made-up rows, and the density that a fitted recipe gives them. A recipe that gives them another has other
 * terms. Each column is sorted by itself, so the rows are nobody's, and a column that never exceeds another still does
 * not.
 *
 * @param cells by column: its least cell, its quartiles and its greatest
 * @param totals for each statement, its log density at each of a few draws
 */
public record Specimen(Map<String, List<String>> cells, Map<String, double[]> totals) {
    public static final int ROWS = 5;

    /** Throws whatever the recipe throws on such rows. */
    static Specimen of(FittedRecipe fit) {
        try {
            return of(fit, fit.lessons().read());
        } catch (IllegalArgumentException e) {
            // Where outcomes have gaps, their quartiles may not go with those of the other columns.
            return of(fit, fit.lessons().columns(Topic.PREDICTORS));
        }
    }

    private static Specimen of(FittedRecipe fit, List<String> names) {
        Map<String, List<String>> cells = new LinkedHashMap<>();
        for (String name : names) {
            SortKeys keys = SortKeys.of(fit.examples(name));
            cells.put(
                    name,
                    Arrays.stream(keys.quantiles(ROWS)).mapToObj(keys::textOf).toList());
        }
        Specimen specimen = new Specimen(cells, new LinkedHashMap<>());
        Trial trial = trial(fit.modelOf(specimen.table(), fit.lessons().forMadeUpRows()), fit.draws());
        trial.statements()
                .keySet()
                .forEach(name -> specimen.totals.put(name, trial.total(name).sums()));
        return specimen;
    }

    Columns table() {
        return new Columns(
                ROWS,
                cells.entrySet().stream()
                        .map(one -> new Column(one.getKey(), Texts.of(ROWS, one.getValue()::get, Spelling.IN_MEMORY)))
                        .toList());
    }

    /** How a model of these rows differs from the fitted recipe's. */
    Optional<String> differenceFrom(Model model, Draws draws) {
        Trial trial = trial(model, draws);
        Set<String> declared = trial.statements().keySet();
        return Stream.of(
                        declared.stream()
                                .filter(name -> !totals.containsKey(name))
                                .map(name -> "it declares " + name + ", which the fitted one did not"),
                        totals.keySet().stream()
                                .filter(name -> !declared.contains(name))
                                .map(name -> "it lacks " + name),
                        totals.entrySet().stream()
                                .filter(saved -> !trial.total(saved.getKey()).agreesWith(saved.getValue()))
                                .map(saved -> "it gives " + saved.getKey() + " another distribution"))
                .flatMap(Function.identity())
                .findFirst();
    }

    private static Trial trial(Model model, Draws draws) {
        Map<String, Expr> fitted = new HashMap<>();
        draws.quantities().forEach(quantity -> fitted.putIfAbsent(quantity.name(), quantity.value()));
        return new Trial(model, fitted, draws, new Positions.MadeUp());
    }
}
