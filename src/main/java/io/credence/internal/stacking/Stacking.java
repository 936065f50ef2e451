package io.credence.internal.stacking;

import static io.credence.internal.expr.Nodes.exprOf;
import static io.credence.internal.expr.Nodes.nodeOf;

import io.credence.distribution.Distribution;
import io.credence.distribution.Family;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.density.Joint;
import io.credence.internal.distribution.Law;
import io.credence.internal.expr.Nodes;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.model.Declaration;
import io.credence.internal.model.Declaration.Factor;
import io.credence.internal.model.Declaration.JavaFactor;
import io.credence.internal.model.Declaration.Prior;
import io.credence.internal.model.Declaration.Simulated;
import io.credence.internal.model.Declaration.Stochastic;
import io.credence.internal.model.Declaration.Tracked;
import io.credence.internal.model.Declarations;
import io.credence.model.Model;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Restates a model that loops declared, with each loop's priors as one vector and its data as one term. */
public final class Stacking {
    /** The prior of a stack, or of a parameter that reads one. Its density is kept in its declaration. */
    private record Restated(
            String name, Support support, @Nullable Node drawn) implements Distribution {
        @Override
        public Expr draw(Noise noise) {
            return drawn == null ? Distribution.super.draw(noise) : exprOf(drawn);
        }
    }

    /** A statement to be, whose expressions may still read the original parameters. */
    private record Draft(List<Node> expressions, Function<List<Node>, Declaration> finish) {}

    /** A longer array of data is worth a term of its own. */
    private static final int LONGEST_UNROLLED = 1_000;

    private final Model original;
    private final Declarations declarations;
    private final Sharing sharing = new Sharing();
    private final Stacks stacks;
    private final Set<Node> declared = new HashSet<>();
    private final Map<Expr, Expr> queries = new IdentityHashMap<>();
    private final Model restated;

    /**
     * @param pinned expressions whose parameters must not be stacked
     * @param queries expressions that will be asked for by {@link #restated(Expr)}
     */
    public Stacking(Model model, Collection<? extends Expr> pinned, List<Expr> queries) {
        this.original = model;
        this.declarations = Declarations.of(model);
        List<Declaration> all = declarations.all();
        boolean hasDensity = declarations.ofKind(Simulated.class).isEmpty();
        if (all.size() >= Cohorts.MANY) {
            all.forEach(statement -> sharing.add(argumentsOf(statement)));
        }
        // Plain Java asks for parameters by their handles.
        boolean stackable = hasDensity
                && declarations.priors().size() >= Cohorts.MANY
                && declarations.ofKind(JavaFactor.class).isEmpty();
        this.stacks = new Stacks(
                declarations.priors(),
                stackable
                        ? Cohorts.of(
                                model,
                                sharing,
                                pinned.stream().map(Nodes::nodeOf).toList(),
                                isLong() ? Declaration.LONGEST_IN_LOOP : 0)
                        : List.of());
        this.restated = hasDensity && (!stacks.isEmpty() || isLong() || isDeep()) ? restate(queries) : model;
    }

    private static List<Node> argumentsOf(Declaration statement) {
        if (statement instanceof Stochastic stochastic) {
            return stochastic.law().family().arguments().stream()
                    .map(argument -> nodeOf(argument.value()))
                    .toList();
        }
        return statement instanceof Factor factor ? List.of(nodeOf(factor.logWeight())) : List.of();
    }

    /** In a shorter model the data keep their names, for the sake of messages, and merge when they are folded. */
    private boolean isLong() {
        return declarations.all().size() > Declaration.MOST_KEPT;
    }

    private boolean isDeep() {
        return declarations.all().stream()
                .flatMap(statement -> argumentsOf(statement).stream())
                .anyMatch(node -> node.depth() > Graphs.DEEPEST_RECURSION);
    }

    private Model restate(List<Expr> asked) {
        List<Draft> drafts = drafts();
        List<Node> roots = new ArrayList<>();
        drafts.forEach(draft -> roots.addAll(draft.expressions));
        asked.forEach(query -> roots.add(nodeOf(query)));
        List<Node> rewritten = rewritten(roots);
        List<Declaration> statements = new ArrayList<>();
        int next = 0;
        for (Draft draft : drafts) {
            statements.add(draft.finish.apply(rewritten.subList(next, next + draft.expressions.size())));
            next += draft.expressions.size();
        }
        for (Expr query : asked) {
            Node node = rewritten.get(next++);
            queries.putIfAbsent(query, node == nodeOf(query) ? query : exprOf(node));
        }
        return declarations.restated(statements);
    }

    private List<Node> rewritten(List<Node> roots) {
        Map<Node, Node> sums = LongSums.in(Graphs.order(roots), roots, stacks::element);
        List<Node> flat = Graphs.rewrite(roots, sums::containsKey, (old, rebuilt) -> sums.getOrDefault(old, rebuilt));
        return Graphs.rewrite(flat, (old, rebuilt) -> stacks.element(rebuilt));
    }

    /** A stack takes the place of its last member, by when every parent that is not stacked has been declared. */
    private List<Draft> drafts() {
        List<Draft> drafts = new ArrayList<>();
        List<Declaration> looped = new ArrayList<>();
        Loop data = new Loop(stacks::element, sharing);
        for (Declaration statement : declarations.all()) {
            if (statement instanceof Prior prior) {
                Node vector = stacks.holding(prior.node());
                if (vector == null) {
                    drafts.add(apart(prior));
                } else if (stacks.isLast(prior)) {
                    drafts.add(stack(vector));
                }
            } else if (statement instanceof Tracked tracked) {
                drafts.add(draft(tracked, nodeOf(tracked.value()), node -> new Tracked(tracked.name(), exprOf(node))));
            } else if (statement instanceof JavaFactor) {
                drafts.add(new Draft(List.of(), none -> statement));
            } else {
                Node logDensity = Joint.logDensity(original, statement);
                if (isLong() && logDensity.size() <= LONGEST_UNROLLED && data.tryToAdd(logDensity)) {
                    looped.add(statement);
                } else {
                    drafts.add(draft(statement, logDensity, node -> new Factor(statement.name(), exprOf(node))));
                }
            }
        }
        for (Node part : data.parts()) {
            drafts.add(new Draft(List.of(part), nodes -> new Factor(Stacks.nameOf(looped), exprOf(nodes.get(0)))));
        }
        return drafts;
    }

    private static Draft draft(Declaration statement, Node expression, Function<Node, Declaration> changed) {
        return new Draft(
                List.of(expression), nodes -> nodes.get(0) == expression ? statement : changed.apply(nodes.get(0)));
    }

    private Draft apart(Prior prior) {
        List<Node> expressions = new ArrayList<>(List.of(Joint.logDensity(original, prior)));
        prior.law().findDraw(prior.node().shape()).ifPresent(expressions::add);
        Family family = prior.law().family();
        return new Draft(expressions, nodes -> {
            Prior result = nodes.get(0) == expressions.get(0) || !Cohorts.isRestatable(prior)
                    ? prior
                    : prior(prior.name(), prior.value(), family.name(), family.support(), nodes);
            declared.add(prior.node());
            return result;
        });
    }

    private Draft stack(Node vector) {
        List<Prior> members = stacks.membersOf(vector);
        Loop densities = new Loop(stacks::element, sharing);
        Loop draws = new Loop(stacks::element, sharing);
        boolean drawable = true;
        for (Prior member : members) {
            densities.add(Joint.logDensity(original, member));
            Optional<Node> draw = drawable ? member.law().findDraw(member.node().shape()) : Optional.empty();
            draw.ifPresent(draws::add);
            drawable = draw.isPresent();
        }
        String family = members.get(0).law().family().name();
        return new Draft(
                drawable ? List.of(densities.vector(), draws.vector()) : List.of(densities.vector()),
                nodes -> prior(vector.op().symbol(), exprOf(vector), family, stacks.supportOf(vector), nodes));
    }

    /** From a density and perhaps a draw. A stack that reads itself, as a chain does, cannot be drawn in one go. */
    private Prior prior(String name, Expr value, String family, Support support, List<Node> formulas) {
        List<Node> draw = formulas.subList(1, formulas.size());
        boolean drawable = !draw.isEmpty() && declared.containsAll(Graphs.variables(draw));
        declared.add(nodeOf(value));
        return new Prior(
                name, value, new Law(new Restated(family, support, drawable ? draw.get(0) : null)), formulas.get(0));
    }

    /** The model to run: the original, where there is nothing to restate. */
    public Model model() {
        return restated;
    }

    public boolean changesNothing() {
        return restated == original;
    }

    /** One of the queries, as an expression of the restated model. */
    public Expr restated(Expr query) {
        return queries.getOrDefault(query, query);
    }

    /** The original parameters that one of the restated model's quantities holds; none unless it is a stack. */
    public List<Prior> membersOf(Expr quantity) {
        return stacks.membersOf(nodeOf(quantity));
    }
}
