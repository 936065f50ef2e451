package io.credence.internal.language.regression;

import io.credence.internal.language.formula.Arithmetic;
import io.credence.internal.language.formula.Syntax.Call;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** The terms with a structure, by the names that formulas call them. */
final class Structures {
    private static final Map<String, Function<Call, Term>> BY_NAME = Map.of("s", Spline::of);

    /** Names that are set aside for further structures. */
    private static final Set<String> RESERVED = Set.of("level", "trend", "season", "ar", "gp", "spatial");

    private Structures() {}

    static Term of(Call call) {
        Function<Call, Term> reader = BY_NAME.get(call.function());
        if (reader != null) {
            return reader.apply(call);
        }
        throw call.refusal(
                RESERVED.contains(call.function())
                        ? "Formulas do not have the term " + call.function() + " yet. Use s(x) for a smooth curve, or"
                                + " declare it in a recipe, beside a Predictor."
                        : "There is no function " + call.function() + ". The functions are " + Arithmetic.functions()
                                + ", factor, scale, offset, " + String.join(", ", new TreeSet<>(BY_NAME.keySet()))
                                + ".");
    }
}
