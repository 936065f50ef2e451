package io.credence.internal.problem;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.problem.density.Holding;
import io.credence.internal.problem.density.Parameter;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A model's statements after changes of variable that leave its posterior as it is, and make it easier to sample. */
final class Reparameterisation {
    /**
     * An unbounded parameter held as another variable.
     *
     * @param forward gives the new variable from the old
     * @param replacements the old variable, and expressions of it, in terms of the new
     */
    record Change(
            Parameter old,
            Node variable,
            UnaryOperator<Node> forward,
            Map<Node, Node> replacements,
            Node logDensity,
            Supplier<Optional<Node>> draws) {
        private Parameter changed() {
            Holding holding = new Holding(
                    Graphs.substitute(old.values(), replacements),
                    declared -> forward.apply(old.holding().variable().apply(declared)),
                    null);
            return new Parameter(old.name(), variable, holding, old.support(), logDensity, draws, old.members());
        }
    }

    /** Each change rewrites the whole graph. */
    private static final int MOST_VECTORS = 64;

    private final List<Map<Node, Node>> replacements = new ArrayList<>();
    private Statements statements;

    /** The {@code pinned} parameters stay as they are. Nothing is centred unless a sampler can undo it. */
    Reparameterisation(Statements declared, Set<Node> pinned, boolean centres) {
        this.statements = declared;
        List<Parameter> vectors = declared.parameters().stream()
                .filter(one -> one.node().size() > 1 && one.isUnbounded() && !one.isDiscrete() && one.scale() == null)
                .filter(one -> !pinned.contains(one.members().get(0).node()))
                .limit(MOST_VECTORS)
                .toList();
        for (Parameter vector : vectors) {
            Optional<Change> noise = NonCentring.of(now(vector));
            noise.ifPresent(this::apply);
            Optional<Change> change =
                    noise.isEmpty() && centres ? CentredForm.of(now(vector), statements) : Optional.empty();
            while (change.isPresent()) {
                apply(change.get());
                change = CentredForm.of(now(vector), statements);
            }
        }
    }

    private Parameter now(Parameter declared) {
        return statements.parameters().stream()
                .filter(one -> one.members() == declared.members())
                .findFirst()
                .orElseThrow();
    }

    private void apply(Change change) {
        replacements.add(change.replacements);
        List<Node> densities = Graphs.substitute(statements.logDensities(), change.replacements);
        List<Parameter> parameters = new ArrayList<>();
        for (Parameter parameter : statements.parameters()) {
            parameters.add(
                    parameter.equals(change.old)
                            ? change.changed()
                            : parameter.rewritten(
                                    densities.get(parameters.size()),
                                    node -> Graphs.substitute(node, change.replacements)));
        }
        statements = new Statements(parentsFirst(parameters), densities.subList(parameters.size(), densities.size()));
    }

    private static List<Parameter> parentsFirst(List<Parameter> parameters) {
        Map<Node, Parameter> byNode = parameters.stream().collect(Collectors.toMap(Parameter::node, one -> one));
        Set<Parameter> ordered = new LinkedHashSet<>();
        parameters.forEach(parameter -> addAfterParents(parameter, byNode, ordered));
        return List.copyOf(ordered);
    }

    private static void addAfterParents(Parameter parameter, Map<Node, Parameter> waiting, Set<Parameter> ordered) {
        if (waiting.remove(parameter.node()) != null) {
            parameter.parents().stream()
                    .map(waiting::get)
                    .filter(Objects::nonNull)
                    .toList()
                    .forEach(parent -> addAfterParents(parent, waiting, ordered));
            ordered.add(parameter);
        }
    }

    Statements statements() {
        return statements;
    }

    /** Expressions of the parameters as they were, as ones of these. */
    List<Node> restate(List<Node> expressions) {
        List<Node> restated = expressions;
        for (Map<Node, Node> step : replacements) {
            restated = Graphs.substitute(restated, step);
        }
        return restated;
    }
}
