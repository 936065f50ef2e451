package io.credence.mcmc;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.internal.expr.Nodes.exprOf;

import io.credence.distribution.Distribution;
import io.credence.distribution.VectorDistribution;
import io.credence.expr.Expr;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.compile.Ancestral;
import io.credence.internal.distribution.Law;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.model.Declaration.Prior;
import io.credence.internal.model.Declarations;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A small, well-formed model drawn from the whole language, with data simulated from its own prior. */
final class RandomModel {
    private static final int ROWS = 6;
    private static final int GROUPS = 3;
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    private final Rng rng;
    private final Model.Builder builder = Model.builder();
    private final List<Expr> reals = new ArrayList<>();
    private final List<Expr> positives = new ArrayList<>();
    private final List<Expr> chances = new ArrayList<>();
    private final List<Expr> labels = new ArrayList<>();
    private final List<Vec> simplexes = new ArrayList<>();
    private int names;

    private RandomModel(long seed) {
        rng = Rng.of(seed);
    }

    static Model of(long seed) {
        RandomModel model = new RandomModel(seed);
        IntStream.range(0, 2 + model.rng.nextInt(3)).forEach(i -> model.addPrior());
        model.addLikelihoods();
        return model.builder.build();
    }

    @SafeVarargs
    private <T> T any(Supplier<? extends T>... choices) {
        return choices[rng.nextInt(choices.length)].get();
    }

    private void addPrior() {
        String name = "p" + names++;
        int size = new int[] {0, 0, GROUPS, ROWS}[rng.nextInt(4)];
        Function<Distribution, Expr> declare =
                prior -> size == 0 ? builder.prior(name, prior) : builder.prior(name, prior, size);
        switch (rng.nextInt(12)) {
            case 0, 1, 2, 3 -> reals.add(declare.apply(onTheLine(size, 1)));
            case 4, 5, 6 -> positives.add(declare.apply(positive(size)));
            case 7 ->
                chances.add(declare.apply(
                        any(() -> beta(scale(size, 0).plus(1), 2), () -> uniform(0.1, 0.9), () -> beta(2, 3)
                                .truncated(0.2, 1))));
            case 8 ->
                labels.add(declare.apply(any(
                        () -> bernoulli(chance(size, 0)),
                        () -> categorical(simplex()),
                        () -> binomial(2, chance(size, 0)),
                        () -> poisson(1).truncated(0, 2))));
            case 9 -> simplexes.add(builder.prior(name, dirichlet(vec(2.0, 1.0, 3.0))));
            case 10 ->
                reals.add(builder.prior(
                        name,
                        this.<VectorDistribution>any(
                                () -> ordered(normal(0, 1), GROUPS),
                                () -> randomWalk(normal(0, 1), normal(0, scale(0, 0)), ROWS),
                                () -> multivariateNormal(vector(location(GROUPS, 0), GROUPS), correlation()))));
            default -> reals.add(declare.apply(uniform(scale(size, 0).neg(), scale(size, 0))));
        }
    }

    private Mat correlation() {
        return mat(new double[][] {{1, 0.5, 0.2}, {0.5, 1, -0.3}, {0.2, -0.3, 1}});
    }

    private Distribution onTheLine(int size, int depth) {
        Expr at = location(size, depth);
        Expr by = scale(size, depth);
        return any(
                () -> normal(at, by),
                () -> normal(at, by),
                () -> normal(at, by),
                () -> studentT(5, at, by),
                () -> laplace(at, by),
                () -> logistic(at, by),
                () -> normal(at, by).truncated(-1, INFINITY),
                () -> mixture(vec(0.4, 0.6), normal(at, by), normal(at.plus(1), 1)));
    }

    private Distribution positive(int size) {
        return any(
                () -> gamma(4, scale(size, 0).times(4)),
                () -> gamma(scale(size, 0).plus(3), 4),
                () -> inverseGamma(5, scale(size, 0).times(4)),
                () -> logNormal(tanh(location(size, 0)), 0.4),
                () -> uniform(0.5, 2),
                () -> weibull(3, scale(size, 0)),
                () -> gamma(3, 3).truncated(0.5, 3));
    }

    /** One of the parameters so far, indexed to fit this size, or else a constant. */
    private Expr from(List<Expr> pool, int size, double lower, double upper) {
        if (pool.isEmpty() || rng.nextInt(6) == 0) {
            return size == 0 || rng.nextBoolean()
                    ? real(rng.nextDouble(lower, upper))
                    : vec(rng.doubles(size, lower, upper).toArray());
        }
        return fitted(pool.get(rng.nextInt(pool.size())), size);
    }

    private Expr fitted(Expr value, int size) {
        if (!(value instanceof Vec vector) || vector.length() == size) {
            return value;
        }
        if (!labels.isEmpty() && rng.nextBoolean() && labels.get(0) != value) {
            Expr label = fitted(labels.get(0), size);
            return label instanceof Vec each ? vector.at(each) : vector.at((Real) label);
        }
        return size == 0
                ? vector.at(rng.nextInt(vector.length()))
                : vector.at(rng.ints(size, 0, vector.length()).toArray());
    }

    private Vec vector(Expr value, int size) {
        return value.plus(new double[size]);
    }

    private Vec simplex() {
        return simplexes.isEmpty() ? softmax(vector(location(GROUPS, 0), GROUPS)) : simplexes.get(0);
    }

    private Expr data(int size, double lower, double upper) {
        return from(List.of(), size, lower, upper);
    }

    private Expr location(int size, int depth) {
        if (depth == 0) {
            return from(reals, size, -1, 1);
        }
        Supplier<Expr> inner = () -> location(size, depth - 1);
        return any(
                inner,
                inner,
                () -> inner.get().plus(inner.get().times(data(size, -1, 1))),
                () -> inner.get().minus(scale(size, 0)),
                () -> inner.get().times(scale(size, 0)),
                () -> tanh(inner.get()),
                () -> log(scale(size, depth - 1)),
                () -> labels.isEmpty() ? inner.get() : where(from(labels, size, 0, 1), inner.get(), inner.get()),
                () -> where(inner.get().gt(0), inner.get(), real(-0.5)),
                () -> inner.get().minus(mean(location(ROWS, 0))),
                () -> size == 0
                        ? inner.get()
                        : mat(IntStream.range(0, size)
                                        .mapToObj(
                                                i -> rng.doubles(GROUPS, -1, 1).toArray())
                                        .toArray(double[][]::new))
                                .dot(vector(location(GROUPS, 0), GROUPS)),
                () -> size == 0
                        ? apply(v -> Math.atan(v[0]), inner.get())
                        : cumulativeSum(vector(inner.get(), size)).div(3),
                () -> {
                    Real memory = (Real) chance(0, 0);
                    return size == 0
                            ? inner.get()
                            : scan(real(0), vector(inner.get(), size), (before, input) -> before.times(memory)
                                    .plus(input.div(2)));
                });
    }

    private Expr scale(int size, int depth) {
        if (depth == 0) {
            return from(positives, size, 0.7, 1.5);
        }
        Supplier<Expr> inner = () -> scale(size, depth - 1);
        return any(
                inner,
                inner,
                () -> sqrt(inner.get()),
                () -> pow(inner.get(), -0.5),
                () -> inner.get().times(data(size, 0.5, 2)),
                () -> inner.get().plus(0.5),
                () -> inner.get().times(inner.get()),
                () -> exp(tanh(location(size, 0))),
                () -> chance(size, 0).plus(0.5));
    }

    private Expr chance(int size, int depth) {
        Supplier<Expr> plain = () -> from(chances, size, 0.2, 0.8);
        return depth == 0
                ? plain.get()
                : any(
                        plain,
                        plain,
                        () -> invLogit(location(size, depth - 1)),
                        () -> plain.get().neg().plus(1),
                        () -> plain.get().times(plain.get()),
                        () -> normalCdf(tanh(location(size, 0))));
    }

    private void addLikelihoods() {
        List<Distribution> likelihoods = new ArrayList<>();
        for (int i = rng.nextInt(2); i < 2; i++) {
            likelihoods.add(any(
                    () -> onTheLine(ROWS, 2),
                    () -> normal(location(ROWS, 2), scale(ROWS, 1).times(1.5)),
                    () -> normal(location(ROWS, 1), scale(0, 1)),
                    () -> poisson(scale(ROWS, 2)),
                    () -> poissonLog(tanh(location(ROWS, 1))),
                    () -> exponential(scale(ROWS, 2)),
                    () -> gamma(2, scale(ROWS, 1)),
                    () -> bernoulli(chance(ROWS, 2)),
                    () -> binomial(3, chance(ROWS, 1)),
                    () -> bernoulliLogit(location(ROWS, 2)),
                    () -> categorical(simplex()),
                    () -> negativeBinomial(scale(ROWS, 1), scale(0, 0)),
                    () -> zeroInflated(chance(0, 0), poisson(scale(ROWS, 1))),
                    () -> censored(normal(location(ROWS, 1), 1.5), -INFINITY, 1),
                    () -> uniform(0, scale(0, 0).plus(1))));
        }
        Model priors = builder.build();
        Ancestral ancestral = new Ancestral();
        Declarations.of(priors).priors().forEach(ancestral::draw);
        List<Node> draws = new ArrayList<>();
        for (Distribution likelihood : likelihoods) {
            Expr unseen = exprOf(Variable.placeholder("y", Shape.vector(ROWS)));
            draws.add(ancestral.draw(new Prior("y", unseen, new Law(likelihood), null)));
        }
        Routine simulation = Evaluator.bind(draws, Map.of(), rng);
        simulation.run();
        for (int i = 0; i < likelihoods.size(); i++) {
            builder.likelihood("y" + i, likelihoods.get(i), simulation.output(i));
        }
    }
}
