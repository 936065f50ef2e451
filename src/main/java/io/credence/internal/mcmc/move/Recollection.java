package io.credence.internal.mcmc.move;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.language.expr.Nodes;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An earlier fit's draws, matched to a model's parameters by name and label. Nothing is assumed of their model. */
public final class Recollection {
    /** Each step by this share of the draws lands far from all before it, in another chain or another part of one. */
    private static final double GOLDEN = 0.6180339887498949;

    private static final int MOST_POSITIONS = 1000;

    private final Draws draws;

    public Recollection(Draws draws) {
        this.draws = draws;
    }

    /** How many draws are worth a look. */
    int size() {
        return Math.min(MOST_POSITIONS, draws.size());
    }

    /** Puts a numbered draw of a block into a point; empty if the fit lacks any of its elements. */
    public Optional<IntConsumer> placing(Block block, Point point) {
        List<IntConsumer> each = new ArrayList<>();
        for (Parameter parameter : block.parameters()) {
            List<Trace> traces =
                    parameter.members().stream().flatMap(this::tracesOf).toList();
            if (traces.size() < parameter.node().size()) {
                return Optional.empty();
            }
            each.add(placing(parameter, traces, point));
        }
        return Optional.of(number -> each.forEach(one -> one.accept((int) (number * GOLDEN % 1 * draws.size()))));
    }

    private IntConsumer placing(Parameter parameter, List<Trace> traces, Point point) {
        Node declared = Variable.placeholder("declared", parameter.node().shape());
        double[] values = point.array(declared);
        Routine holding = point.evaluate(List.of(parameter.holding().variable().apply(declared)));
        JoinedArrays held = Block.of(parameter).at(point);
        return draw -> {
            Arrays.setAll(values, i -> traces.get(i).at(draw));
            holding.run();
            held.writeFrom(holding.output(0));
        };
    }

    /** Those of its elements that the fit has. */
    private Stream<Trace> tracesOf(Prior prior) {
        Map<String, Trace> known = new HashMap<>();
        draws.find(prior.name())
                .ifPresent(quantity -> IntStream.range(0, quantity.traces().size())
                        .forEach(i -> known.put(
                                quantity.elementName(i), quantity.traces().get(i))));
        return IntStream.range(0, prior.node().size())
                .mapToObj(i -> known.get(prior.name() + Nodes.subscriptOf(prior.value(), i)))
                .filter(Objects::nonNull);
    }

    /**
     * The draws of a block that lie in its support, as positions; none if the fit lacks an element. The point keeps its
     * values.
     *
     * @param position reads the position of the point's values
     */
    double[][] positions(Block block, Point point, Supplier<double[]> position) {
        JoinedArrays values = block.at(point);
        double[] own = new double[values.size()];
        values.readInto(own);
        double[][] positions = placing(block, point).stream()
                .flatMap(place -> IntStream.range(0, size()).mapToObj(number -> {
                    place.accept(number);
                    return position.get().clone();
                }))
                .filter(Rows::isFinite)
                .toArray(double[][]::new);
        values.writeFrom(own);
        return positions;
    }

    /** Tells the draws of different fits apart. */
    @Override
    public String toString() {
        return "#"
                + draws.quantities().stream()
                        .flatMap(quantity -> quantity.traces().stream().limit(1))
                        .map(trace -> Arrays.deepHashCode(trace.chains()))
                        .toList()
                        .hashCode();
    }
}
