package io.credence.internal.abc.reduction;

import io.credence.internal.graph.Node;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * For each element of an array, a known weight, times a function of the parameters, times a function of the data.
 * Either array may hold one value for all elements.
 *
 * @param coefficients the {@link FormulaLabels} of the parameters' function. A product has the sum of its factors'
 *     labels, so 0 stands for no function at all.
 * @param powers the data's function, as bases with their exponents
 */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
record Monomial(double[] weights, long[] coefficients, Map<Node, Double> powers) {
    static Monomial ofWeights(double... weights) {
        return new Monomial(weights, new long[1], Map.of());
    }

    static Monomial ofParameters(long... labels) {
        return new Monomial(new double[] {1}, labels, Map.of());
    }

    static Monomial ofData(Node base, double exponent) {
        return new Monomial(new double[] {1}, new long[1], Map.of(base, exponent));
    }

    double weight(int element) {
        return weights[weights.length == 1 ? 0 : element];
    }

    long coefficient(int element) {
        return coefficients[coefficients.length == 1 ? 0 : element];
    }

    boolean isZero() {
        return Arrays.stream(weights).allMatch(weight -> weight == 0);
    }

    /** Equal for monomials that differ only in their weights. */
    Object kind() {
        return List.of(LongBuffer.wrap(coefficients), powers);
    }

    /** The sum with another of the same kind. */
    Monomial plus(Monomial other) {
        double[] sum = new double[Math.max(weights.length, other.weights.length)];
        Arrays.setAll(sum, i -> weight(i) + other.weight(i));
        return new Monomial(sum, coefficients, powers);
    }

    Monomial times(Monomial other) {
        double[] product = new double[Math.max(weights.length, other.weights.length)];
        Arrays.setAll(product, i -> weight(i) * other.weight(i));
        long[] labels = new long[Math.max(coefficients.length, other.coefficients.length)];
        Arrays.setAll(labels, i -> coefficient(i) + other.coefficient(i));
        Map<Node, Double> merged = new LinkedHashMap<>(powers);
        other.powers.forEach((base, exponent) -> merged.merge(base, exponent, Double::sum));
        merged.values().removeIf(exponent -> exponent == 0);
        return new Monomial(product, labels, merged);
    }
}
