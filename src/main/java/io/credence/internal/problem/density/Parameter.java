package io.credence.internal.problem.density;

import static io.credence.internal.language.expr.Nodes.subscriptOf;

import io.credence.distribution.MatrixDistribution;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.constraint.Constraint;
import io.credence.internal.graph.constraint.LogScale;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.problem.fold.Term;
import io.credence.model.Model;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An array of unknowns as engines see it: one of a model's priors or a loop of them, perhaps held as logs.
 *
 * @param logDensity of its prior, for each independent part; it assumes that the value is inside its fixed bounds
 * @param draws makes a draw from that prior, if there is one
 * @param members the declared parameters that it holds, end to end
 */
public record Parameter(
        String name,
        Node node,
        Holding holding,
        Constraint support,
        Node logDensity,
        Supplier<Optional<Node>> draws,
        List<Prior> members) {

    public static Parameter of(Model model, Prior prior) {
        return of(prior, Joint.logDensity(model, prior));
    }

    public static Parameter of(Prior prior, Node logDensity) {
        return new Parameter(
                prior.name(),
                prior.node(),
                Holding.asDeclared(prior.node()),
                prior.law().constraint(),
                logDensity,
                Lazy.of(() -> prior.law().findDraw(prior.node().shape())),
                List.of(prior));
    }

    /** The same parameter, with what it reads of others rewritten. */
    public Parameter rewritten(Node newLogDensity, UnaryOperator<Node> rewrite) {
        return new Parameter(
                name,
                node,
                holding.rewritten(rewrite),
                support.rewritten(rewrite),
                newLogDensity,
                Lazy.of(() -> draw().map(rewrite)),
                members);
    }

    /** The same parameter, without its draw if that reads any other variable than these. */
    public Parameter drawingOnlyFrom(Predicate<Node> known) {
        Supplier<Optional<Node>> possible = Lazy.of(() ->
                draw().filter(draw -> Graphs.variables(List.of(draw)).stream().allMatch(known)));
        return new Parameter(name, node, holding, support, logDensity, possible, members);
    }

    public Optional<Node> draw() {
        return draws.get();
    }

    /** The members' declared values. */
    public Node values() {
        return holding.values();
    }

    /** How it holds them, if as logs. */
    public @Nullable LogScale scale() {
        return holding.scale();
    }

    /** Its variable for these declared values, given its parents at a point. */
    public double[] hold(double[] declared, Point point) {
        Routine routine = point.evaluate(List.of(holding.variable().apply(Constant.of(node.shape(), declared))));
        routine.run();
        return routine.output(0);
    }

    /** The variables that its prior reads, other than itself. */
    public List<Node> parents() {
        return Graphs.variables(List.of(logDensity)).stream()
                .filter(variable -> variable != node)
                .toList();
    }

    public boolean isDiscrete() {
        return support.isDiscrete();
    }

    /** True if the prior is constant over an unbounded support, and so improper. */
    public boolean isFlat() {
        return logDensity.isConstant() && !node.range().isBounded();
    }

    /** Guards for whatever part of its support its variable's range does not ensure. */
    public List<Term> supportGuards() {
        return support.conditions(node).stream()
                .map(condition -> Term.guard(condition.holds()))
                .filter(Term::isGuard)
                .toList();
    }

    /** True if the support restricts nothing. */
    public boolean isUnbounded() {
        return support instanceof Bounds bounds && !bounds.hasLower() && !bounds.hasUpper();
    }

    /** True for a parameter whose declared values cannot be negative, or that is a covariance or its factor. */
    public boolean isScale() {
        return values().range().isNonNegative() || members.get(0).law().family() instanceof MatrixDistribution;
    }

    /** True if its declared values range over all numbers, so that a step of 1 in it has no natural size. */
    public boolean isLocation() {
        return isUnbounded() && !isScale();
    }

    /** The numbers that it takes to set it. */
    public int dimension() {
        return support.freeShape(node.shape()).size();
    }

    public String elementName(int element) {
        int rest = element;
        for (Prior member : members) {
            if (rest < member.node().size()) {
                return member.name() + subscriptOf(member.value(), rest);
            }
            rest -= member.node().size();
        }
        throw new IndexOutOfBoundsException(element);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Parameter that && node == that.node;
    }

    @Override
    public int hashCode() {
        return node.hashCode();
    }
}
