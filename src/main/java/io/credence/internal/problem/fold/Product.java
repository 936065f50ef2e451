package io.credence.internal.problem.fold;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Broadcast;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Powers;
import io.credence.internal.graph.Unary;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A node as a product of powers, so that factors can be sorted by what they depend on. */
public final class Product {
    private static final int MOST_SPLITS = 64;

    private final Map<Node, Double> exponents;
    private boolean masked;
    private int splits;

    private Product(Map<Node, Double> exponents, boolean masked) {
        this.exponents = exponents;
        this.masked = masked;
    }

    public static Product of(Node node) {
        Product product = new Product(new LinkedHashMap<>(), false);
        product.split(node, 1);
        return product;
    }

    private void split(Node node, double exponent) {
        Op op = node.op();
        boolean whole = Powers.isWhole(exponent);
        if (splits++ > MOST_SPLITS) {
            exponents.merge(node, exponent, Double::sum);
        } else if (op instanceof Broadcast) {
            split(node.input(0), exponent);
        } else if (op == Unary.NEG && whole) {
            split(Constant.of(-1), exponent);
            split(node.input(0), exponent);
        } else if (Powers.isPower(node) && Powers.flattens(node, exponent)) {
            split(node.input(0), exponent * Powers.exponent(node));
        } else if ((op == Binary.WEIGH && exponent == 1)
                || ((op == Binary.MULTIPLY || op == Binary.DIVIDE) && (whole || hasNonNegativeInputs(node)))) {
            masked |= op == Binary.WEIGH;
            split(node.input(0), exponent);
            split(node.input(1), op == Binary.DIVIDE ? -exponent : exponent);
        } else {
            exponents.merge(node, exponent, Double::sum);
        }
    }

    private static boolean hasNonNegativeInputs(Node node) {
        return node.input(0).range().isNonNegative() && node.input(1).range().isNonNegative();
    }

    /** Each base with its exponent. */
    public Map<Node, Double> exponents() {
        return Collections.unmodifiableMap(exponents);
    }

    /** Whether a zero factor must win over an infinite one. */
    public boolean masked() {
        return masked;
    }

    /** The factors whose bases pass the test. */
    public Product where(Predicate<Node> test) {
        Map<Node, Double> kept = new LinkedHashMap<>(exponents);
        kept.keySet().removeIf(test.negate());
        return new Product(kept, masked);
    }

    /** The only base, if there is just one and its exponent is 1. */
    public @Nullable Node single() {
        return exponents.size() == 1 && exponents.containsValue(1.0)
                ? exponents.keySet().iterator().next()
                : null;
    }

    public Node node() {
        Node product = Node.ONE;
        for (Map.Entry<Node, Double> factor : exponents.entrySet()) {
            product = times(product, factor.getKey().pow(factor.getValue()), masked);
        }
        return product;
    }

    public static Node times(Node a, Node b, boolean masked) {
        if (a.isScalar() && a.is(1)) {
            return b;
        }
        return b.isScalar() && b.is(1) ? a : masked ? a.weigh(b) : a.times(b);
    }
}
