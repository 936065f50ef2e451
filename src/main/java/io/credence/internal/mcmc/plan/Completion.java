package io.credence.internal.mcmc.plan;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.mcmc.move.Move;
import io.credence.internal.mcmc.move.Updates;
import io.credence.internal.problem.density.Block;
import java.util.List;

/** The draw of a block that was summed or integrated out, as a plan tells of it. */
record Completion(Move draw, String how) implements Move {
    @Override
    public Block block() {
        return draw.block();
    }

    @Override
    public String method() {
        return how + ", then by " + draw.method();
    }

    @Override
    public String reason() {
        return draw.reason();
    }

    @Override
    public double cost() {
        return draw.cost();
    }

    @Override
    public Updates bind(List<Point> points) {
        return draw.bind(points);
    }
}
