package io.credence.distribution;

import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.draw.CountBlocks;
import io.credence.internal.graph.draw.Draw;
import io.credence.internal.graph.draw.GammaBlocks;
import io.credence.internal.language.distribution.Noises;
import io.credence.internal.language.expr.Nodes;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;

/** Fresh independent draws as expressions, in the shape of the variable being drawn. Each call is a new draw. */
public final class Noise {
    private static final Range COUNTS = new Range(0, Double.POSITIVE_INFINITY, true);

    private static final int SHORTEST_BLOCK = 32;

    static {
        Noises.FACADE.open(Noise::new, noise -> noise.shape);
    }

    private final Shape shape;

    private Noise(Shape shape) {
        this.shape = shape;
    }

    /** Noise for one number. */
    public Noise scalar() {
        return new Noise(Shape.SCALAR);
    }

    /** Noise for a vector. */
    public Noise vector(int length) {
        return new Noise(Shape.vector(length));
    }

    /** Noise for a matrix. */
    public Noise matrix(int rows, int columns) {
        return new Noise(Shape.matrix(rows, columns));
    }

    /** Uniform between 0 and 1, and never either. */
    public Expr uniform() {
        return filled("uniform", Range.UNIT, Rng::fillUniform);
    }

    /** Standard normal. */
    public Expr normal() {
        return filled("normal", Range.ANY, Rng::fillGaussian);
    }

    /** Exponential with rate 1. */
    public Expr exponential() {
        return filled("exponential", Range.NON_NEGATIVE, Rng::fillExponential);
    }

    /** Gamma with rate 1. */
    public Expr gamma(Expr shape) {
        Expr draw = drawn(
                "gamma",
                Range.NON_NEGATIVE,
                (rng, a) -> isShape(a[0]) ? rng.nextGamma(a[0]) : Double.NaN,
                GammaBlocks::gamma,
                shape);
        return exprOf(
                Draw.withLogs(nodeOf(draw), gamma -> logGammaLike(gamma, 0).exp()));
    }

    /** The log of a gamma in the shape of a draw, with one of that draw's arguments as its own. */
    private static Node logGammaLike(Node draw, int argument) {
        return nodeOf(new Noise(draw.shape()).logGamma(exprOf(draw.input(argument))));
    }

    /** Gamma with rate 1. */
    public Expr gamma(double shape) {
        return gamma(Functions.real(shape));
    }

    /** The log of a gamma with rate 1, which does not underflow for a small shape. */
    public Expr logGamma(Expr shape) {
        return each("logGamma", Range.ANY, (rng, a) -> isShape(a[0]) ? rng.nextLogGamma(a[0]) : Double.NaN, shape);
    }

    /** The log of a gamma with rate 1, which does not underflow for a small shape. */
    public Expr logGamma(double shape) {
        return logGamma(Functions.real(shape));
    }

    /** Beta with mean a / (a + b). */
    public Expr beta(Expr a, Expr b) {
        Expr draw = drawn(
                "beta",
                Range.UNIT,
                (rng, v) -> isShape(v[0]) && isShape(v[1]) ? rng.nextBeta(v[0], v[1]) : Double.NaN,
                GammaBlocks::beta,
                a,
                b);
        return exprOf(Draw.withLogs(
                nodeOf(draw), beta -> Unary.INV_LOGIT.of(logGammaLike(beta, 0).minus(logGammaLike(beta, 1)))));
    }

    /** A whole number from lower to upper, both included, each as likely as the others. */
    public Expr integer(Expr lower, Expr upper) {
        Expr count = upper.minus(lower).plus(1);
        Range few = nodeOf(count).range();
        if (isBlock(List.of(nodeOf(count), nodeOf(lower)))
                && nodeOf(count).isConstant()
                && nodeOf(lower).isConstant()
                && few.lower() >= 1
                && few.upper() <= SHORTEST_BLOCK
                && nodeOf(lower).range().isNonNegative()) {
            return categorical(
                    Node.ONE.broadcast(Shape.vector((int) few.upper())),
                    nodeOf(lower).value());
        }
        return Functions.floor(uniform().times(count)).plus(lower);
    }

    /** An index from 0, in proportion to a vector of weights. A matrix gives one vector for each element. */
    public Expr categorical(Expr weights) {
        return categorical(nodeOf(weights), 0);
    }

    private Expr categorical(Node weights, double first) {
        Shape table = weights.shape();
        boolean byRow = table.rank() == 2;
        int count = byRow ? table.columns() : table.size();
        if (byRow && !shape.equals(Shape.vector(table.rows()))) {
            throw new IllegalArgumentException("Cannot draw " + shape + " with weights that are " + table
                    + ". Give one row of weights for each element.");
        }
        Draw draw = new Draw(
                "categorical",
                shape,
                new Range(first, first + count - 1, true),
                binding -> CountBlocks.categorical(binding, count, first));
        return exprOf(draw.apply(List.of(weights)));
    }

    /** Poisson. */
    public Expr poisson(Expr rate) {
        return drawn("poisson", COUNTS, (rng, a) -> count(rng, a[0]), CountBlocks::poisson, rate);
    }

    /** Past the range of a long, a Poisson count is as good as normal. Far forecasts on a log scale get there. */
    private static double count(Rng rng, double rate) {
        if (rate >= 1e18) {
            return rate * (1 + rng.nextGaussian() / Math.sqrt(rate));
        }
        return rate >= 0 ? (double) rng.nextPoisson(rate) : Double.NaN;
    }

    /** Poisson. */
    public Expr poisson(double rate) {
        return poisson(Functions.real(rate));
    }

    /** Binomial. */
    public Expr binomial(Expr n, Expr p) {
        if (nodeOf(n).is(1) && !isBlock(List.of(nodeOf(p)))) {
            return uniform().lt(p);
        }
        return drawn(
                "binomial",
                COUNTS,
                (rng, a) ->
                        a[0] >= 0 && a[1] >= 0 && a[1] <= 1 ? (double) rng.nextBinomial((long) a[0], a[1]) : Double.NaN,
                CountBlocks::binomial,
                n,
                p);
    }

    /** Binomial. */
    public Expr binomial(double n, Expr p) {
        return binomial(Functions.real(n), p);
    }

    /** A sampler in plain Java, called once for each element with that element's arguments, from any thread. */
    public Expr of(ToDoubleBiFunction<Rng, double[]> sampler, Expr... arguments) {
        return each("draw", Range.ANY, sampler, arguments);
    }

    private static boolean isShape(double shape) {
        return shape > 0 && shape < Double.POSITIVE_INFINITY;
    }

    /** Many draws with the same arguments go to the block method, unless it declines those arguments. */
    private Expr drawn(
            String name,
            Range range,
            ToDoubleBiFunction<Rng, double[]> variate,
            Function<Binding, BooleanSupplier> blocks,
            Expr... arguments) {
        Node singly = nodeOf(each(name, range, variate, arguments));
        if (!isBlock(singly.inputs())) {
            return exprOf(singly);
        }
        Draw draw = new Draw(name, shape, range, binding -> {
            BooleanSupplier block = blocks.apply(binding);
            Runnable fallback = singly.op().bind(binding);
            return () -> {
                if (!block.getAsBoolean()) {
                    fallback.run();
                }
            };
        });
        return exprOf(draw.apply(singly.inputs()));
    }

    private boolean isBlock(List<Node> arguments) {
        return shape.size() >= SHORTEST_BLOCK && arguments.stream().allMatch(Node::isScalar);
    }

    private Expr each(String name, Range range, ToDoubleBiFunction<Rng, double[]> variate, Expr... arguments) {
        return exprOf(Draw.each(
                name,
                shape,
                range,
                variate,
                Arrays.stream(arguments).map(Nodes::nodeOf).toList()));
    }

    private Expr filled(String name, Range range, BiConsumer<Rng, double[]> fill) {
        return exprOf(Draw.filled(name, shape, range, fill));
    }
}
