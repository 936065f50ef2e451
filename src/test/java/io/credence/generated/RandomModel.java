package io.credence.generated;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.generated.RandomExpressions.GROUPS;
import static io.credence.generated.RandomExpressions.picked;
import static io.credence.generated.RandomFamilies.INFINITY;

import io.credence.distribution.Distribution;
import io.credence.distribution.MatrixDistribution;
import io.credence.distribution.VectorDistribution;
import io.credence.expr.Expr;
import io.credence.expr.Levels;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Graphs;
import io.credence.internal.language.model.Declaration;
import io.credence.model.Model;
import io.credence.model.Observed;
import io.credence.montecarlo.MonteCarlo;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A well-formed model drawn from the whole language, with data simulated from its own prior. A small one has at most
 * three continuous values, and few enough discrete ones to enumerate.
 */
final class RandomModel {
    /** Enough scalars in a loop for them to be stacked. */
    private static final int LOOP = 17;

    static final String PADDING = "padding";

    private final Rng rng;
    private final boolean small;
    private final int rows;
    private final RandomExpressions terms;
    private final RandomFamilies families;
    private final Model.Builder builder = Model.builder();

    /** Each declares data, given a draw of the parameters to simulate them from. */
    private final List<Consumer<Posterior>> observations = new ArrayList<>();

    private int names;

    private RandomModel(long seed, boolean small) {
        this.rng = Rng.of(seed);
        this.small = small;
        this.rows = small ? 4 : 6;
        this.terms = new RandomExpressions(rng);
        this.families = new RandomFamilies(terms);
    }

    static Model of(long seed, boolean small) {
        return new RandomModel(seed, small).build();
    }

    private Model build() {
        if (rng.nextInt(4) == 0) {
            // A long model keeps and merges its statements in another way.
            IntStream.range(0, Declaration.MOST_KEPT).forEach(i -> builder.factor(PADDING + i, real(0)));
        }
        if (small) {
            addFewPriors();
        } else {
            IntStream.range(0, 2 + rng.nextInt(3)).forEach(i -> addPrior());
        }
        if (rng.nextInt(small ? 2 : 4) == 0) {
            addLatentStates();
        }
        for (int i = observations.size() + rng.nextInt(2); i < 2; i++) {
            addData();
        }
        if (rng.nextInt(6) == 0) {
            addFactor();
        }
        if (rng.nextInt(4) == 0) {
            builder.track(name("t"), terms.location(0, 1));
        }
        Posterior truth = MonteCarlo.draws(2).seed(rng.nextLong()).threads(1).sample(builder.build());
        observations.forEach(observation -> observation.accept(truth));
        return builder.build();
    }

    private String name(String stem) {
        return stem + names++;
    }

    private void oneOf(Runnable... choices) {
        choices[rng.nextInt(choices.length)].run();
    }

    private Expr prior(Distribution distribution, int size) {
        if (size == GROUPS && rng.nextBoolean()) {
            return builder.prior(name("p"), distribution, Levels.of("a", "b", "c"));
        }
        return size == 0 ? builder.prior(name("p"), distribution) : builder.prior(name("p"), distribution, size);
    }

    private void addFewPriors() {
        if (rng.nextInt(4) == 0) {
            oneOf(this::addSimplex, this::addCutpoints, this::addCorrelation);
            addContinuous(0);
        } else {
            IntStream.rangeClosed(0, rng.nextInt(3)).forEach(i -> addContinuous(0));
        }
    }

    private void addPrior() {
        int size = new int[] {0, 0, GROUPS, rows}[rng.nextInt(4)];
        if (rng.nextInt(3) > 0) {
            addContinuous(size);
            return;
        }
        oneOf(
                () -> terms.labels.add(prior(families.label(size), size)),
                () -> oneOf(this::addSimplex, this::addCutpoints, this::addCorrelation),
                () -> terms.covariances.add(builder.prior(name("p"), families.spread())),
                () -> terms.reals.add(builder.prior(name("p"), ordered(normal(0, 1), GROUPS))),
                () -> terms.reals.add(
                        builder.prior(name("p"), randomWalk(normal(0, 1), normal(0, terms.scale(0, 0)), rows))),
                () -> terms.reals.add(rowSums(builder.prior(name("p"), families.pair(), GROUPS))
                        .div(2)),
                () -> terms.reals.add(columnSums(builder.prior(name("p"), families.onTheLine(0, 0), 2, GROUPS))),
                this::addLoop,
                this::addLoopOfGroups,
                this::addLongSum,
                this::addIncompletePredictor);
    }

    private void addContinuous(int size) {
        switch (rng.nextInt(10)) {
            case 0, 1, 2, 3 -> terms.reals.add(prior(families.onTheLine(size, 1), size));
            case 4, 5, 6 -> terms.positives.add(prior(families.positive(size), size));
            case 7, 8 -> terms.chances.add(prior(families.chance(size), size));
            default -> terms.reals.add(prior(uniform(terms.scale(size, 0).neg(), terms.scale(size, 0)), size));
        }
    }

    private void addSimplex() {
        terms.simplexes.add(builder.prior(name("p"), dirichlet(vec(2.0, 1.0, 3.0))));
    }

    private void addCutpoints() {
        terms.cutpoints.add(builder.prior(name("p"), ordered(normal(0, 1), 2)));
    }

    private void addCorrelation() {
        Mat factor = builder.prior(name("p"), lkjCholesky(2, 3));
        terms.covariances.add(factor.dot(factor.transpose()));
    }

    /** Scalars declared one at a time: all alike, of two kinds in turn, or each given the one before. */
    private void addLoop() {
        Distribution even = families.onTheLine(0, 0);
        Distribution odd = rng.nextBoolean() ? even : families.onTheLine(0, 0);
        boolean chained = rng.nextInt(3) == 0;
        Expr memory = terms.chance(0, 0);
        Expr step = terms.scale(0, 0);
        Real[] loop = new Real[even == odd ? LOOP : 2 * LOOP];
        for (int i = 0; i < loop.length; i++) {
            Distribution own = chained && i > 0 ? normal(loop[i - 1].times(memory), step) : i % 2 == 0 ? even : odd;
            loop[i] = builder.prior(name("x"), own);
        }
        if (rng.nextBoolean()) {
            Arrays.stream(loop).forEach(x -> observe(normal(x, 5), 0));
        }
        terms.reals.add(vec(loop));
    }

    /** Each turn has a parameter of its own, perhaps a vector, perhaps with bounds of its own, and perhaps data. */
    private void addLoopOfGroups() {
        int size = rng.nextBoolean() ? 0 : 2;
        Distribution common = families.onTheLine(size, 0);
        Expr scale = terms.scale(0, 0);
        Supplier<Distribution> own = terms.any(
                () -> () -> common, () -> () -> normal(0, scale).truncated(-rng.nextDouble(0.5, 2), INFINITY), () ->
                        (Supplier<Distribution>) () -> uniform(real(-1), scale));
        Vec slopes = RandomExpressions.vector(terms.location(2, 0), 2);
        boolean observed = rng.nextBoolean();
        Expr last = real(0);
        for (int i = 0; i < LOOP; i++) {
            last = prior(own.get(), size);
            if (observed) {
                Vec row = vec(rng.doubles(2, -1, 1).toArray());
                Expr shift = terms.any(() -> row, () -> row.dot(slopes), () -> mat(row, row.neg())
                        .dot(slopes));
                observe(normal(last.plus(shift), 8), 2);
            }
        }
        terms.reals.add(last instanceof Vec pair ? mean(pair) : last);
    }

    private void addLongSum() {
        Expr addend = terms.location(0, 0);
        Expr total = terms.location(0, 0);
        int count = Graphs.DEEPEST_RECURSION + 10;
        for (int i = 0; i < count; i++) {
            Expr term = addend.times(rng.nextDouble() / count);
            total = i % 3 == 0 ? total.minus(term) : total.plus(tanh(term));
        }
        terms.reals.add(total);
    }

    private void addIncompletePredictor() {
        double[] column = rng.doubles(rows, -1, 1).toArray();
        Distribution distribution =
                normal(terms.location(0, 0), terms.scale(0, 0).plus(0.5));
        terms.reals.add(builder.impute(name("p"), distribution, Observed.withMissing(column, flags())));
    }

    private boolean[] flags() {
        boolean[] flags = new boolean[rows];
        flags[rng.nextInt(rows)] = true;
        flags[rng.nextInt(rows)] = true;
        return flags;
    }

    private void addLatentStates() {
        oneOf(
                this::addMixtureLabels,
                this::addOccupancy,
                this::addAbundance,
                this::addMarkovChain,
                this::addChangePoint,
                () -> {
                    int size = rng.nextBoolean() ? 0 : GROUPS;
                    terms.labels.add(prior(families.label(size), size));
                });
    }

    private Distribution emission(Expr label) {
        Expr mean = picked(terms.several(GROUPS, () -> terms.location(0, 0)), label);
        Expr scale = picked(terms.several(GROUPS, () -> terms.scale(0, 0)), label);
        return terms.any(() -> normal(mean, terms.scale(0, 0)), () -> normal(mean, scale), () -> poisson(scale));
    }

    private void addMixtureLabels() {
        Expr labels = prior(families.label(rows), rows);
        observe(emission(labels), rows);
        if (rng.nextInt(3) == 0) {
            terms.labels.add(labels);
        }
    }

    private void addOccupancy() {
        Vec occupied = (Vec) prior(bernoulli(terms.chance(GROUPS, 1)), GROUPS);
        int[] sites = rng.ints(rows + 2, 0, GROUPS).toArray();
        oneOf(
                () -> observe(binomial(3, occupied.times(terms.chance(GROUPS, 0))), GROUPS),
                () -> observe(bernoulli(occupied.at(sites).times(terms.chance(sites.length, 1))), sites.length),
                () -> observe(poisson(occupied.at(sites).times(terms.scale(0, 0))), sites.length));
    }

    private void addAbundance() {
        Vec present = (Vec) prior(poisson(terms.chance(2, 1).plus(1)), 2);
        int[] sites = {0, 1, 0, rng.nextInt(2)};
        observe(binomial(present.at(sites), terms.chance(sites.length, 0)), sites.length);
    }

    private void addMarkovChain() {
        Mat transition = mat(terms.coin(), terms.coin());
        Vec survival = vec(real(0), (Real) terms.chance(0, 0));
        boolean mortal = rng.nextInt(3) == 0;
        Real[] states = new Real[small || rng.nextBoolean() ? rows + 1 : LOOP];
        states[0] = builder.prior(name("s"), bernoulli(0.6));
        for (int t = 1; t < states.length; t++) {
            states[t] = builder.prior(
                    name("s"),
                    mortal ? bernoulli(survival.at(states[t - 1])) : categorical(transition.row(states[t - 1])));
        }
        Vec means = terms.several(2, () -> terms.location(0, 0).div(2));
        Expr seen = terms.chance(0, 0);
        oneOf(
                () -> observe(normal(means.at(vec(states)), 1.5), states.length),
                () -> Arrays.stream(states).forEach(state -> observe(normal(means.at(state), 1.5), 0)),
                () -> Arrays.stream(states, 0, rows).forEach(state -> observe(bernoulli(state.times(seen)), 0)));
    }

    private void addChangePoint() {
        Expr change = prior(discreteUniform(0, rows), 0);
        observe(emission(vec(IntStream.range(0, rows).toArray()).lt(change)), rows);
    }

    private void addData() {
        if (rng.nextInt(3) > 0) {
            observe(families.observation(rows), rows);
            return;
        }
        oneOf(
                () -> observeVectors(families.vectorObservation(rows)),
                () -> observeVectors(families.vectorObservation(rows)),
                () -> observeInPart(families.lifetime(rows), false),
                () -> observeInPart(
                        small
                                ? families.lifetime(rows)
                                : terms.any(() -> families.count(rows), () -> families.onTheLine(rows, 1)),
                        !small),
                () -> {
                    MatrixDistribution spread = families.spread();
                    observations.add(truth -> builder.likelihood(name("y"), spread, rowsOf(truth.predict(spread), 2)));
                },
                () -> {
                    Expr intercept = terms.location(0, 0);
                    Expr slope = terms.location(0, 1);
                    rng.doubles(LOOP, -1, 1)
                            .forEach(x -> observe(normal(slope.times(x).plus(intercept), 3), 0));
                });
    }

    private void observe(Distribution distribution, int size) {
        observations.add(truth -> {
            double[] values = first(truth.predict(distribution, Math.max(1, size)));
            if (size == 0) {
                builder.likelihood(name("y"), distribution, values[0]);
            } else {
                builder.likelihood(name("y"), distribution, values);
            }
        });
    }

    private void observeVectors(VectorDistribution distribution) {
        observations.add(truth -> {
            double[] values = first(truth.predict(distribution));
            if (rng.nextBoolean()) {
                builder.likelihood(name("y"), distribution, values);
            } else {
                builder.likelihood(name("y"), distribution, new double[][] {values, values});
            }
        });
    }

    private void observeInPart(Distribution distribution, boolean missing) {
        observations.add(truth -> {
            double[] values = first(truth.predict(distribution, rows));
            double[] upper = Arrays.stream(values)
                    .map(x -> terms.any(() -> x, () -> x + 1, () -> INFINITY))
                    .toArray();
            Observed data = missing
                    ? Observed.withMissing(values, flags())
                    : terms.any(() -> Observed.rightCensored(values, flags()), () -> Observed.between(values, upper));
            builder.likelihood(name("y"), distribution, data);
        });
    }

    private static double[] first(List<Marginal> predicted) {
        return predicted.stream().mapToDouble(one -> one.draws()[0]).toArray();
    }

    private static double[][] rowsOf(List<Marginal> predicted, int width) {
        return IntStream.range(0, predicted.size() / width)
                .mapToObj(row -> first(predicted.subList(row * width, (row + 1) * width)))
                .toArray(double[][]::new);
    }

    private void addFactor() {
        Real at = (Real) terms.location(0, 1);
        oneOf(
                () -> builder.factor(name("f"), square(terms.location(rows, 1)).times(-0.1)),
                () -> builder.factor(name("f"), log(terms.chance(0, 1))),
                () -> builder.factor(name("f"), values -> -Math.abs(values.get(at)) / 2));
    }
}
