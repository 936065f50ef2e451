package io.credence.internal.mcmc.move;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.problem.discrete.Alternatives;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Draws all the elements of a discrete array at once, each by the weights of its alternatives. */
public final class Choice implements Move {
    private final Block block;
    private final Alternatives alternatives;

    private final Lazy<Program> program;
    private final double cost;

    public Choice(Parameter parameter, Alternatives alternatives) {
        this.block = Block.of(parameter);
        this.alternatives = alternatives;

        List<Node> outputs = new ArrayList<>(alternatives.weights());
        outputs.add(Sum.all(alternatives.weights()));
        outputs.add(alternatives.first());
        this.program = Lazy.of(() -> Program.of(outputs));
        this.cost = Program.cost(outputs);
    }

    @Override
    public Block block() {
        return block;
    }

    @Override
    public String method() {
        return "enumeration";
    }

    @Override
    public String reason() {
        int count = alternatives.weights().size();
        return alternatives.isTiled()
                ? "its elements are independent given the rest, and are weighed " + count + " values at a time"
                : Enumeration.reason(count);
    }

    @Override
    public double cost() {
        return cost;
    }

    @Override
    public boolean isExact() {
        return !alternatives.isTiled();
    }

    @Override
    public Updates bind(List<Point> points) {
        return Updates.of(points, this::update);
    }

    private Update update(Point point) {
        Routine routine = program.get().bind(point);
        int count = alternatives.weights().size();
        double[] values = point.array(block.variables().get(0));
        double[] totals = routine.output(count);
        double[] first = routine.output(count + 1);
        double[] left = new double[values.length];
        double[] passed = new double[values.length];
        return () -> {
            routine.run();
            for (int i = 0; i < left.length; i++) {
                left[i] = (1 - point.rng().nextDouble()) * totals[i];
            }
            Arrays.fill(passed, 0);
            for (int k = 0; k < count; k++) {
                double[] weights = routine.output(k);
                // The last value of positive weight that the running total had not yet passed; rounding cannot overrun.
                for (int i = 0; i < left.length; i++) {
                    passed[i] = Math.max(passed[i], Math.signum(Math.min(left[i], weights[i])) * (k + 1));
                    left[i] -= weights[i];
                }
            }
            for (int i = 0; i < values.length; i++) {
                if (passed[i] > 0) {
                    values[i] = first[i] + passed[i] - 1;
                }
            }
        };
    }
}
