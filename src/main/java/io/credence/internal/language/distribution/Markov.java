package io.credence.internal.language.distribution;

import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.groupsOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.MarkovChain;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Levels;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Lookup;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.algebra.Columns;
import io.credence.internal.graph.sequence.MarkovPaths;
import io.credence.internal.graph.sequence.Succession;
import io.credence.internal.graph.sequence.Trellis;
import io.credence.internal.language.expr.Nodes;
import io.credence.internal.numeric.memory.Heap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Markov chains, one for each series.
 *
 * @param initial a vector for all series, or a row for each
 * @param transitions the one matrix of all steps; or, if they vary, one for each state, with a row for each step
 */
public record Markov(Succession order, Expr initial, List<Mat> transitions, boolean varies)
        implements MarkovChain, Composite {
    public Markov {
        transitions = List.copyOf(transitions);
        int states = Columns.count(nodeOf(initial));
        Shape each = Shape.matrix(varies ? order.rows() : states, states);
        if (varies && transitions.size() != states) {
            throw new IllegalArgumentException("initial has " + states + " states, but transitions has "
                    + transitions.size() + " matrices. Give one matrix for each state that a step may come from.");
        }
        for (Mat transition : transitions) {
            if (!nodeOf(transition).shape().equals(each)) {
                throw new IllegalArgumentException(
                        "transition is " + nodeOf(transition).shape() + ", but a chain of "
                                + order.rows() + " steps among " + states + " states takes " + each
                                + ". Give it a row for each "
                                + (varies ? "step" : "state") + ", and a column for each initial probability.");
            }
        }
    }

    public static Markov ofOneSeries(Vec initial, List<Mat> transitions, boolean varies, int steps) {
        Heap.requireArray("A Markov chain", steps);
        return new Markov(new Succession(new int[Shape.vector(steps).size()]), initial, transitions, varies);
    }

    /** Rows of {@code initial} that have names are matched to the series by name. */
    public static Markov ofSeries(Expr initial, List<Mat> transitions, boolean varies, Levels series) {
        Levels names = groupsOf(initial, 0);
        Expr bySeries = initial instanceof Mat rows && names != null
                ? rows.selectRows(series.labels().stream().mapToInt(names::code).toArray())
                : initial;
        if (bySeries instanceof Real || (bySeries instanceof Mat rows && rows.rows() != series.size())) {
            throw new IllegalArgumentException("initial is " + nodeOf(initial).shape() + ", but there are "
                    + series.size() + " series. Give one vector for all, or a matrix with a row for each.");
        }
        return new Markov(new Succession(series.codes()), bySeries, transitions, varies);
    }

    @Override
    public int states() {
        return Columns.count(nodeOf(initial));
    }

    @Override
    public int length() {
        return order.rows();
    }

    @Override
    public Support support() {
        return Support.integers(0, states() - 1);
    }

    @Override
    public List<Argument> arguments() {
        List<Argument> arguments = new ArrayList<>();
        arguments.add(
                initial instanceof Mat rows
                        ? Argument.matrix("initial", rows, Support.simplex())
                        : Argument.vector("initial", initial, Support.simplex()));
        for (int from = 0; from < transitions.size(); from++) {
            arguments.add(Argument.matrix(
                    varies ? "transitions[" + from + "]" : "transition", transitions.get(from), Support.simplex()));
        }
        return arguments;
    }

    /** A square matrix, or one for each step, end to end. */
    private Node matrices() {
        return transitions.stream().map(Nodes::nodeOf).reduce(Columns::join).orElseThrow();
    }

    public Trellis trellis(Node logEmissions) {
        return new Trellis(order, nodeOf(initial), matrices(), logEmissions);
    }

    @Override
    public Real logDensity(Vec x) {
        Node state = Lookup.clamped(nodeOf(x), states());
        Indices first = rows(row -> order.previous(row) < 0);
        Indices later = rows(row -> order.previous(row) >= 0);
        Node before = Gather.of(state, Indices.of(later.count(), i -> order.previous(later.get(i))));
        Node starts = offsets(first, row -> initial instanceof Mat ? order.series(row) * states() : 0)
                .plus(Gather.of(state, first));
        Node moves = offsets(later, row -> varies ? row * states() * states() : 0)
                .plus(before.times(states()))
                .plus(Gather.of(state, later));
        return (Real) exprOf(Lookup.of(nodeOf(initial), starts)
                .log()
                .sum()
                .plus(Lookup.of(matrices(), moves).log().sum()));
    }

    private Indices rows(IntPredicate test) {
        return new Indices(IntStream.range(0, length()).filter(test).toArray());
    }

    private static Node offsets(Indices rows, IntUnaryOperator offset) {
        return Constant.of(
                Arrays.stream(rows.array()).map(offset).asDoubleStream().toArray());
    }

    @Override
    public Vec draw(Noise noise) {
        return path();
    }

    public Vec path() {
        return (Vec) exprOf(MarkovPaths.forward(order, states(), nodeOf(initial), matrices()));
    }

    @Override
    public String written(Function<Argument, String> argument) {
        return "markovChain(" + writtenArguments(argument) + ")";
    }

    public String writtenArguments(Function<Argument, String> argument) {
        return arguments().stream().map(argument).collect(Collectors.joining(", ", "", ", " + length()));
    }
}
