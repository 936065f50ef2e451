package io.credence.internal.density;

import static io.credence.internal.expr.Nodes.nodeOf;

import io.credence.internal.compile.ParameterValues;
import io.credence.internal.density.fold.Folding;
import io.credence.internal.density.fold.Term;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.function.Opaque;
import io.credence.internal.model.Declaration;
import io.credence.internal.model.Declaration.Factor;
import io.credence.internal.model.Declaration.JavaFactor;
import io.credence.internal.model.Declaration.Prior;
import io.credence.internal.model.Declaration.Simulated;
import io.credence.internal.model.Declaration.Stochastic;
import io.credence.internal.model.Declarations;
import io.credence.model.Model;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The log density of some of a model's statements, folded, with every constant kept. */
public final class Joint {
    private final Model model;
    private final List<Term> terms;
    private final Map<Node, List<Term>> blankets = new IdentityHashMap<>();

    private Joint(Model model, List<Term> terms) {
        this.model = model;
        this.terms = terms;
        for (Term term : terms) {
            for (Node variable : Graphs.variables(List.of(term.scale(), term.rows()))) {
                blankets.computeIfAbsent(variable, key -> new ArrayList<>()).add(term);
            }
        }
    }

    public static Joint of(Model model) {
        return of(model, statement -> true);
    }

    /** The statements that pass the test. */
    public static Joint of(Model model, Predicate<Declaration> included) {
        List<Node> parts = Declarations.of(model).all().stream()
                .filter(included)
                .map(statement -> logDensity(model, statement))
                .toList();
        return new Joint(model, Folding.of(parts));
    }

    /** The priors alone. */
    public static Joint prior(Model model) {
        return of(model, Prior.class::isInstance);
    }

    /** The likelihoods and factors alone. */
    public static Joint likelihood(Model model) {
        return of(model, statement -> !(statement instanceof Prior));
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
            return op.apply(
                    Declarations.of(model).priors().stream().map(Prior::node).toList());
        }
        return statement instanceof Factor factor ? nodeOf(factor.logWeight()) : Node.ZERO;
    }

    /** The same, with other terms in place of those that read a parameter. */
    public Joint replacing(Node parameter, List<Term> replacements) {
        Set<Term> blanket = new HashSet<>(touching(parameter));
        return new Joint(
                model,
                Stream.concat(terms.stream().filter(term -> !blanket.contains(term)), replacements.stream())
                        .toList());
    }

    public Model model() {
        return model;
    }

    public List<Term> terms() {
        return terms;
    }

    /** The terms that read this parameter: its Markov blanket. */
    public List<Term> touching(Node parameter) {
        return blankets.getOrDefault(parameter, List.of());
    }

    /** The terms that read any of these parameters. */
    public List<Term> touching(List<Prior> block) {
        Set<Term> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        return block.stream()
                .flatMap(prior -> touching(prior.node()).stream())
                .filter(seen::add)
                .toList();
    }

    /** True if the block's terms read no other parameter. */
    public boolean isIsolated(Block block) {
        return Graphs.variables(Term.nodes(touching(block.priors()))).stream().allMatch(block::contains);
    }

    /** Splits parameters into groups such that no term reads two groups. */
    public List<List<Prior>> connected(List<Prior> priors) {
        Block among = new Block(priors);
        Map<Node, List<Prior>> groupOf = new IdentityHashMap<>();
        List<List<Prior>> groups = new ArrayList<>();
        for (Prior prior : priors) {
            if (!groupOf.containsKey(prior.node())) {
                List<Prior> group = new ArrayList<>();
                groups.add(group);
                Set<Term> seen = Collections.newSetFromMap(new IdentityHashMap<>());
                Deque<Node> pending = new ArrayDeque<>(List.of(prior.node()));
                while (!pending.isEmpty()) {
                    Node variable = pending.pop();
                    if (among.contains(variable) && groupOf.putIfAbsent(variable, group) == null) {
                        pending.addAll(Graphs.variables(Term.nodes(
                                touching(variable).stream().filter(seen::add).toList())));
                    }
                }
            }
            Objects.requireNonNull(groupOf.get(prior.node())).add(prior);
        }
        return groups;
    }

    public Node logDensity() {
        return Term.total(terms);
    }
}
