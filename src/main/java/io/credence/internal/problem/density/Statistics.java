package io.credence.internal.problem.density;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Role;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.problem.fold.Deviances;
import io.credence.internal.problem.fold.Product;
import io.credence.internal.problem.fold.Term;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a log density as linear in a few elementwise functions of one variable, and finds their coefficients: the
 * natural parameters of its conditional (Hoffman, Johnson and Tran 2018). Only the form matters, not the family.
 */
public final class Statistics {
    /** A function of the variable x: a power, its log, the log of 1 − x, or the exp or softplus of a multiple. */
    public record Statistic(Kind kind, double exponent) {
        public static final Statistic LOG = new Statistic(Kind.LOG, 0);
        public static final Statistic LOG_COMPLEMENT = new Statistic(Kind.LOG_COMPLEMENT, 0);
        static final Statistic IDENTITY = new Statistic(Kind.POWER, 1);

        Node of(Node x) {
            return switch (kind) {
                case POWER -> x.pow(exponent);
                case LOG -> x.log();
                case LOG_COMPLEMENT -> Unary.LOG1P.of(x.neg());
                case EXP -> x.times(exponent).exp();
                case SOFTPLUS -> Unary.SOFTPLUS.of(x.times(exponent));
            };
        }
    }

    /** The kinds of statistic. */
    public enum Kind {
        POWER,
        LOG,
        LOG_COMPLEMENT,
        EXP,
        SOFTPLUS
    }

    private final Node variable;
    private final Set<Node> dependents;
    private final Map<Statistic, Node> placeholders = new LinkedHashMap<>();
    private final Map<Statistic, Map<Node, Node>> known = new HashMap<>();
    private boolean failed;

    private Statistics(Node variable, List<Node> roots) {
        this.variable = variable;
        this.dependents = Graphs.dependents(Graphs.order(roots), node -> node == variable);
    }

    /**
     * A log density in its parts.
     *
     * @param coefficients of each statistic, in the variable's shape
     * @param remainder gives the log densities that are left when every statistic is 0
     */
    record Parts(Map<Statistic, Node> coefficients, Supplier<List<Node>> remainder) {}

    /** Null if the terms are not of this form. */
    static @Nullable Parts parts(Node variable, List<Term> terms) {
        List<Node> values = Deviances.parted(terms.stream().map(Term::value).toList());
        if (values.stream().anyMatch(value -> value.depth() > Graphs.DEEPEST_RECURSION)) {
            return null;
        }
        Statistics statistics = new Statistics(variable, values);
        List<Node> linear = values.stream()
                .map(value -> statistics.linear(value, Statistic.IDENTITY))
                .toList();
        if (statistics.failed) {
            return null;
        }
        List<Node> slopes = Gradient.of(Sum.all(linear), List.copyOf(statistics.placeholders.values()));
        Map<Statistic, Node> coefficients = new LinkedHashMap<>();
        statistics
                .placeholders
                .keySet()
                .forEach(statistic -> coefficients.put(statistic, slopes.get(coefficients.size())));
        Map<Node, Node> zeros = new IdentityHashMap<>();
        statistics.placeholders.values().forEach(one -> zeros.put(one, Node.ZERO.broadcast(one.shape())));
        return new Parts(coefficients, () -> Graphs.substitute(linear, zeros));
    }

    /** The function of the node, as an expression linear in the placeholders. */
    private Node linear(Node node, Statistic function) {
        if (failed || !dependents.contains(node)) {
            return function.of(node);
        }
        if (node == variable) {
            return placeholders.computeIfAbsent(function, key -> Variable.placeholder("statistic", node.shape()));
        }
        Map<Node, Node> ofFunction = known.computeIfAbsent(function, key -> new IdentityHashMap<>());
        Node result = ofFunction.get(node);
        if (result == null) {
            result = derive(node, function).broadcast(node.shape());
            ofFunction.put(node, result);
        }
        return result;
    }

    private Node derive(Node node, Statistic function) {
        List<Role> roles = IntStream.range(0, node.inputs().size())
                .filter(i -> dependents.contains(node.input(i)))
                .mapToObj(node.op()::role)
                .toList();
        if (roles.stream().allMatch(role -> role == Role.SELECTED)) {
            return mapInputs(node, i -> node.op().role(i) == Role.SELECTED, function);
        }
        if (function.equals(Statistic.IDENTITY)) {
            if (roles.stream().allMatch(role -> role == Role.ADDEND)) {
                return mapInputs(node, i -> node.op().role(i) == Role.ADDEND, function);
            }
            if (roles.equals(List.of(Role.FACTOR))) {
                return mapInputs(node, i -> dependents.contains(node.input(i)), function);
            }
            if (node.op() == Unary.LOG) {
                return linear(node.input(0), Statistic.LOG);
            }
            if (node.op() == Unary.LOG1P && node.input(0).op() == Unary.NEG) {
                return linear(node.input(0).input(0), Statistic.LOG_COMPLEMENT);
            }
            if (node.op() == Unary.SOFTPLUS) {
                return linear(node.input(0), new Statistic(Kind.SOFTPLUS, 1));
            }
        }
        if (node.op() == Unary.EXP && function.kind == Kind.POWER) {
            return linear(node.input(0), new Statistic(Kind.EXP, function.exponent));
        }
        if (function.kind == Kind.EXP || function.kind == Kind.SOFTPLUS) {
            return throughMultiple(node, function);
        }
        return throughProduct(node, function);
    }

    private Node mapInputs(Node node, IntPredicate mapped, Statistic function) {
        return node.with(IntStream.range(0, node.inputs().size())
                .mapToObj(i -> mapped.test(i) ? linear(node.input(i), function) : node.input(i))
                .toList());
    }

    private Node throughMultiple(Node node, Statistic function) {
        Op op = node.op();
        if (op == Unary.NEG) {
            return linear(node.input(0), new Statistic(function.kind, -function.exponent));
        }
        if (op instanceof Binary && dependents.contains(node.input(0)) != dependents.contains(node.input(1))) {
            int own = dependents.contains(node.input(0)) ? 0 : 1;
            Node other = node.input(1 - own);
            if (op == Binary.MULTIPLY && other.isScalar() && other.isConstant()) {
                return linear(node.input(own), new Statistic(function.kind, function.exponent * other.value()));
            }
            if (op == Binary.ADD && function.kind == Kind.EXP) {
                return other.times(function.exponent).exp().times(linear(node.input(own), function));
            }
        }
        failed = true;
        return Node.ZERO;
    }

    private Node throughProduct(Node node, Statistic function) {
        Product product = Product.of(node);
        Map<Node, Double> bases = product.where(dependents::contains).exponents();
        if (bases.size() == 1 && !bases.containsKey(node) && function.kind != Kind.LOG_COMPLEMENT) {
            Node base = bases.keySet().iterator().next();
            double exponent = bases.values().iterator().next();
            if (function.kind == Kind.LOG) {
                return linear(base, function)
                        .times(exponent)
                        .plus(product.where(factor -> factor != base).node().log());
            }
            Node coefficient = product.where(factor -> factor != base).node().pow(function.exponent);
            return Product.times(
                    coefficient,
                    linear(base, new Statistic(Kind.POWER, exponent * function.exponent)),
                    product.masked());
        }
        failed = true;
        return Node.ZERO;
    }
}
