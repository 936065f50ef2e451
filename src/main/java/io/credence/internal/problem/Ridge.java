package io.credence.internal.problem;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Two parameters that the data read only through their product. They lie along a curve, which is long and thin if the
 * data are many, and has two branches if both can change sign.
 *
 * @param power the second is multiplied by this power of whatever multiplies the first
 */
public record Ridge(Parameter first, Parameter second, double power) {
    public Block block() {
        return new Block(List.of(first, second));
    }

    /** All but those between two scales, whose logs lie along a straight line. */
    static List<Ridge> in(Statements statements) {
        List<Node> readers = new ArrayList<>(statements.factors());
        statements.parameters().stream()
                .filter(one -> !one.parents().isEmpty())
                .forEach(one -> readers.add(one.logDensity()));
        List<Map<Node, Double>> products = Monomials.in(readers);
        Map<List<Double>, Parameter> lastByPowers = new HashMap<>();
        List<Ridge> ridges = new ArrayList<>();
        for (Parameter parameter : statements.parameters()) {
            double lead = leadingPower(products, parameter);
            if (lead != 0 && !parameter.isDiscrete() && parameter.support() instanceof Bounds) {
                List<Double> powers = products.stream()
                        .map(product -> product.getOrDefault(parameter.node(), 0.0) / lead + 0.0)
                        .toList();
                Parameter partner = lastByPowers.put(powers, parameter);
                if (partner != null && !(isHeldAsLog(partner) && isHeldAsLog(parameter))) {
                    ridges.add(new Ridge(partner, parameter, -leadingPower(products, partner) / lead));
                }
            }
        }
        return ridges;
    }

    /** 0 unless every product that has the parameter has another too. */
    private static double leadingPower(List<Map<Node, Double>> products, Parameter parameter) {
        Node node = parameter.node();
        return products.stream().anyMatch(product -> product.size() == 1 && product.containsKey(node))
                ? 0
                : products.stream()
                        .filter(product -> product.containsKey(node))
                        .mapToDouble(product -> product.getOrDefault(node, 0.0))
                        .findFirst()
                        .orElse(0);
    }

    private static boolean isHeldAsLog(Parameter parameter) {
        return parameter.node().range().lower() == 0
                && !parameter.node().range().isBounded();
    }
}
