package io.credence.internal.problem.stacking;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declaration.Factor;
import io.credence.internal.language.model.Declaration.JavaFactor;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declaration.Stochastic;
import io.credence.internal.language.model.Declaration.Tracked;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.problem.density.Holding;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.problem.density.Parameter;
import io.credence.model.Model;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Restates a model that loops declared, with each loop's priors as one vector and its data as one term. */
public final class Stacking {
    /** A longer array of data is worth a term of its own. */
    private static final int LONGEST_UNROLLED = 1_000;

    private final Model model;
    private final Declarations declarations;
    private final Sharing sharing = new Sharing();
    private final Stacks stacks;
    private final List<Parameter> parameters = new ArrayList<>();
    private final List<Node> factors = new ArrayList<>();

    /** The {@code pinned} parameters are not stacked. */
    public Stacking(Model model, List<Node> pinned) {
        this.model = model;
        this.declarations = Declarations.of(model);
        List<Declaration> all = declarations.all();
        if (all.size() >= Cohorts.MANY) {
            all.forEach(statement -> sharing.add(argumentsOf(statement)));
        }
        // Plain Java reads every parameter apart.
        boolean stackable = declarations.priors().size() >= Cohorts.MANY
                && declarations.ofKind(JavaFactor.class).isEmpty();
        this.stacks = new Stacks(
                declarations.priors(),
                stackable ? Cohorts.of(model, sharing, pinned, isLong() ? Declaration.LONGEST_IN_LOOP : 0) : List.of());
        collectParameters();
        collectFactors();
        readStacks();
    }

    /** What a statement reads, which it may share with others. */
    public static List<Node> argumentsOf(Declaration statement) {
        if (statement instanceof Stochastic stochastic) {
            return stochastic.law().family().arguments().stream()
                    .map(argument -> nodeOf(argument.value()))
                    .toList();
        }
        return statement instanceof Factor factor ? List.of(nodeOf(factor.logWeight())) : List.of();
    }

    /** In a shorter model the data merge when they are folded. */
    private boolean isLong() {
        return declarations.all().size() > Declaration.MOST_KEPT;
    }

    /** A stack takes the place of its last member, by when every parent that is not stacked has been declared. */
    private void collectParameters() {

        for (Prior prior : declarations.priors()) {
            Node vector = stacks.holding(prior.node());
            if (vector == null || stacks.isLast(prior)) {
                parameters.add(vector == null ? Parameter.of(model, prior) : stack(vector));
            }
        }
    }

    private Parameter stack(Node vector) {
        List<Prior> members = stacks.membersOf(vector);
        Loop densities = new Loop(stacks::element, sharing);
        members.forEach(member -> densities.add(Joint.logDensity(model, member)));
        return new Parameter(
                vector.op().symbol(),
                vector,
                Holding.asDeclared(vector),
                stacks.supportOf(vector),
                densities.vector(),
                Lazy.of(() -> drawOf(members)),
                members);
    }

    private Optional<Node> drawOf(List<Prior> members) {
        Loop draws = new Loop(stacks::element, sharing);
        for (Prior member : members) {
            Optional<Node> draw = member.law().findDraw(member.node().shape());
            if (draw.isEmpty()) {
                return draw;
            }
            draws.add(draw.get());
        }
        return Optional.of(draws.vector());
    }

    private void collectFactors() {
        Loop data = new Loop(stacks::element, sharing);
        for (Declaration statement : declarations.all()) {
            if (!(statement instanceof Prior || statement instanceof Tracked)) {
                Node logDensity = Joint.logDensity(model, statement);
                if (!(isLong() && logDensity.size() <= LONGEST_UNROLLED && data.tryToAdd(logDensity))) {
                    factors.add(logDensity);
                }
            }
        }
        factors.addAll(data.parts());
    }

    /** Makes all that was collected read the stacks in place of their members. */
    private void readStacks() {
        List<Node> roots = new ArrayList<>(factors);
        parameters.forEach(parameter -> roots.add(parameter.logDensity()));
        List<Node> restated = restate(roots);
        Map<Node, Integer> places = new IdentityHashMap<>();
        for (int i = 0; i < parameters.size() && restated != roots; i++) {
            int place = i;
            places.put(parameters.get(i).node(), i);
            Parameter parameter = parameters.get(i).rewritten(restated.get(factors.size() + i), node -> restate(
                            List.of(node))
                    .get(0));
            // A stack that reads itself, as a chain does, cannot be drawn in one go.
            parameters.set(i, parameter.drawingOnlyFrom(variable -> places.getOrDefault(variable, place) < place));
        }
        Collections.copy(factors, restated.subList(0, factors.size()));
    }

    /** Each after those that its draw reads. */
    public List<Parameter> parameters() {
        return parameters;
    }

    /** The log densities of the data, and any other terms. */
    public List<Node> factors() {
        return factors;
    }

    /** Expressions of the declared parameters, as ones of the stacks, with their long sums as sums over arrays. */
    public List<Node> restate(List<Node> roots) {
        if (stacks.isEmpty() && roots.stream().allMatch(root -> root.depth() <= Graphs.DEEPEST_RECURSION)) {
            return roots;
        }
        Map<Node, Node> sums = LongSums.in(Graphs.order(roots), roots, stacks::element);
        List<Node> flat = Graphs.rewrite(roots, sums::containsKey, (old, rebuilt) -> sums.getOrDefault(old, rebuilt));
        return Graphs.rewrite(flat, (old, rebuilt) -> stacks.element(rebuilt));
    }
}
