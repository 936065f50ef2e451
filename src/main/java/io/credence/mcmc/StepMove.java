package io.credence.mcmc;

import static io.credence.internal.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.compile.Point;
import io.credence.internal.density.Block;
import io.credence.internal.density.BlockDensity;
import io.credence.internal.density.Coordinates;
import io.credence.internal.density.Handles;
import io.credence.internal.density.Joint;
import io.credence.internal.gibbs.Move;
import io.credence.internal.gibbs.Restrictions;
import io.credence.internal.gibbs.Update;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Data;
import io.credence.internal.graph.Node;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Runs a user's step as part of a sweep. */
final class StepMove implements Move {
    private final Step step;
    private final Block block;
    private final BlockDensity density;
    private final Restrictions supports;

    StepMove(Joint joint, Step step) {
        this.step = step;
        this.block = Handles.block(joint.model(), step.parameters(), "A step");
        this.density = BlockDensity.of(joint, Coordinates.asDeclared(block), false);
        this.supports = new Restrictions(block, List.of());
    }

    @Override
    public Block block() {
        return block;
    }

    @Override
    public String method() {
        return "your own step";
    }

    @Override
    public String reason() {
        return "you gave it";
    }

    @Override
    public double cost() {
        return density.cost();
    }

    @Override
    public Update bind(Point point) {
        State state = new ChainState(point);
        BooleanSupplier inSupport = supports.at(point);
        return () -> {
            step.advance(state, point.rng());
            if (!inSupport.getAsBoolean()) {
                throw new IllegalArgumentException("The step for " + block + " left a value outside its support: "
                        + block.variables().stream()
                                .map(variable ->
                                        variable + " = " + Constant.of(variable.shape(), point.array(variable)))
                                .collect(Collectors.joining(", "))
                        + ". Put the old value back where logDensity() is -Infinity.");
            }
        };
    }

    /** Other steps move the point between calls, so nothing that is derived from it is kept. */
    private final class ChainState implements State {
        private final Point point;
        private final BlockDensity.Conditional conditional;

        ChainState(Point point) {
            this.point = point;
            this.conditional = density.at(point);
        }

        @Override
        public double get(Real x) {
            return point.values().get(x);
        }

        @Override
        public double[] get(Vec x) {
            return point.values().get(x);
        }

        @Override
        public double get(Vec x, int index) {
            return point.values().get(x, index);
        }

        @Override
        public double[][] get(Mat x) {
            return point.values().get(x);
        }

        @Override
        public void set(Real parameter, double value) {
            if (!Double.isFinite(value)) {
                throw new IllegalArgumentException(
                        "A step set " + parameter + " to " + value + ". Parameters must be finite.");
            }
            own(parameter)[0] = value;
        }

        @Override
        public void set(Vec parameter, double[] values) {
            set(parameter, Data.vector(parameter.toString(), values));
        }

        @Override
        public void set(Mat parameter, double[][] values) {
            set(parameter, Data.matrix(parameter.toString(), values));
        }

        private void set(Expr parameter, Node values) {
            System.arraycopy(Mcmc.valuesFor(parameter, values), 0, own(parameter), 0, values.size());
        }

        private double[] own(Expr parameter) {
            if (!block.contains(nodeOf(parameter))) {
                throw new IllegalArgumentException(
                        "The step for " + block + " set " + parameter + ". List it in the step's parameters().");
            }
            return point.array(nodeOf(parameter));
        }

        @Override
        public double logDensity() {
            return conditional.logDensity(conditional.load());
        }
    }
}
