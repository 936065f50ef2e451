package io.credence.internal.graph.compile;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.draw.Draw;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** A graph compiled to JVM code. Immutable: each thread binds it to arrays of its own. */
public final class Program {
    private final List<Node> outputs;
    private final Storage storage;
    private final List<Segment> preparation;
    private final List<Segment> code;

    Program(List<Node> roots, Predicate<Node> varies, Tiling.Sizes tiles) {
        Predicate<Node> changes = node -> node.op() instanceof Draw || varies.test(node);
        this.outputs = Tiling.of(Graphs.share(Fusion.of(Graphs.share(roots))), changes, tiles);
        List<Node> order = Graphs.order(outputs);
        Set<Node> varying = Graphs.dependents(order, changes);
        List<Node> first = new ArrayList<>();
        List<Node> then = new ArrayList<>();
        for (Node node : order) {
            if (!(node.op() instanceof Constant || node.op() instanceof Variable)) {
                (varying.contains(node) ? then : first).add(node);
            }
        }
        this.storage = new Storage(first, then, outputs);
        this.preparation = Segment.split(first, storage);
        this.code = Segment.split(then, storage);
    }

    /** A program that computes everything on each run. */
    public static Program of(List<Node> outputs) {
        return new Program(outputs, node -> true, Tiling.Sizes.FOR_CACHES);
    }

    /** A program whose runs compute only what reads these variables; {@link Routine#prepare} computes the rest. */
    public static Program staged(List<Node> outputs, Collection<Node> varying) {
        return new Program(outputs, new HashSet<>(varying)::contains, Tiling.Sizes.FOR_CACHES);
    }

    /** Compiles and binds in one go, as a {@link io.credence.internal.graph.Backend} does. */
    public static Routine bound(List<Node> outputs, Map<Node, double[]> given, Rng rng) {
        return of(outputs).bind(given, rng);
    }

    public Routine bind(Point point) {
        return bind(point.arrays(), point.rng());
    }

    public Routine bind(Map<Node, double[]> given, Rng rng) {
        Function<Node, double[]> arrays = storage.allocate(given);
        Function<Node, Runnable> kernels = node -> {
            double[][] inputs = node.inputs().stream().map(arrays).toArray(double[][]::new);
            return node.op().bind(new Binding(node, inputs, arrays.apply(node), rng, Program::bound));
        };
        return new Routine(
                bind(preparation, arrays, kernels),
                bind(code, arrays, kernels),
                outputs.stream().map(arrays).toArray(double[][]::new));
    }

    private static Runnable bind(
            List<Segment> segments, Function<Node, double[]> arrays, Function<Node, Runnable> kernels) {
        return Evaluator.inTurn(
                segments.stream().map(segment -> segment.bind(arrays, kernels)).toList());
    }

    /** A rough count of the arithmetic in one run, for choosing among steps without a clock. */
    public static double cost(List<Node> outputs) {
        return cost(outputs, node -> true);
    }

    /** The same for only what reads these variables. */
    public static double cost(List<Node> outputs, Predicate<Node> varies) {
        List<Node> order = Graphs.order(outputs);
        Set<Node> varying = Graphs.dependents(order, varies);
        double cost = 0;
        for (Node node : order) {
            cost += varying.contains(node) ? 2 + node.op().work(node) : 0;
        }
        return cost;
    }
}
