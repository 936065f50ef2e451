package io.credence.internal.problem;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Powers;
import io.credence.internal.graph.Role;
import io.credence.internal.graph.Variable;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The products of powers of variables through which some expressions read them. Each product is a map to exponents. */
final class Monomials {
    private final Map<Node, Map<Node, Double>> byNode = new IdentityHashMap<>();
    private final Set<Map<Node, Double>> whole = new LinkedHashSet<>();

    private Monomials() {}

    /** The expressions are unchanged by any scaling of the variables that changes none of these. */
    static List<Map<Node, Double>> in(List<Node> roots) {
        Monomials monomials = new Monomials();
        Graphs.order(roots).forEach(node -> monomials.byNode.put(node, monomials.of(node)));
        monomials.whole.addAll(Graphs.imagesOf(roots, monomials.byNode));
        return List.copyOf(monomials.whole);
    }

    private Map<Node, Double> of(Node node) {
        if (node.op() instanceof Variable) {
            return Map.of(node, 1.0);
        }
        List<Map<Node, Double>> inputs = Graphs.imagesOf(node.inputs(), byNode);
        Map<Node, Double> product = new HashMap<>();
        Set<Map<Node, Double>> addends = new LinkedHashSet<>();
        for (int i = 0; i < inputs.size(); i++) {
            if (Powers.isPower(node) || (node.op() == Binary.DIVIDE && i == 1)) {
                multiply(product, inputs.get(i), Powers.isPower(node) ? Powers.exponent(node) : -1);
            } else if (node.op().role(i) == Role.FACTOR) {
                multiply(product, inputs.get(i), 1);
            } else {
                (node.op().role(i) == Role.NONLINEAR ? whole : addends).add(inputs.get(i));
            }
        }
        if (addends.size() == 1) {
            multiply(product, addends.iterator().next(), 1);
        } else {
            whole.addAll(addends);
        }
        return product;
    }

    private static void multiply(Map<Node, Double> product, Map<Node, Double> factor, double power) {
        factor.forEach((variable, exponent) -> product.merge(variable, exponent * power, Double::sum));
    }
}
