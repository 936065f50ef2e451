package io.credence.internal.mcmc.move;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.gaussian.GaussianBlock;
import java.util.List;

/** Draws a Gaussian block without bounds one coordinate at a time. */
record CoordinateMove(GaussianBlock gaussian) implements Move {
    @Override
    public Block block() {
        return gaussian.block();
    }

    @Override
    public String method() {
        return "conjugate normal draws, one coordinate at a time";
    }

    @Override
    public String reason() {
        return gaussian.reason();
    }

    @Override
    public double cost() {
        return gaussian.cost();
    }

    @Override
    public Updates bind(List<Point> points) {
        return Updates.of(points, point -> gaussian.at(point)::drawByCoordinate);
    }
}
