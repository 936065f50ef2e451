package io.credence.distribution;

import static io.credence.internal.language.distribution.Supports.constraintOf;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.draw.Draw;
import io.credence.internal.graph.function.Opaque;
import io.credence.internal.language.distribution.Domain;
import io.credence.internal.language.distribution.Law;
import io.credence.internal.language.distribution.RowFamily;
import io.credence.internal.language.expr.Nodes;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A family of vectors in plain Java, from {@link Distributions#customVector}. Its functions get the elements of all the
 * arguments one after another. They may be called from several threads, and have no gradient.
 */
public final class CustomVectorDistribution implements VectorDistribution {
    /** A sampler in plain Java. */
    @FunctionalInterface
    public interface Sampler {
        /** Fills {@code out} with one draw, using no randomness but {@code rng}. */
        void draw(Rng rng, double[] arguments, double[] out);
    }

    private final String name;
    private final Support support;
    private final int length;
    private final List<Expr> values;
    private final @Nullable ToDoubleBiFunction<double[], double[]> density;
    private final @Nullable Sampler sampler;

    CustomVectorDistribution(
            String name,
            Support support,
            int length,
            List<Expr> values,
            @Nullable ToDoubleBiFunction<double[], double[]> density,
            @Nullable Sampler sampler) {
        RowFamily.requireLength(name, length);
        this.name = name;
        this.support = support;
        this.length = length;
        this.values = values;
        this.density = density;
        this.sampler = sampler;
    }

    /**
     * With this log density of x and the arguments, normalising constant included. It is called only inside the
     * support.
     */
    public CustomVectorDistribution withLogDensity(ToDoubleBiFunction<double[], double[]> logDensity) {
        return new CustomVectorDistribution(name, support, length, values, logDensity, sampler);
    }

    /** With this sampler. */
    public CustomVectorDistribution withDraw(Sampler draw) {
        return new CustomVectorDistribution(name, support, length, values, density, draw);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Support support() {
        return support;
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public List<Argument> arguments() {
        return IntStream.range(0, values.size())
                .mapToObj(i -> Domain.argument(
                        "argument" + i,
                        values.get(i),
                        Bounds.REAL,
                        nodeOf(values.get(i)).shape().rank()))
                .toList();
    }

    @Override
    public Real logDensity(Vec x) {
        return (Real) logDensities(nodeOf(x), Shape.SCALAR);
    }

    @Override
    public Vec logDensity(Mat rows) {
        return (Vec) logDensities(nodeOf(rows), Shape.vector(rows.rows()));
    }

    private Expr logDensities(Node x, Shape shape) {
        var function = defined(density, "logDensity");
        Node inside = constraintOf(support).conditions(x).stream()
                .map(condition -> condition.over(shape))
                .reduce(Node.ONE.broadcast(shape), Node::times);
        Opaque op = new Opaque(name, shape, binding -> {
            double[] row = new double[length];
            double[] arguments = new double[binding.input(0).length];
            double[] out = binding.out();
            return () -> {
                for (int i = 0; i < out.length; i++) {
                    System.arraycopy(binding.input(0), 0, arguments, 0, arguments.length);
                    System.arraycopy(binding.input(1), i * length, row, 0, length);
                    out[i] = binding.input(2)[i] == 0
                            ? Double.NEGATIVE_INFINITY
                            : function.applyAsDouble(row, arguments);
                }
            };
        });
        return exprOf(op.apply(List.of(joinedArguments(), x, inside)));
    }

    @Override
    public Vec draw(Noise noise) {
        return (Vec) draws(Shape.vector(length));
    }

    @Override
    public Mat draw(Noise noise, int rows) {
        return (Mat) draws(Shape.matrix(rows, length));
    }

    private Expr draws(Shape shape) {
        Sampler function = defined(sampler, "draw");
        Draw op = new Draw(name, shape, Range.ANY, binding -> {
            double[] row = new double[length];
            double[] arguments = new double[binding.input(0).length];
            return () -> {
                for (int start = 0; start < shape.size(); start += length) {
                    System.arraycopy(binding.input(0), 0, arguments, 0, arguments.length);
                    Arrays.fill(row, Double.NaN);
                    function.draw(binding.rng(), arguments, row);
                    System.arraycopy(row, 0, binding.out(), start, length);
                }
            };
        });
        return exprOf(op.apply(List.of(joinedArguments())));
    }

    private Node joinedArguments() {
        return Concat.of(values.stream().map(Nodes::nodeOf).toList());
    }

    private <T> T defined(@Nullable T function, String method) {
        if (function == null) {
            throw new NotDefinedException(this, method);
        }
        return function;
    }

    @Override
    public String toString() {
        return new Law(this).toString();
    }
}
