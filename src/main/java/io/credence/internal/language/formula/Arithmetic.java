package io.credence.internal.language.formula;

import io.credence.internal.language.formula.Syntax.Brackets;
import io.credence.internal.language.formula.Syntax.Call;
import io.credence.internal.language.formula.Syntax.Chain;
import io.credence.internal.language.formula.Syntax.Literal;
import io.credence.internal.language.formula.Syntax.Name;
import io.credence.internal.language.formula.Syntax.Signed;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;

/**
 * Works out what stands inside a function, where operators have their plain meaning. A gap stays a gap.
 *
 * @param columns gives a new array, with NaN for a gap
 */
public record Arithmetic(int rows, Function<String, double[]> columns) {
    private static final Map<String, DoubleUnaryOperator> FUNCTIONS = Map.of(
            "I", x -> x,
            "log", StrictMath::log,
            "log2", x -> StrictMath.log(x) / StrictMath.log(2),
            "log10", StrictMath::log10,
            "log1p", StrictMath::log1p,
            "exp", StrictMath::exp,
            "sqrt", Math::sqrt,
            "abs", Math::abs,
            "sin", StrictMath::sin,
            "cos", StrictMath::cos);

    private static final Map<String, DoubleBinaryOperator> OPERATORS = Map.of(
            "+", (x, y) -> x + y,
            "-", (x, y) -> x - y,
            "*", (x, y) -> x * y,
            "/", (x, y) -> x / y,
            "^", StrictMath::pow);

    private static final Map<String, DoubleBinaryOperator> COMPARISONS = Map.of(
            "<", (x, y) -> x < y ? 1 : 0,
            "<=", (x, y) -> x <= y ? 1 : 0,
            ">", (x, y) -> x > y ? 1 : 0,
            ">=", (x, y) -> x >= y ? 1 : 0,
            "==", (x, y) -> x == y ? 1 : 0,
            "!=", (x, y) -> x != y ? 1 : 0);

    static boolean isFunction(String name) {
        return FUNCTIONS.containsKey(name);
    }

    /** Whether it is I(...) of a comparison, and so true or false. */
    static boolean isComparison(Syntax syntax) {
        return syntax instanceof Call call
                && call.function().equals("I")
                && call.onlyArgument() instanceof Chain chain
                && COMPARISONS.containsKey(chain.operators().get(0));
    }

    /** The names of the functions, for an error. */
    public static String functions() {
        return String.join(", ", new TreeSet<>(FUNCTIONS.keySet()));
    }

    /** A new array with a value for each row. */
    public double[] valuesOf(Syntax syntax) {
        if (syntax instanceof Name name) {
            return name.place().blaming(() -> columns.apply(name.name()));
        }
        if (syntax instanceof Literal number) {
            return constant(number, number.value());
        }
        if (syntax instanceof Brackets brackets) {
            return operand(brackets.inside());
        }
        if (syntax instanceof Signed signed) {
            return mapped(signed, signed.operand(), x -> signed.negative() ? -x : x);
        }
        if (syntax instanceof Call call) {
            DoubleUnaryOperator function = FUNCTIONS.get(call.function());
            if (function == null) {
                throw call.refusal(call.function() + " cannot stand here. The functions are " + functions() + ".");
            }
            return mapped(call, call.onlyArgument(), function);
        }
        return chain((Chain) syntax);
    }

    private double[] operand(Syntax syntax) {
        return syntax instanceof Name name && name.name().equals("pi") ? constant(syntax, Math.PI) : valuesOf(syntax);
    }

    private double[] constant(Syntax number, double value) {
        if (Double.isInfinite(value)) {
            throw number.refusal(number.text() + " is too large a number.");
        }
        double[] values = new double[rows];
        Arrays.fill(values, value);
        return values;
    }

    private double[] chain(Chain chain) {
        double[] values = operand(chain.parts().get(0));
        for (int i = 0; i < chain.operators().size(); i++) {
            String symbol = chain.operators().get(i);
            Syntax right = chain.parts().get(i + 1);
            DoubleBinaryOperator operator = OPERATORS.getOrDefault(symbol, COMPARISONS.get(symbol));
            if (operator == null) {
                throw right.refusal(symbol + " has no meaning in arithmetic.");
            }
            values = combined(chain, values, operator, operand(right));
        }
        return values;
    }

    private double[] mapped(Syntax whole, Syntax argument, DoubleUnaryOperator function) {
        double[] values = operand(argument);
        return combined(whole, values, (x, same) -> function.applyAsDouble(x), values);
    }

    private double[] combined(Syntax whole, double[] left, DoubleBinaryOperator operator, double[] right) {
        double[] values = new double[rows];
        Arrays.setAll(values, row -> {
            if (Double.isNaN(left[row]) || Double.isNaN(right[row])) {
                return Double.NaN;
            }
            double value = operator.applyAsDouble(left[row], right[row]);
            if (!Double.isFinite(value)) {
                throw whole.refusal(whole.text() + " is " + value + " in row " + row + ", counting from 0. Correct that"
                        + " row, or write a term that is finite for all.");
            }
            return value;
        });
        return values;
    }
}
