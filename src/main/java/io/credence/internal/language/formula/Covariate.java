package io.credence.internal.language.formula;

import io.credence.data.Table;
import io.credence.expr.Levels;
import io.credence.internal.language.data.View;
import io.credence.internal.language.formula.Syntax.Call;
import io.credence.internal.language.formula.Syntax.Name;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * One factor of a term, as read from a table.
 *
 * @param values each row's number, or its index among the labels
 * @param labels empty unless it is a category
 */
public record Covariate(Syntax syntax, double[] values, List<String> labels) {
    static boolean isFunction(String name) {
        return Set.of("factor", "scale").contains(name) || Arithmetic.isFunction(name);
    }

    static Covariate of(Syntax syntax, Table data) {
        if (syntax instanceof Call call && call.function().equals("factor")) {
            return category(call, call.onlyArgument().column(), data);
        }
        if (syntax instanceof Name name) {
            Table.Kind kind = name.place().blaming(() -> data.kind(name.name()));
            if (kind != Table.Kind.NUMBERS && kind != Table.Kind.DATES) {
                return category(name, name.name(), data);
            }
        }
        return new Covariate(
                syntax, numbers(syntax, data), Arithmetic.isComparison(syntax) ? List.of("FALSE", "TRUE") : List.of());
    }

    /** The values of something that must be numbers. A date counts its days since 1970. */
    public static double[] numbers(Syntax syntax, Table data) {
        if (syntax instanceof Call call && call.function().equals("scale")) {
            String column = call.onlyArgument().column();
            return call.place().blaming(() -> data.standardised(column));
        }
        return new Arithmetic(data.size(), column -> numbers(column, data)).valuesOf(syntax);
    }

    private static double[] numbers(String column, Table data) {
        return View.of(data).isDated(column)
                ? Arrays.stream(data.dates(column))
                        .mapToDouble(LocalDate::toEpochDay)
                        .toArray()
                : data.numbers(column);
    }

    private static Covariate category(Syntax syntax, String column, Table data) {
        Levels levels = syntax.place().blaming(() -> data.categories(column));
        if (levels.size() < 2) {
            throw syntax.refusal(
                    syntax.text() + " has only the label " + levels + ", so it is redundant. Leave it out.");
        }
        return new Covariate(
                syntax, Arrays.stream(levels.codes()).asDoubleStream().toArray(), levels.labels());
    }

    boolean isCategory() {
        return !labels.isEmpty();
    }
}
