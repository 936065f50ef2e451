package io.credence.internal.abc.reduction;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Broadcast;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Where;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.internal.problem.fold.Product;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Multiplies an expression out into {@link Monomial}s, which keep data and parameters apart. Folding does the like for
 * data that are known; here they stay a symbol, since each simulation brings its own.
 */
final class Separation {
    /** The most numbers in the monomials of one product, which squares their count. */
    private static final long LARGEST = 1 << 22;
    /** What a monomial costs besides its arrays, in numbers. */
    private static final int OVERHEAD = 256;

    private static final Optional<List<Monomial>> ONE = constant(1);
    private static final Optional<List<Monomial>> MINUS_ONE = constant(-1);

    private final FormulaLabels labels;
    private final Set<Node> readingData;
    private final Map<Node, Optional<List<Monomial>>> known = new IdentityHashMap<>();

    Separation(FormulaLabels labels, Set<Node> readingData) {
        this.labels = labels;
        this.readingData = readingData;
    }

    boolean readsData(Node node) {
        return readingData.contains(node);
    }

    /** Whether it reads both data and parameters. */
    boolean isMixed(Node node) {
        return readsData(node) && node.witness() != null;
    }

    /** Empty if data and parameters meet inside a function that does not split. */
    Optional<List<Monomial>> of(Node node) {
        Optional<List<Monomial>> result = known.get(node);
        if (result == null) {
            boolean splits = !node.isConstant() && node.depth() <= Graphs.DEEPEST_RECURSION;
            result = splits ? split(node).or(() -> whole(node, 1)) : whole(node, 1);
            known.put(node, result);
        }
        return result;
    }

    private Optional<List<Monomial>> whole(Node base, double exponent) {
        if (isMixed(base)) {
            return Optional.empty();
        }
        if (readsData(base)) {
            return Optional.of(List.of(Monomial.ofData(base, exponent)));
        }
        Node power = base.pow(exponent);
        return Optional.of(List.of(
                power.isConstant() ? Monomial.ofWeights(power.values()) : Monomial.ofParameters(labels.of(power))));
    }

    private Optional<List<Monomial>> split(Node node) {
        Op op = node.op();
        if (op instanceof Broadcast) {
            return of(node.input(0));
        }
        if (op == Binary.ADD || op == Binary.SUBTRACT) {
            return plus(of(node.input(0)), times(op == Binary.ADD ? ONE : MINUS_ONE, of(node.input(1)), node));
        }
        if (op == Binary.GUARD && !isMixed(node.input(0))) {
            return of(node.input(1));
        }
        if (op == Where.WHERE && isMixed(node) && Where.indicator(node.input(0)) == node.input(0)) {
            Optional<List<Monomial>> taken = whole(node.input(0), 1);
            Optional<List<Monomial>> gain = plus(of(node.input(1)), times(MINUS_ONE, of(node.input(2)), node));
            return plus(of(node.input(2)), times(taken, gain, node));
        }
        Product product = Product.of(node);
        if (product.single() != node) {
            return product(product.exponents(), node);
        }
        return readsData(node) ? Optional.empty() : splitParameters(node);
    }

    private Optional<List<Monomial>> product(Map<Node, Double> factors, Node whole) {
        Optional<List<Monomial>> result = ONE;
        for (Map.Entry<Node, Double> factor : factors.entrySet()) {
            Node base = factor.getKey();
            double exponent = factor.getValue();
            Optional<List<Monomial>> power =
                    exponent == 1 ? of(base) : exponent == 2 ? times(of(base), of(base), whole) : whole(base, exponent);
            result = times(result, power, whole);
        }
        return result;
    }

    /** The forms in which rows differ only by their predictors, so that a regression needs no statistic for each. */
    private Optional<List<Monomial>> splitParameters(Node node) {
        Op op = node.op();
        if (op == MatrixProduct.PRODUCT && node.input(1).shape().rank() == 1) {
            boolean flipped = node.isScalar() && node.input(1).isConstant();
            return linearPredictor(node.input(flipped ? 1 : 0), node.input(flipped ? 0 : 1));
        }
        if (op == Unary.SOFTPLUS && node.input(0).op() == Unary.NEG) {
            Node logit = node.input(0).input(0);
            return plus(whole(Unary.SOFTPLUS.of(logit), 1), times(MINUS_ONE, of(logit), node));
        }
        Map<Node, Double> factors = op == Unary.LOG ? Product.of(node.input(0)).exponents() : Map.of();
        if (factors.size() < 2
                || !factors.keySet().stream().allMatch(base -> base.range().isNonNegative())) {
            return Optional.empty();
        }
        return factors.entrySet().stream()
                .map(factor ->
                        times(constant(factor.getValue()), of(factor.getKey().log()), node))
                .reduce(Separation::plus)
                .orElseThrow();
    }

    private Optional<List<Monomial>> linearPredictor(Node design, Node coefficients) {
        if (!design.isConstant() || design.size() > LARGEST) {
            return Optional.empty();
        }
        double[] values = design.values();
        int width = coefficients.size();
        return merged(IntStream.range(0, width)
                .mapToObj(j -> Monomial.ofParameters(labels.of(coefficients, j))
                        .times(Monomial.ofWeights(IntStream.range(0, values.length / width)
                                .mapToDouble(row -> values[row * width + j])
                                .toArray())))
                .toList());
    }

    private static Optional<List<Monomial>> constant(double value) {
        return Optional.of(List.of(Monomial.ofWeights(value)));
    }

    private static Optional<List<Monomial>> plus(Optional<List<Monomial>> a, Optional<List<Monomial>> b) {
        if (a.isEmpty() || b.isEmpty()) {
            return Optional.empty();
        }
        List<Monomial> both = new ArrayList<>(a.get());
        both.addAll(b.get());
        return merged(both);
    }

    private static Optional<List<Monomial>> times(Optional<List<Monomial>> a, Optional<List<Monomial>> b, Node whole) {
        if (a.isEmpty() || b.isEmpty()) {
            return Optional.empty();
        }
        boolean grows = a.get().size() > 2 && b.get().size() > 2;
        if (grows && (long) a.get().size() * b.get().size() * (OVERHEAD + whole.size()) > LARGEST) {
            return Optional.empty();
        }
        return merged(a.get().stream()
                .flatMap(left -> b.get().stream().map(left::times))
                .toList());
    }

    private static Optional<List<Monomial>> merged(List<Monomial> terms) {
        Map<Object, Monomial> byKind = new LinkedHashMap<>();
        terms.forEach(term -> byKind.merge(term.kind(), term, Monomial::plus));
        return Optional.of(
                        byKind.values().stream().filter(term -> !term.isZero()).toList())
                .filter(kept -> kept.size() <= LARGEST / OVERHEAD);
    }
}
