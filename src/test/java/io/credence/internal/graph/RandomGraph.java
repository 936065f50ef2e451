package io.credence.internal.graph;

import io.credence.internal.graph.algebra.Bracket;
import io.credence.internal.graph.algebra.Cholesky;
import io.credence.internal.graph.algebra.Columns;
import io.credence.internal.graph.algebra.CumulativeSum;
import io.credence.internal.graph.algebra.LogDeterminant;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.internal.graph.algebra.RowMaximum;
import io.credence.internal.graph.algebra.Solve;
import io.credence.internal.graph.algebra.Squares;
import io.credence.internal.graph.algebra.TriangularSolve;
import io.credence.internal.graph.sequence.Itinerary;
import io.credence.internal.graph.sequence.Lags;
import io.credence.internal.graph.sequence.LinearFlow;
import io.credence.internal.graph.sequence.OdeSystem;
import io.credence.internal.graph.sequence.Recurrences;
import io.credence.internal.graph.sequence.Succession;
import io.credence.internal.graph.sequence.Trellis;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.analysis.interpolation.LinearInterpolator;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.ejml.simple.SimpleMatrix;

/**
 * A random graph over every primitive, with a point at which it is smooth and moderate. Each node comes with its value
 * there, worked out by plain Java from the operations as they were written, before any rewriting.
 */
public final class RandomGraph {
    /** A node and what it must evaluate to. */
    public record Known(Node node, double[] value) {
        Shape shape() {
            return node.shape();
        }

        double at(int i) {
            return value[node.isScalar() ? 0 : i];
        }

        SimpleMatrix matrix() {
            return new SimpleMatrix(shape().rows(), shape().columns(), true, value);
        }
    }

    /** How far every value stays from a kink, a jump or the edge of a domain. */
    private static final double MARGIN = 0.02;

    private static final double LARGEST = 30;
    private static final int[] LENGTHS = {0, 1, 2, 3, 3, 4, 4, 12, 70};
    private static final double[] LITERALS = {0, 1, 1, -1, 2, 0.5, -0.5, -2, 3};

    private final Random random;
    private final Scope scope = new Scope(null);
    private final Map<Node, double[]> point = new LinkedHashMap<>();
    private final List<Known> made = new ArrayList<>();

    private RandomGraph(long seed) {
        this.random = new Random(new SplittableRandom(seed).nextLong());
    }

    public static RandomGraph of(long seed) {
        RandomGraph graph = new RandomGraph(seed);
        for (int i = 3 + graph.random.nextInt(25); i > 0; i--) {
            graph.grow();
        }
        return graph;
    }

    /** Every node that was made, each with its value. */
    public List<Known> known() {
        return made;
    }

    public List<Node> outputs() {
        return made.stream().map(Known::node).toList();
    }

    /** A number that depends on every node. */
    public Node total() {
        Random weights = new Random(made.size());
        return Sum.all(made.stream()
                .map(x -> x.node()
                        .times(Constant.of(
                                x.shape(),
                                weights.doubles(x.node().size(), 0.5, 1.5).toArray()))
                        .sum())
                .toList());
    }

    /** A fresh copy of each variable's value. */
    public Map<Node, double[]> point() {
        Map<Node, double[]> copy = new LinkedHashMap<>();
        point.forEach((variable, value) -> copy.put(variable, value.clone()));
        return copy;
    }

    public List<Node> continuousVariables() {
        return point.keySet().stream()
                .filter(variable -> !variable.range().whole())
                .toList();
    }

    private void grow() {
        Known next =
                switch (random.nextInt(20)) {
                    case 0, 1, 2, 3 -> unary(any(shape()));
                    case 4, 5, 6, 7, 8 -> binary(shape());
                    case 9 -> power(any(shape()));
                    case 10 -> where(shape());
                    case 11, 12 -> gather(any(filled()), shape());
                    case 13 -> scatter(any(array()), filled());
                    case 14 -> lookup(any(Shape.vector(3)), shape());
                    case 15, 16 -> rearrangement();
                    case 17 -> random.nextInt(3) == 0 ? seriesFunction(any(Shape.vector(length()))) : product();
                    case 18 -> algebra(1 + random.nextInt(3));
                    default -> sequence(length());
                };
        if (Arrays.stream(next.value()).allMatch(value -> Math.abs(value) <= LARGEST)) {
            made.add(next);
        }
    }

    private int length() {
        return LENGTHS[random.nextInt(LENGTHS.length)];
    }

    /** Mostly the shape of the newest node, so that operations pile up. */
    private Shape shape() {
        if (!made.isEmpty() && random.nextInt(3) > 0) {
            return made.get(made.size() - 1).shape();
        }
        return switch (random.nextInt(4)) {
            case 0 -> Shape.SCALAR;
            case 1 -> Shape.matrix(random.nextInt(4), 1 + random.nextInt(3));
            default -> Shape.vector(length());
        };
    }

    private Shape array() {
        Shape shape = shape();
        return shape.isScalar() ? Shape.vector(length()) : shape;
    }

    private Shape filled() {
        Shape shape = array();
        return shape.size() == 0 ? Shape.vector(2) : shape;
    }

    private Known any(Shape shape) {
        List<Known> fitting = made.stream().filter(x -> x.shape().equals(shape)).toList();
        if (!fitting.isEmpty() && random.nextInt(4) > 0) {
            return fitting.get(random.nextBoolean() ? fitting.size() - 1 : random.nextInt(fitting.size()));
        }
        return leaf(shape);
    }

    private Known leaf(Shape shape) {
        return switch (random.nextInt(7)) {
            case 0 -> constant(shape, i -> random.nextDouble(-2, 2));
            case 1 -> constant(shape, i -> LITERALS[random.nextInt(LITERALS.length)]);
            case 2 -> variable(shape, Range.UNIT, i -> random.nextDouble(0.1, 0.9));
            case 3, 4 -> variable(shape, Range.NON_NEGATIVE, i -> random.nextDouble(0.3, 2));
            default -> variable(shape, Range.ANY, i -> random.nextDouble(-2, 2));
        };
    }

    private Known operand(Shape shape) {
        return any(random.nextInt(3) == 0 ? Shape.SCALAR : shape);
    }

    private static Known known(Node node, IntToDoubleFunction element) {
        return new Known(
                node, IntStream.range(0, node.size()).mapToDouble(element).toArray());
    }

    private static Known constant(Shape shape, IntToDoubleFunction element) {
        double[] value = IntStream.range(0, shape.size()).mapToDouble(element).toArray();
        return new Known(Constant.of(shape, value), value);
    }

    private Known variable(Shape shape, Range range, IntToDoubleFunction element) {
        Known variable = known(Variable.parameter("v" + point.size(), shape, range, scope, point.size()), element);
        point.put(variable.node(), variable.value());
        return variable;
    }

    private Known unary(Known x) {
        Unary op = Unary.values()[random.nextInt(Unary.values().length)];
        return known(op.of(x.node()), i -> ifSmooth(op::at, x.at(i)));
    }

    private Known power(Known x) {
        double exponent = LITERALS[random.nextInt(LITERALS.length)];
        return known(x.node().pow(exponent), i -> ifSmooth(base -> Math.pow(base, exponent), x.at(i)));
    }

    /** The function's value, or NaN near a point where it is not smooth. */
    private static double ifSmooth(DoubleUnaryOperator f, double x) {
        double bend = f.applyAsDouble(x + MARGIN) - 2 * f.applyAsDouble(x) + f.applyAsDouble(x - MARGIN);
        return Math.abs(bend) < 20 * MARGIN * MARGIN ? f.applyAsDouble(x) : Double.NaN;
    }

    private Known binary(Shape shape) {
        Binary op = Binary.values()[random.nextInt(random.nextBoolean() ? 5 : Binary.values().length)];
        Known a = op == Binary.GUARD ? condition(shape) : operand(shape);
        Known b = operand(shape);
        return known(op.of(a.node(), b.node()), i -> {
            double inFirst = op == Binary.GUARD ? op.at(a.at(i), b.at(i)) : ifSmooth(x -> op.at(x, b.at(i)), a.at(i));
            return Double.isNaN(inFirst) ? inFirst : ifSmooth(y -> op.at(a.at(i), y), b.at(i));
        });
    }

    private Known condition(Shape shape) {
        return random.nextBoolean()
                ? constant(shape, i -> random.nextInt(2))
                : variable(random.nextBoolean() ? shape : Shape.SCALAR, Range.BOOLEAN, i -> random.nextInt(2));
    }

    /** Half the time the branch that is not taken is NaN. */
    private Known where(Shape shape) {
        Known otherwise = operand(shape);
        if (random.nextBoolean()) {
            Known x = any(shape);
            Node node = Where.of(
                    Binary.GREATER.of(x.node(), Node.ZERO),
                    x.node().pow(0.5).times(otherwise.node()),
                    otherwise.node());
            return known(
                    node,
                    i -> Math.abs(x.at(i)) < 0.2
                            ? Double.NaN
                            : (x.at(i) > 0 ? Math.sqrt(x.at(i)) : 1) * otherwise.at(i));
        }
        Known condition = condition(shape);
        Known then = operand(shape);
        return known(
                Where.of(condition.node(), then.node(), otherwise.node()),
                i -> condition.at(i) != 0 ? then.at(i) : otherwise.at(i));
    }

    private Known gather(Known x, Shape shape) {
        int size = x.node().size();
        Indices indices = shape.size() <= size && random.nextBoolean()
                ? Indices.run(random.nextInt(size - shape.size() + 1), shape.size())
                : Indices.of(shape.size(), i -> random.nextInt(size));
        return known(Gather.of(x.node(), indices, shape), i -> x.at(indices.get(i)));
    }

    private Known scatter(Known x, Shape shape) {
        Indices to = Indices.of(x.node().size(), i -> random.nextInt(shape.size()));
        return known(Scatter.of(x.node(), to, shape), place -> IntStream.range(0, to.count())
                .filter(i -> to.get(i) == place)
                .mapToDouble(x::at)
                .sum());
    }

    private Known lookup(Known x, Shape shape) {
        Known index = variable(shape, new Range(0, 2, true), i -> random.nextInt(3));
        return known(Lookup.of(x.node(), index.node()), i -> x.at((int) index.at(i)));
    }

    private Known rearrangement() {
        Known x = any(shape());
        Known other = any(shape());
        Known row = any(Shape.vector(1 + random.nextInt(4)));
        int size = x.node().size();
        int width = Math.max(1, Columns.count(x.node()));
        return switch (random.nextInt(7)) {
            case 0, 1 -> known(x.node().sum(), i -> Arrays.stream(x.value()).sum());
            case 2 -> known(Concat.of(List.of(x.node(), other.node())), i -> i < size ? x.at(i) : other.at(i - size));
            case 3 ->
                known(x.node().reshape(x.shape().rank() == 1 ? Shape.matrix(size, 1) : Shape.vector(size)), x::at);
            case 4 ->
                known(x.node().sum().broadcast(shape()), i -> Arrays.stream(x.value())
                        .sum());
            case 5 ->
                known(CumulativeSum.FORWARD.of(x.node()), i -> Arrays.stream(x.value(), i - i % width, i + 1)
                        .sum());
            default ->
                known(
                        RowMaximum.logSumExp(row.node()),
                        i -> Math.log(Arrays.stream(row.value()).map(Math::exp).sum()));
        };
    }

    private Known product() {
        int inner = random.nextInt(4);
        int rows = random.nextInt(4) == 0 ? -1 : length();
        int columns = random.nextBoolean() ? -1 : random.nextInt(4);
        Known a = any(rows < 0 ? Shape.vector(inner) : Shape.matrix(rows, inner));
        Known b = any(columns < 0 ? Shape.vector(inner) : Shape.matrix(inner, columns));
        int width = Math.abs(columns);
        return known(MatrixProduct.of(a.node(), b.node()), i -> IntStream.range(0, inner)
                .mapToDouble(k -> a.at(i / width * inner + k) * b.at(k * width + i % width))
                .sum());
    }

    private Known algebra(int n) {
        Known root = leaf(Shape.matrix(n, n));
        Known ridge = constant(root.shape(), i -> i % (n + 1) == 0 ? 2 : 0);
        Known skew = constant(root.shape(), i -> i / n < i % n ? 0.5 : 0);
        Node positive = Squares.timesTranspose(root.node()).plus(ridge.node());
        SimpleMatrix matrix = root.matrix().mult(root.matrix().transpose()).plus(ridge.matrix());
        SimpleMatrix skewed = matrix.plus(skew.matrix());
        SimpleMatrix factor =
                new SimpleMatrix(new CholeskyDecomposition(MatrixUtils.createRealMatrix(matrix.toArray2()))
                        .getL()
                        .getData());
        Known sides = any(random.nextBoolean() ? Shape.vector(n) : Shape.matrix(1 + random.nextInt(3), n));
        SimpleMatrix columns = new SimpleMatrix(n, sides.value().length / n, false, sides.value());
        return switch (random.nextInt(6)) {
            case 5 -> known(LinearFlow.exponential(root.node()), exponential(root.matrix())::get);
            case 0 -> known(Cholesky.of(positive), factor::get);
            case 1 -> known(LogDeterminant.of(positive.plus(skew.node())), i -> Math.log(skewed.determinant()));
            case 2 ->
                known(
                        Solve.of(positive.plus(skew.node()), sides.node()),
                        skewed.solve(columns).transpose()::get);
            case 3 ->
                known(
                        TriangularSolve.LOWER.of(Cholesky.of(positive), sides.node()),
                        factor.solve(columns).transpose()::get);
            default ->
                known(
                        TriangularSolve.TRANSPOSED.of(Cholesky.of(positive), sides.node()),
                        factor.transpose().solve(columns).transpose()::get);
        };
    }

    private static SimpleMatrix exponential(SimpleMatrix matrix) {
        SimpleMatrix term = SimpleMatrix.identity(matrix.getNumRows());
        SimpleMatrix sum = term;
        for (int k = 1; k < 80; k++) {
            term = term.mult(matrix).divide(k);
            sum = sum.plus(term);
        }
        return sum;
    }

    private Known seriesFunction(Known x) {
        int[] series = random.ints(x.node().size(), 0, 2).toArray();
        Known other = any(Shape.vector(3));
        IntFunction<double[]> history = row -> IntStream.iterate(row, i -> i >= 0, i -> i - 1)
                .filter(i -> series[i] == series[row])
                .mapToDouble(x::at)
                .toArray();
        ToDoubleBiFunction<Integer, Integer> back = (row, steps) -> Arrays.copyOf(history.apply(row), 3)[steps];
        return switch (random.nextInt(4)) {
            case 0 -> known(Lags.lag(x.node(), 2, series), i -> back.applyAsDouble(i, 2));
            case 1 ->
                known(Lags.convolve(x.node(), other.node(), series), i -> IntStream.range(0, 3)
                        .mapToDouble(k -> other.at(k) * back.applyAsDouble(i, k))
                        .sum());
            case 2 -> known(MatrixProduct.outer(x.node(), other.node()), i -> x.at(i / 3) * other.at(i % 3));
            default -> interpolation(other, random.nextBoolean() ? x : any(Shape.SCALAR));
        };
    }

    private static Known interpolation(Known values, Known x) {
        double[] knots = {-1.2, 0.25, 1.7};
        var line = new LinearInterpolator().interpolate(knots, values.value());
        return known(
                Bracket.interpolate(knots, values.node(), x.node()),
                i -> Arrays.stream(knots).anyMatch(knot -> Math.abs(x.at(i) - knot) < MARGIN)
                        ? Double.NaN
                        : line.value(Math.max(knots[0], Math.min(knots[2], x.at(i)))));
    }

    private Known sequence(int length) {
        Known first = any(Shape.SCALAR);
        Known inputs = any(Shape.vector(length));
        Known weight = variable(Shape.SCALAR, Range.UNIT, i -> random.nextDouble(0.1, 0.9));
        Node w = weight.node();
        double v = weight.at(0);
        return switch (random.nextInt(9)) {
            case 7, 8 -> dosed(any(Shape.matrix(2, 1)), first, weight);
            case 0 -> scan(first, inputs, (s, x) -> s.times(w).plus(Unary.SIN.of(x)), (s, x) -> s * v + Math.sin(x));
            case 1 -> scan(first, inputs, (s, x) -> w.minus(s).times(Unary.COS.of(x)), (s, x) -> (v - s) * Math.cos(x));
            case 2 ->
                scan(
                        first,
                        inputs,
                        (s, x) -> Unary.TANH.of(s.times(w)).plus(Unary.SIN.of(x.times(w))),
                        (s, x) -> Math.tanh(s * v) + Math.sin(x * v));
            case 3 ->
                scan(
                        first,
                        inputs,
                        (s, x) ->
                                Unary.SIN.of(Concat.of(List.of(s, x)).times(w)).sum(),
                        (s, x) -> Math.sin(s * v) + Math.sin(x * v));
            case 4 -> rotation(any(Shape.vector(2)), any(Shape.matrix(length, 2)), weight);
            case 5 -> decay(any(Shape.vector(2)), first, weight);
            default -> hiddenMarkov(any(Shape.matrix(2, Math.min(length, 4))));
        };
    }

    private static Known scan(Known first, Known inputs, BinaryOperator<Node> step, DoubleBinaryOperator plain) {
        double[] state = {first.at(0)};
        return known(Recurrences.ofNumbers(first.node(), inputs.node(), step), i -> {
            state[0] = plain.applyAsDouble(state[0], inputs.at(i));
            return state[0];
        });
    }

    /** Each state is the sine of the last one, swapped and scaled, plus the input. */
    private static Known rotation(Known first, Known inputs, Known weight) {
        double[] states = Arrays.copyOf(first.value(), inputs.value().length + 2);
        Node node = Recurrences.ofRows(first.node(), inputs.node(), (state, row) -> Unary.SIN
                .of(Gather.of(state, new Indices(new int[] {1, 0})))
                .times(weight.node())
                .plus(row));
        return known(node, i -> {
            states[i + 2] = Math.sin(states[i ^ 1]) * weight.at(0) + inputs.at(i);
            return states[i + 2];
        });
    }

    /** y′ = rate·(level − y). */
    private Known decay(Known first, Known level, Known rate) {
        double[] times = {0.3, 1};
        Node node = OdeSystem.solve(
                first.node(),
                0,
                times,
                1e-12,
                (time, y) -> eitherWay(time, level.node().minus(y).times(rate.node())));
        return known(node, i -> level.at(0) + (first.at(i % 2) - level.at(0)) * Math.exp(-rate.at(0) * times[i / 2]));
    }

    /** Half the time the rate reads the time, so that it is solved in steps. */
    private Node eitherWay(Node time, Node rate) {
        return random.nextBoolean() ? rate : rate.times(Binary.AT_LEAST.of(time, Node.ZERO));
    }

    /** y′ = −rate·sin(own)·y from 1 for two groups, of which the second gets a dose half way. */
    private Known dosed(Known own, Known dose, Known rate) {
        OdeSystem system = new OdeSystem(
                1,
                1,
                1e-12,
                (time, y, mine) -> eitherWay(
                        time, y.times(Unary.SIN.of(mine)).times(rate.node()).neg()));
        Node node = Itinerary.solve(
                system,
                Node.ONE.broadcast(own.shape()),
                own.node(),
                0,
                List.of(new Itinerary.Event(1, 0.5, 0, false)),
                dose.node(),
                new int[] {0, 1},
                new double[] {1, 1});
        return known(node, i -> {
            double half = Math.exp(-0.5 * rate.at(0) * Math.sin(own.at(i)));
            return (half + i * dose.at(0)) * half;
        });
    }

    /** The sum over every path through two states. */
    private Known hiddenMarkov(Known logEmissions) {
        int length = logEmissions.shape().columns();
        Known initial = variable(Shape.vector(2), Range.UNIT, i -> random.nextDouble(0.1, 0.9));
        Known moves = variable(Shape.matrix(2, 2), Range.UNIT, i -> random.nextDouble(0.1, 0.9));
        double total = 0;
        for (int path = 0; path < 1 << length; path++) {
            double chance = 1;
            for (int t = 0; t < length; t++) {
                int state = path >> t & 1;
                chance *= t == 0 ? initial.at(state) : moves.at(2 * (path >> (t - 1) & 1) + state);
                chance *= Math.exp(logEmissions.at(state * length + t));
            }
            total += chance;
        }
        return new Known(
                new Trellis(new Succession(new int[length]), initial.node(), moves.node(), logEmissions.node())
                        .logLikelihood(),
                new double[] {Math.log(total)});
    }
}
