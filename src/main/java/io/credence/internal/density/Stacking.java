package io.credence.internal.density;

import static io.credence.internal.expr.Nodes.exprOf;
import static io.credence.internal.expr.Nodes.nodeOf;

import io.credence.distribution.Distribution;
import io.credence.distribution.Family;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.constraint.Bounds;
import io.credence.internal.distribution.Law;
import io.credence.internal.expr.Nodes;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.rewrite.Lanes;
import io.credence.internal.model.Declaration;
import io.credence.internal.model.Declaration.Factor;
import io.credence.internal.model.Declaration.JavaFactor;
import io.credence.internal.model.Declaration.Prior;
import io.credence.internal.model.Declaration.Simulated;
import io.credence.internal.model.Declaration.Tracked;
import io.credence.internal.model.Declarations;
import io.credence.model.Model;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Restates a model whose scalar priors were declared in loops, with each loop's as one vector. Any grouping leaves the
 * density as it is; a good one lets terms merge into arrays, and the planner treat them as a hierarchy.
 */
public final class Stacking {
    /**
     * A parameter with this many children marks them as one loop's, and a loop needs this many to be worth stacking.
     */
    private static final int MANY = 16;

    /** The prior of a stack. Its density is kept in its declaration. */
    private record Stack(
            String name, Support support, @Nullable Node drawn) implements Distribution {
        @Override
        public Expr draw(Noise noise) {
            return drawn == null ? Distribution.super.draw(noise) : exprOf(drawn);
        }
    }

    private final Model original;
    private final Map<Node, Node> elements = new IdentityHashMap<>();
    private final Map<Node, List<Prior>> members = new LinkedHashMap<>();
    private final Model restated;

    /** {@code pinned} expressions keep their meaning: no parameter that they read is stacked. */
    public Stacking(Model model, Collection<? extends Expr> pinned) {
        this.original = model;
        // Plain Java asks for parameters by their handles.
        boolean possible = Declarations.of(model).priors().size() >= MANY
                && Declarations.of(model).ofKind(JavaFactor.class).isEmpty()
                && Declarations.of(model).ofKind(Simulated.class).isEmpty();
        if (possible) {
            groups(new HashSet<>(
                            Graphs.variables(pinned.stream().map(Nodes::nodeOf).toList())))
                    .forEach(this::stack);
        }
        this.restated = members.isEmpty() ? model : restate();
    }

    private Collection<List<Prior>> groups(Set<Node> pinned) {
        Map<Prior, List<Node>> parents = new IdentityHashMap<>();
        Map<Node, Integer> children = new IdentityHashMap<>();
        for (Prior prior : Declarations.of(original).priors()) {
            List<Node> read = new ArrayList<>(Graphs.variables(List.of(Joint.logDensity(original, prior))));
            read.remove(prior.node());
            parents.put(prior, read);
            read.forEach(parent -> children.merge(parent, 1, Integer::sum));
        }
        Map<List<Object>, List<Prior>> groups = new LinkedHashMap<>();
        for (Prior prior : Declarations.of(original).priors()) {
            if (prior.node().isScalar()
                    && prior.law().constraint() instanceof Bounds bounds
                    && !bounds.hasMovingBounds()) {
                List<Node> hubs = parents.getOrDefault(prior, List.of()).stream()
                        .filter(parent -> children.getOrDefault(parent, 0) >= MANY)
                        .toList();
                groups.computeIfAbsent(
                                List.of(prior.law().family().getClass(), bounds.range(), hubs),
                                key -> new ArrayList<>())
                        .add(prior);
            }
        }
        Set<Node> stacked = new HashSet<>();
        groups.values().stream()
                .filter(group -> group.size() >= MANY)
                .flatMap(List::stream)
                .forEach(prior -> stacked.add(prior.node()));
        // A prior that stays as it is still draws from its parents' own variables.
        for (int i = Declarations.of(original).priors().size() - 1; i >= 0; i--) {
            Prior prior = Declarations.of(original).priors().get(i);
            if (pinned.contains(prior.node()) || !stacked.contains(prior.node())) {
                stacked.remove(prior.node());
                pinned.addAll(parents.getOrDefault(prior, List.of()));
            }
        }
        groups.values().forEach(group -> group.removeIf(prior -> !stacked.contains(prior.node())));
        groups.values().removeIf(List::isEmpty);
        return groups.values();
    }

    private void stack(List<Prior> group) {
        Node first = group.get(0).node();
        String name = group.get(0).name() + " to " + group.get(group.size() - 1).name();
        Node vector = Variable.parameter(
                name,
                Shape.vector(group.size()),
                first.range(),
                Objects.requireNonNull(((Variable) first.op()).scope()),
                -1);
        members.put(vector, group);
        for (int i = 0; i < group.size(); i++) {
            elements.put(group.get(i).node(), Gather.slice(vector, i, Shape.SCALAR));
        }
    }

    /** A stack takes the place of its last member, by when every parent that is not stacked has been declared. */
    private Model restate() {
        Map<Node, Node> endingAt = new IdentityHashMap<>();
        members.forEach(
                (vector, group) -> endingAt.put(group.get(group.size() - 1).node(), vector));
        List<Declaration> statements = Declarations.of(original).ofKind(Declaration.class);
        List<Node> before = statements.stream()
                .map(statement -> statement instanceof Tracked tracked
                        ? nodeOf(tracked.value())
                        : Joint.logDensity(original, statement))
                .toList();
        List<Node> after = Graphs.substitute(before, elements);
        Map<Node, Node> densities = new IdentityHashMap<>();
        Set<Node> declared = new HashSet<>();
        List<Declaration> result = new ArrayList<>();
        for (int i = 0; i < statements.size(); i++) {
            Declaration statement = statements.get(i);
            if (statement instanceof Prior prior) {
                densities.put(prior.node(), after.get(i));
                Node vector = endingAt.get(prior.node());
                if (vector != null || !elements.containsKey(prior.node())) {
                    result.add(vector == null ? prior : priorOf(vector, densities, declared));
                    declared.add(vector == null ? prior.node() : vector);
                }
            } else if (!(statement instanceof Tracked) || after.get(i) == before.get(i)) {
                result.add(
                        after.get(i) == before.get(i) ? statement : new Factor(statement.name(), exprOf(after.get(i))));
            } else {
                result.add(new Tracked(statement.name(), exprOf(after.get(i))));
            }
        }
        return Declarations.of(original).restated(result);
    }

    private Prior priorOf(Node vector, Map<Node, Node> densities, Set<Node> declared) {
        List<Prior> group = members.getOrDefault(vector, List.of());
        List<Node> draws = group.stream()
                .flatMap(prior -> prior.law().findDraw(Shape.SCALAR).stream())
                .toList();
        Node drawn = draws.size() == group.size() ? Lanes.vector(Graphs.substitute(draws, elements)) : null;
        // A stack that reads itself, as a chain does, cannot be drawn in one go.
        boolean drawable = drawn != null && declared.containsAll(Graphs.variables(List.of(drawn)));
        Family family = group.get(0).law().family();
        Law law = new Law(new Stack(family.name(), family.support(), drawable ? drawn : null));
        Node logDensity =
                Lanes.vector(Graphs.imagesOf(group.stream().map(Prior::node).toList(), densities));
        return new Prior(vector.op().symbol(), exprOf(vector), law, logDensity);
    }

    /** The model to run: the original, where there is nothing to stack. */
    public Model model() {
        return restated;
    }

    public boolean changesNothing() {
        return restated == original;
    }

    /** The original parameters that one of the restated model's quantities holds; none unless it is a stack. */
    public List<Prior> membersOf(Expr quantity) {
        return members.getOrDefault(nodeOf(quantity), List.of());
    }
}
