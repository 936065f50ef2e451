package io.credence.internal.problem.density;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.function.Opaque;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declaration.Factor;
import io.credence.internal.language.model.Declaration.JavaFactor;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declaration.Simulated;
import io.credence.internal.language.model.Declaration.Stochastic;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.language.model.ParameterValues;
import io.credence.internal.problem.fold.Folding;
import io.credence.internal.problem.fold.Term;
import io.credence.model.Model;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A log density as terms, folded, with every constant kept. */
public final class Joint {
    private final List<Term> terms;
    private final Set<Term> ofRootPriors;
    private final Map<Node, List<Term>> blankets = new IdentityHashMap<>();

    private Joint(List<Term> terms, Set<Term> ofRootPriors) {
        this.terms = terms;
        this.ofRootPriors = ofRootPriors;
        for (Term term : terms) {
            for (Node variable : Graphs.variables(List.of(term.scale(), term.rows()))) {
                blankets.computeIfAbsent(variable, key -> new ArrayList<>()).add(term);
            }
        }
    }

    /** The priors of a block, and further log densities. */
    public static Joint of(Block block, List<Node> factors) {
        List<Node> roots = new ArrayList<>();
        List<Node> others = new ArrayList<>();
        block.parameters().forEach(one -> (one.parents().isEmpty() ? roots : others).add(one.logDensity()));
        others.addAll(factors);
        List<Term> terms = new ArrayList<>(Folding.of(roots));
        int first = terms.size();
        terms.addAll(Folding.of(others));
        int count = terms.size();
        // A family may demand what the parameter's own support already ensures, such as a sum of 1.
        block.where(one -> !(one.support() instanceof Bounds) && !one.support().hasMovingBounds())
                .parameters()
                .forEach(one -> terms.addAll(one.supportGuards()));
        List<Term> shared = Term.rewritten(terms, Graphs::share);
        Set<Node> ensured =
                shared.subList(count, shared.size()).stream().map(Term::rows).collect(Collectors.toSet());
        return new Joint(
                shared.subList(0, count).stream()
                        .filter(term -> !(term.isGuard() && ensured.contains(term.rows())))
                        .toList(),
                identitySet(shared.subList(0, first)));
    }

    private static Set<Term> identitySet(List<Term> members) {
        Set<Term> set = Collections.newSetFromMap(new IdentityHashMap<>());
        set.addAll(members);
        return set;
    }

    /** Whether {@link #logDensity(Model, Declaration)} takes this statement. */
    public static boolean hasDensity(Declaration statement) {
        return statement instanceof Stochastic stochastic
                ? stochastic.logDensity() != null
                        && !(statement instanceof Prior && stochastic.law().hasAtoms())
                : !(statement instanceof Simulated);
    }

    /** One statement's log density, element by element and unfolded. */
    public static Node logDensity(Model model, Declaration statement) {
        if (statement instanceof Stochastic stochastic) {
            Node logDensity = stochastic.logDensity();
            if (logDensity == null) {
                throw new IllegalArgumentException(statement.name() + " ~ " + stochastic.law()
                        + " has no log density, which this run needs. Give its family logDensity,"
                        + " or use Abc.rejection().");
            }
            if (statement instanceof Prior && stochastic.law().hasAtoms()) {
                throw new IllegalArgumentException(statement.name() + " ~ " + stochastic.law()
                        + " puts probability on single values, which a chain would never visit."
                        + " Declare a parameter for the plain part, and apply max, min or a bernoulli switch to it.");
            }
            return logDensity;
        }
        if (statement instanceof Simulated) {
            throw new IllegalArgumentException(
                    statement.name() + " has a simulator but no likelihood, so the model has no density. Run it"
                            + " with Abc, or declare a likelihood.");
        }
        if (statement instanceof JavaFactor factor) {
            Opaque op = new Opaque(factor.name(), Shape.SCALAR, binding -> {
                ParameterValues values = new ParameterValues(model, binding.inputs());
                return () -> binding.out()[0] = factor.logWeight().applyAsDouble(values.moved());
            });
            return op.apply(Declarations.of(model).variables());
        }
        return statement instanceof Factor factor ? nodeOf(factor.logWeight()) : Node.ZERO;
    }

    /** The same, with other terms in place of those that read a block. */
    public Joint replacing(Block block, List<Term> replacements) {
        Set<Term> blanket = identitySet(touching(block));
        return new Joint(
                Stream.concat(terms.stream().filter(term -> !blanket.contains(term)), replacements.stream())
                        .toList(),
                ofRootPriors);
    }

    public List<Term> terms() {
        return terms;
    }

    /** True for a term of a prior that reads no other parameter. */
    boolean isOfRootPrior(Term term) {
        return ofRootPriors.contains(term);
    }

    /** The terms that read this parameter: its Markov blanket. */
    public List<Term> touching(Node parameter) {
        return blankets.getOrDefault(parameter, List.of());
    }

    /** The terms that read any of these parameters. */
    public List<Term> touching(Block block) {
        Set<Term> seen = identitySet(List.of());
        return block.variables().stream()
                .flatMap(variable -> touching(variable).stream())
                .filter(seen::add)
                .toList();
    }

    /** The terms that read no variable, whose total the evidence needs. */
    public double constant() {
        return terms.stream()
                .map(Term::value)
                .filter(Node::isConstant)
                .mapToDouble(Node::value)
                .sum();
    }

    /** True if the block's terms read no other parameter. */
    public boolean isIsolated(Block block) {
        return Graphs.variables(Term.nodes(touching(block))).stream().allMatch(block::contains);
    }

    /** Splits a block into parts such that no term reads two of them. */
    public List<Block> connected(Block among) {
        Map<Node, List<Parameter>> groupOf = new IdentityHashMap<>();
        List<List<Parameter>> groups = new ArrayList<>();
        for (Parameter parameter : among.parameters()) {
            if (!groupOf.containsKey(parameter.node())) {
                List<Parameter> group = new ArrayList<>();
                groups.add(group);
                Set<Term> seen = identitySet(List.of());
                Deque<Node> pending = new ArrayDeque<>(List.of(parameter.node()));
                while (!pending.isEmpty()) {
                    Node variable = pending.pop();
                    if (among.contains(variable) && groupOf.putIfAbsent(variable, group) == null) {
                        pending.addAll(Graphs.variables(Term.nodes(
                                touching(variable).stream().filter(seen::add).toList())));
                    }
                }
            }
            Objects.requireNonNull(groupOf.get(parameter.node())).add(parameter);
        }
        return groups.stream().map(Block::new).toList();
    }

    public Node logDensity() {
        return Term.total(terms);
    }
}
