package io.credence.generated;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.expr.Expr;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random expressions of the parameters declared so far. A size of 0 asks for a number. */
final class RandomExpressions {
    /** Labels run from 0 to 2, and no vector in a pool is shorter than this. */
    static final int GROUPS = 3;

    final List<Expr> reals = new ArrayList<>();
    final List<Expr> positives = new ArrayList<>();
    final List<Expr> chances = new ArrayList<>();
    final List<Expr> labels = new ArrayList<>();
    final List<Vec> simplexes = new ArrayList<>();
    final List<Vec> cutpoints = new ArrayList<>();
    final List<Mat> covariances = new ArrayList<>();

    private final Rng rng;

    RandomExpressions(Rng rng) {
        this.rng = rng;
    }

    @SafeVarargs
    final <T> T any(Supplier<? extends T>... choices) {
        return choices[rng.nextInt(choices.length)].get();
    }

    static Vec vector(Expr value, int size) {
        return value.plus(new double[size]);
    }

    /** One of the pool, indexed to fit this size, or else a constant. */
    private Expr from(List<Expr> pool, int size, double lower, double upper) {
        if (pool.isEmpty() || rng.nextInt(6) == 0) {
            return size == 0 || rng.nextBoolean()
                    ? real(rng.nextDouble(lower, upper))
                    : vec(rng.doubles(size, lower, upper).toArray());
        }
        return fitted(pool.get(rng.nextInt(pool.size())), size);
    }

    /** Without this, a model with few parameters would often have data that say nothing of them. */
    private boolean borrows(List<Expr> own, List<Expr> other) {
        return own.isEmpty() && !other.isEmpty() && rng.nextBoolean();
    }

    private Expr fitted(Expr value, int size) {
        if (!(value instanceof Vec vector) || vector.length() == size) {
            return value;
        }
        if (!labels.isEmpty() && rng.nextBoolean() && labels.get(0) != value) {
            return picked(vector, fitted(labels.get(0), size));
        }
        return size == 0
                ? vector.at(rng.nextInt(vector.length()))
                : vector.at(rng.ints(size, 0, vector.length()).toArray());
    }

    static Expr picked(Vec vector, Expr label) {
        return label instanceof Vec each ? vector.at(each) : vector.at((Real) label);
    }

    Expr data(int size, double lower, double upper) {
        return from(List.of(), size, lower, upper);
    }

    Vec several(int count, Supplier<Expr> number) {
        return vec(Stream.generate(number).limit(count).map(Real.class::cast).toArray(Real[]::new));
    }

    Vec simplex() {
        return simplexes.isEmpty() ? softmax(vector(location(GROUPS, 0), GROUPS)) : simplexes.get(0);
    }

    Vec coin() {
        Real chance = (Real) chance(0, 0);
        return vec(chance, chance.neg().plus(1));
    }

    Vec cutpoints() {
        return cutpoints.isEmpty()
                ? cumulativeSum(several(2, () -> scale(0, 0))).minus(1.5)
                : cutpoints.get(0);
    }

    /** Of size 2. */
    Mat covariance() {
        if (!covariances.isEmpty()) {
            return covariances.get(0);
        }
        Real shared = (Real) chance(0, 0).minus(0.4);
        return mat(vec(real(1), shared), vec(shared, (Real) scale(0, 0).plus(0.5)));
    }

    Expr location(int size, int depth) {
        if (depth == 0) {
            return borrows(reals, positives) ? log(scale(size, 0)) : from(reals, size, -1, 1);
        }
        Supplier<Expr> inner = () -> location(size, depth - 1);
        return any(
                inner,
                inner,
                inner,
                () -> inner.get().plus(inner.get().times(data(size, -1, 1))),
                () -> inner.get().minus(scale(size, 0)),
                () -> inner.get().times(scale(size, 0)),
                () -> tanh(inner.get()),
                () -> log(scale(size, depth - 1)),
                () -> labels.isEmpty() ? inner.get() : where(from(labels, size, 0, 1), inner.get(), inner.get()),
                () -> labels.isEmpty()
                        ? inner.get()
                        : picked(several(GROUPS, () -> location(0, 0)), fitted(labels.get(0), size)),
                () -> where(inner.get().gt(0), inner.get(), real(-0.5)),
                () -> inner.get().minus(mean(location(GROUPS, 0))),
                () -> any(
                        () -> max(inner.get(), data(size, -1, 1)),
                        () -> abs(inner.get()),
                        () -> sin(inner.get()),
                        () -> floor(inner.get()).div(2),
                        () -> logit(chance(size, 0)).div(2),
                        () -> logGamma(scale(size, 0).plus(0.5)),
                        () -> inner.get().plus(logSumExp(several(2, () -> location(0, 0))))),
                () -> size == 0 ? number() : series(size, inner.get()));
    }

    private Expr number() {
        return any(
                () -> apply(v -> Math.atan(v[0]), location(0, 0)),
                () -> logDeterminant(covariance()).div(2),
                () -> tanh(solve(covariance(), several(2, () -> location(0, 0))).at(0)),
                () -> cholesky(covariance()).at(1, 0),
                () -> simplex().dot(several(GROUPS, () -> location(0, 0))));
    }

    private Expr series(int size, Expr input) {
        Vec inputs = vector(input, size);
        Real memory = (Real) chance(0, 0);
        Real start = (Real) location(0, 0);
        double[] times =
                IntStream.rangeClosed(1, size).mapToDouble(i -> 0.3 * i).toArray();
        return any(
                () -> design(size).dot(vector(location(GROUPS, 0), GROUPS)),
                () -> rowSums(design(size).times(repeatColumns(inputs, GROUPS))),
                () -> cumulativeSum(inputs).div(3),
                () -> scan(
                        real(0), inputs, (before, now) -> before.times(memory).plus(now.div(2))),
                () -> scan(
                        start,
                        inputs,
                        (before, now) -> tanh(before.times(memory).plus(now))),
                () -> scan(
                                vec(start, memory),
                                repeatColumns(inputs, 2),
                                (before, now) -> vec(
                                        before.at(1),
                                        sin(before.at(0)).plus(now.at(0)).div(2)))
                        .column(1),
                () -> ode(vec(start), 0, times, (time, y) -> cos(time).minus(y.times(memory)))
                        .column(0));
    }

    private Mat design(int size) {
        return mat(Stream.generate(() -> rng.doubles(GROUPS, -1, 1).toArray())
                .limit(size)
                .toArray(double[][]::new));
    }

    Expr scale(int size, int depth) {
        if (depth == 0) {
            return borrows(positives, chances)
                    ? chance(size, 0).plus(0.5)
                    : borrows(positives, reals) ? exp(tanh(location(size, 0)).div(2)) : from(positives, size, 0.7, 1.5);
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
                () -> softplus(location(size, 0)).plus(0.3),
                () -> chance(size, 0).plus(0.5));
    }

    Expr chance(int size, int depth) {
        Supplier<Expr> plain =
                () -> borrows(chances, reals) ? invLogit(tanh(location(size, 0))) : from(chances, size, 0.2, 0.8);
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
}
