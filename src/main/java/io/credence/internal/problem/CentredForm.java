package io.credence.internal.problem;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Broadcast;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.algebra.CumulativeSum;
import io.credence.internal.graph.sequence.LinearRecurrence;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.numeric.sparse.SparseRows;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Centring;
import io.credence.internal.problem.density.Degree;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.problem.gaussian.LinearForm;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Where a model reads a vector only after scaling it, or puts it through a linear recurrence, holds that result in its
 * place. A non-centred hierarchy or series then has the sparse precision of a centred one.
 */
final class CentredForm {
    /** These keep a function of continuous parameters from being 0 over a whole region. */
    private static final Set<Op> ANALYTIC = Set.of(
            Binary.ADD,
            Binary.SUBTRACT,
            Binary.MULTIPLY,
            Binary.WEIGH,
            Binary.DIVIDE,
            Binary.POWER,
            Unary.NEG,
            Unary.SQRT,
            Unary.SQUARE,
            Unary.RECIPROCAL,
            Concat.CONCAT);

    /** Added to a scale that can underflow, so that the vector can be divided by it. */
    private static final double NEXT_TO_NOTHING = 1e-100;

    private final Parameter vector;
    private final List<Node> otherPriors;
    private final List<Node> readers;
    private final List<Node> order;
    private final Set<Node> dependents;

    /** Their priors pile up so near a bound that the steps of a series would be lost in the rounding of its states. */
    private final List<Node> heldAsLogs;

    private CentredForm(Parameter vector, Statements statements) {
        this.vector = vector;
        this.otherPriors = statements.parameters().stream()
                .filter(one -> !one.equals(vector))
                .map(Parameter::logDensity)
                .toList();
        this.readers = Stream.concat(otherPriors.stream(), statements.factors().stream())
                .toList();
        this.order = Graphs.order(readers);
        this.heldAsLogs = statements.parameters().stream()
                .filter(one -> one.scale() != null)
                .map(Parameter::node)
                .toList();
        this.dependents = Graphs.dependents(order, node -> node == vector.node());
    }

    /** One such step. */
    static Optional<Reparameterisation.Change> of(Parameter vector, Statements statements) {
        CentredForm form = new CentredForm(vector, statements);
        return form.scaled().or(form::accumulated).filter(change -> vector.draw()
                .isPresent());
    }

    private Optional<Reparameterisation.Change> scaled() {
        Node scale = Node.ONE;
        List<Node> products = List.of(vector.node());
        for (List<Node> users = usersOf(products); !users.isEmpty(); users = usersOf(products)) {
            Set<Node> factors = new HashSet<>();
            for (Node user : users) {
                user.inputs().stream().filter(Predicate.not(products::contains)).forEach(factors::add);
            }
            boolean alike =
                    users.stream().allMatch(user -> user.op() == Binary.MULTIPLY && user.input(0) != user.input(1));
            if (!alike
                    || factors.size() != 1
                    || !isPositive(
                            factors.iterator().next(),
                            exponential -> isDeclared() && recurrence().isEmpty())) {
                break;
            }
            scale = scale.times(factors.iterator().next());
            products = users;
        }
        if (scale.isConstant()) {
            return Optional.empty();
        }
        Node variable = Variable.placeholder(vector.name(), vector.node().shape());
        Node product = variable;
        if (!isPositive(scale, exponential -> false)) {
            product = variable.times(scale.div(scale.plus(NEXT_TO_NOTHING)));
            scale = scale.plus(NEXT_TO_NOTHING);
        }
        Map<Node, Node> replacements = new IdentityHashMap<>(Map.of(vector.node(), variable.div(scale)));
        for (Node one : products) {
            replacements.put(one, product);
        }
        return Optional.of(
                change(variable, scale::times, replacements, scale.log().broadcast(variable.shape())));
    }

    /** False after an earlier step, whose floor would otherwise be taken for a further scale. */
    private boolean isDeclared() {
        return vector.values() == vector.node();
    }

    private List<Node> usersOf(List<Node> nodes) {
        return readers.stream().anyMatch(nodes::contains)
                ? List.of()
                : order.stream()
                        .filter(node -> node.inputs().stream().anyMatch(nodes::contains))
                        .toList();
    }

    private Optional<Reparameterisation.Change> accumulated() {
        return recurrence()
                .filter(states -> !dependents.contains(LinearRecurrence.multipliersOf(states))
                        && !Graphs.order(otherPriors, node -> node == states).contains(vector.node()))
                .flatMap(this::asStates);
    }

    private Optional<Node> recurrence() {
        return order.stream()
                .filter(node -> dependents.contains(node) && node.shape().rank() == 1)
                .filter(node -> node.op() == CumulativeSum.FORWARD || node.op() == LinearRecurrence.FORWARD)
                .findFirst();
    }

    /** Each of the last addends must have one element of the vector. Those before them are a start. */
    private Optional<Reparameterisation.Change> asStates(Node states) {
        Node addends = LinearRecurrence.addendsOf(states);
        int size = vector.node().size();
        int start = states.size() - size;
        LinearForm form = start >= 0 && Degree.of(addends, node -> node == vector.node()) == 1
                ? LinearForm.of(addends, Block.of(vector))
                : null;
        if (form == null
                || !Arrays.equals(
                        form.pattern().rows(), Indices.run(start, size).array())
                || Arrays.stream(form.pattern().columns()).distinct().count() < size
                || !isPositive(
                        form.values(),
                        exponential -> Collections.disjoint(Graphs.variables(List.of(exponential)), heldAsLogs))) {
            return Optional.empty();
        }
        Shape shape = Shape.vector(size);
        Node offsets = Graphs.substitute(
                addends, Map.of(vector.node(), Node.ZERO.broadcast(vector.node().shape())));
        Node all = LinearRecurrence.multipliersOf(states);
        Node multipliers = all.isScalar() ? all : Gather.slice(all, start, Shape.vector(size - 1));
        Node withoutVector = LinearRecurrence.FORWARD.of(
                all.isScalar() ? all : Gather.slice(all, 0, Shape.vector(start)),
                Gather.slice(offsets, 0, Shape.vector(start + 1)));
        Node shifts = Concat.of(List.of(
                Gather.slice(withoutVector, start, Shape.SCALAR),
                Gather.slice(offsets, start + 1, Shape.vector(size - 1))));

        Node variable = Variable.placeholder(vector.name(), vector.node().shape());
        Node steps = LinearRecurrence.addendsFor(multipliers, variable.reshape(shape));
        Indices elements = new Indices(form.pattern().columns());
        Indices rows = new Indices(SparseRows.grouping(elements.array(), size).columns());
        Map<Node, Node> replacements = Map.of(
                vector.node(),
                Gather.of(steps.minus(shifts).div(form.values()), rows, variable.shape()),
                states,
                start == 0
                        ? variable.reshape(shape)
                        : Concat.of(List.of(Gather.slice(withoutVector, 0, Shape.vector(start)), variable)));
        UnaryOperator<Node> forward = old -> LinearRecurrence.FORWARD
                .of(multipliers, Gather.of(old, elements).times(form.values()).plus(shifts))
                .reshape(variable.shape());
        return Optional.of(
                change(variable, forward, replacements, form.values().log().sum()));
    }

    private Reparameterisation.Change change(
            Node variable, UnaryOperator<Node> forward, Map<Node, Node> replacements, Node logJacobian) {
        Node logDensity = Graphs.substitute(vector.logDensity(), replacements);
        return new Reparameterisation.Change(
                vector,
                variable,
                forward,
                replacements,
                logDensity.shape().equals(logJacobian.shape())
                        ? logDensity.minus(logJacobian)
                        : logDensity.sum().minus(logJacobian.sum()),
                Lazy.of(() -> vector.draw().map(draw -> forward.apply(Centring.withoutGuards(draw)))));
    }

    /** Almost surely. An exponential can underflow, so the caller judges each. */
    private static boolean isPositive(Node scale, Predicate<Node> takesExponential) {
        return scale.range().isNonNegative()
                && Graphs.order(List.of(scale)).stream().allMatch(node -> {
                    Op op = node.op();
                    return node.isConstant()
                            ? Arrays.stream(node.values()).allMatch(value -> value != 0)
                            : op instanceof Variable
                                    ? !node.range().whole()
                                    : ANALYTIC.contains(op)
                                            || (op == Unary.EXP && takesExponential.test(node))
                                            || op instanceof Gather
                                            || op instanceof Broadcast
                                            || op instanceof Scatter;
                });
    }
}
