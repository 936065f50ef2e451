package io.credence.generated.wild;

import io.credence.expr.Functions;
import io.credence.expr.Real;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/** A number that is said twice: as the library's expression, and in plain Java of the unknowns' coordinates. */
record Value(Real expr, ToDoubleFunction<double[]> plain) {
    static Value of(double constant) {
        return new Value(Functions.real(constant), point -> constant);
    }

    double at(double[] point) {
        return plain.applyAsDouble(point);
    }

    Value map(UnaryOperator<Real> declared, DoubleUnaryOperator function) {
        return new Value(declared.apply(expr), point -> function.applyAsDouble(at(point)));
    }

    Value with(Value other, BinaryOperator<Real> declared, DoubleBinaryOperator function) {
        return new Value(declared.apply(expr, other.expr), point -> function.applyAsDouble(at(point), other.at(point)));
    }

    Value plus(Value other) {
        return with(other, Real::plus, Double::sum);
    }

    Value times(Value other) {
        return with(other, Real::times, (a, b) -> a * b);
    }

    Value div(Value other) {
        return with(other, Real::div, (a, b) -> a / b);
    }

    Value eq(Value other) {
        return with(other, Real::eq, (a, b) -> a == b ? 1 : 0);
    }

    Value complement() {
        return of(1).with(this, Real::minus, (a, b) -> a - b);
    }
}
