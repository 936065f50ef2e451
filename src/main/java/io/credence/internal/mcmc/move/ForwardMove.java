package io.credence.internal.mcmc.move;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.problem.density.Block;
import java.util.List;

/** Draws from their priors the parameters on which no data depend. */
public final class ForwardMove implements Move {
    private final Block block;
    private final Program draws;
    private final double cost;

    public ForwardMove(Block block) {
        List<Node> nodes = block.draws();
        this.block = block;
        this.draws = Program.of(nodes);
        this.cost = Program.cost(nodes) + 10.0 * block.size();
    }

    @Override
    public Block block() {
        return block;
    }

    @Override
    public String method() {
        return "draw from the prior";
    }

    @Override
    public String reason() {
        return "no data or factor depends on " + (block.parameters().size() == 1 ? "it" : "them");
    }

    @Override
    public double cost() {
        return cost;
    }

    @Override
    public Updates bind(List<Point> points) {
        return Updates.of(points, point -> {
            Routine routine = draws.bind(point);
            JoinedArrays drawn =
                    JoinedArrays.outputs(routine, 0, block.parameters().size());
            JoinedArrays values = block.at(point);
            return () -> {
                routine.run();
                values.writeFrom(drawn);
            };
        });
    }
}
