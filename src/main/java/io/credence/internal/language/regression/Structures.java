package io.credence.internal.language.regression;

import io.credence.internal.language.formula.Arithmetic;
import io.credence.internal.language.formula.Syntax.Call;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.BiFunction;

/** The terms with a structure, by the names that formulas call them. */
final class Structures {
    /** Each reads a call, given whether the formula has an intercept. */
    private static final Map<String, BiFunction<Call, Boolean, PredictorTerm>> BY_NAME = Map.of(
            "s",
            (call, intercept) -> Spline.of(call),
            "gp",
            (call, intercept) -> GaussianProcess.of(call),
            "level",
            (call, intercept) -> Series.of(Series.Kind.LEVEL, call, intercept),
            "trend",
            (call, intercept) -> Series.of(Series.Kind.TREND, call, intercept),
            "ar",
            (call, intercept) -> Series.of(Series.Kind.AR, call, intercept),
            "season",
            (call, intercept) -> Season.of(call),
            "spatial",
            (call, intercept) -> Spatial.of(call));

    private Structures() {}

    static PredictorTerm of(Call call, boolean intercept) {
        BiFunction<Call, Boolean, PredictorTerm> reader = BY_NAME.get(call.function());
        if (reader != null) {
            return reader.apply(call, intercept);
        }
        throw call.refusal("There is no function " + call.function() + ". The functions are " + Arithmetic.functions()
                + ", factor, scale, offset, " + String.join(", ", new TreeSet<>(BY_NAME.keySet()))
                + ".");
    }
}
