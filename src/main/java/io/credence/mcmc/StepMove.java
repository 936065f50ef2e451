package io.credence.mcmc;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Data;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.language.model.ParameterValues;
import io.credence.internal.mcmc.move.Move;
import io.credence.internal.mcmc.move.Update;
import io.credence.internal.mcmc.move.Updates;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.BlockDensity;
import io.credence.internal.problem.density.Coordinates;
import io.credence.internal.problem.density.Restrictions;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs a user's step as part of a sweep. */
final class StepMove implements Move {
    private final Step step;
    private final Block block;
    private final BlockDensity density;
    private final Restrictions supports;

    private final Problem problem;

    StepMove(Problem problem, Block block, Step step) {
        this.problem = problem;
        this.step = step;
        this.block = block;
        this.density = BlockDensity.of(problem.joint(), Coordinates.asDeclared(block));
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
    public Updates bind(List<Point> points) {
        return Updates.of(points, this::update);
    }

    private Update update(Point point) {
        ChainState state = new ChainState(point);
        BooleanSupplier inSupport = supports.at(point);
        return () -> {
            state.declared.run();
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

        private final Routine declared;
        private final ParameterValues values;

        ChainState(Point point) {
            this.point = point;
            this.conditional = density.at(point);
            List<Node> parameters = Declarations.of(problem.model()).variables();
            this.declared = point.evaluate(problem.restate(parameters));
            this.values = new ParameterValues(
                    problem.model(),
                    IntStream.range(0, parameters.size())
                            .mapToObj(declared::output)
                            .toArray(double[][]::new));
        }

        @Override
        public double get(Real x) {
            return values.moved().get(x);
        }

        @Override
        public double[] get(Vec x) {
            return values.moved().get(x);
        }

        @Override
        public double get(Vec x, int index) {
            return values.moved().get(x, index);
        }

        @Override
        public double[][] get(Mat x) {
            return values.moved().get(x);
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
