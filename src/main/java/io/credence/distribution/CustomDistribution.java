package io.credence.distribution;

import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.internal.language.distribution.Checked;
import io.credence.internal.language.distribution.Law;
import io.credence.random.Rng;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A family in plain Java, from {@link Distributions#custom}. Its functions may be called from several threads, and have
 * no gradient: the parameters in its arguments get steps that need none.
 */
public final class CustomDistribution implements Distribution {
    /** A log density or log CDF in plain Java. */
    @FunctionalInterface
    public interface LogProbability {
        /** The value at x, for these values of the arguments. */
        double at(double x, double[] arguments);
    }

    private final String name;
    private final Support support;
    private final List<Expr> values;
    private final @Nullable JavaFormula density;
    private final @Nullable JavaFormula cdf;
    private final @Nullable ToDoubleBiFunction<Rng, double[]> sampler;

    private CustomDistribution(
            String name,
            Support support,
            List<Expr> values,
            @Nullable JavaFormula density,
            @Nullable JavaFormula cdf,
            @Nullable ToDoubleBiFunction<Rng, double[]> sampler) {
        this.name = name;
        this.support = support;
        this.values = values;
        this.density = density;
        this.cdf = cdf;
        this.sampler = sampler;
    }

    static CustomDistribution of(String name, Support support, List<?> arguments) {
        List<Expr> values =
                arguments.stream().map(argument -> expression(name, argument)).toList();
        CustomDistribution family = new CustomDistribution(name, support, values, null, null, null);
        Checked.of(family);
        return family;
    }

    static Expr expression(String name, Object argument) {
        if (argument instanceof Expr expression) {
            return expression;
        }
        if (argument instanceof Number number) {
            return Functions.real(number.doubleValue());
        }
        if (argument instanceof double[] column) {
            return Functions.vec(column);
        }
        throw new IllegalArgumentException(name + " was given " + argument
                + " as an argument. Give it numbers, arrays of doubles or expressions.");
    }

    /** With this log density, normalising constant included. It is called only inside the support. */
    public CustomDistribution withLogDensity(LogProbability logDensity) {
        return new CustomDistribution(name, support, values, new JavaFormula(name, logDensity), cdf, sampler);
    }

    /** With this log P(X ≤ x), which gives it quantiles, truncation and censoring. */
    public CustomDistribution withLogCdf(LogProbability logCdf) {
        return new CustomDistribution(
                name, support, values, density, new JavaFormula(name + "LogCdf", logCdf), sampler);
    }

    /** With this sampler, which must take all its randomness from the generator that it is given. */
    public CustomDistribution withDraw(ToDoubleBiFunction<Rng, double[]> draw) {
        return new CustomDistribution(name, support, values, density, cdf, draw);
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
    public List<Argument> arguments() {
        return IntStream.range(0, values.size())
                .mapToObj(i -> Argument.real("argument" + i, values.get(i)))
                .toList();
    }

    @Override
    public Expr logDensity(Expr x) {
        return density == null ? Distribution.super.logDensity(x) : density.of(x, support, values);
    }

    @Override
    public Expr logCdf(Expr x) {
        return cdf == null ? Distribution.super.logCdf(x) : cdf.of(x, support, values);
    }

    @Override
    public Expr draw(Noise noise) {
        return sampler == null ? Distribution.super.draw(noise) : noise.of(sampler, values.toArray(new Expr[0]));
    }

    @Override
    public String toString() {
        return new Law(this).toString();
    }
}
