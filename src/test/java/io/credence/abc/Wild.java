package io.credence.abc;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.pow;
import static io.credence.expr.Functions.vec;

import io.credence.distribution.Distribution;
import io.credence.expr.Levels;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import io.credence.model.Summaries;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.CombinatoricsUtils;

/**
 * A generated model as a careless user writes it, with its exact posterior: vague priors, data that they do not expect,
 * units far from 1, and no thought for summaries.
 */
record Wild(Model model, Map<String, Grid> exact, Set<Trait> traits) {
    enum Trait {
        /** The prior so seldom comes near the data that rejection may refuse. */
        RARE,
        /** Even the posterior seldom comes near the data, so chains may refuse too. */
        INTRICATE,
        /** Raw noisy output, which every engine may refuse. */
        RAW,
        /** The summaries are normal, so a synthetic likelihood applies. */
        NORMAL
    }

    static final List<Function<Rng, Wild>> KINDS = List.of(
            Wild::location,
            Wild::spread,
            Wild::counts,
            Wild::successes,
            Wild::locationAndSpread,
            Wild::waits,
            Wild::groups,
            Wild::regression,
            Wild::categories,
            Wild::heavyTails,
            Wild::rawOutput,
            Wild::product);

    /** The expected simulations from the prior for one near the data, beyond which rejection may refuse. */
    private static final double RARE_BEYOND = 3_000;

    static Wild of(long seed) {
        return KINDS.get(Math.floorMod(seed, KINDS.size())).apply(Rng.of(seed));
    }

    void check(Posterior posterior) {
        exact.forEach((name, known) -> known.check(posterior.get(name)));
    }

    private static Wild of(Model.Builder m, Map<String, Grid> exact, double rarity, Trait... others) {
        Set<Trait> traits = EnumSet.noneOf(Trait.class);
        traits.addAll(List.of(others));
        if (rarity > RARE_BEYOND) {
            traits.add(Trait.RARE);
        }
        return new Wild(m.build(), exact, traits);
    }

    private static double powerOfTen(Rng rng, double from, double to) {
        return Math.pow(10, rng.nextDouble(from, to));
    }

    private static double oneOf(Rng rng, double... values) {
        return values[rng.nextInt(values.length)];
    }

    static double logOfNormal(double x, double mean, double sd) {
        return -Math.pow((x - mean) / sd, 2) / 2 - Math.log(sd);
    }

    private static double total(double[] y, DoubleUnaryOperator term) {
        return Arrays.stream(y).map(term).sum();
    }

    private static Grid normalGrid(double mean, double sd) {
        return Grid.of(x -> logOfNormal(x, mean, sd), mean - 8 * sd, mean + 8 * sd);
    }

    /** A likelihood of all rows, or a loop of one for each. */
    private static void observe(Model.Builder m, Rng rng, Distribution family, double[] y) {
        if (rng.nextInt(4) > 0) {
            m.likelihood("y", family, y);
        } else {
            IntStream.range(0, y.length).forEach(i -> m.likelihood("y" + i, family, y[i]));
        }
    }

    private static Wild location(Rng rng) {
        double sd = powerOfTen(rng, -6, 6);
        double centre = sd * oneOf(rng, 0, 100, -1e6);
        int n = rng.nextInt(1, 60);
        double error = sd / Math.sqrt(n);
        double width = error * powerOfTen(rng, -0.5, oneOf(rng, 1.5, 3, 7));
        double conflict = oneOf(rng, 0, 1, 2.5, 4);
        double[] y = normal(centre + conflict * Math.hypot(width, error), sd).sample(n, rng.nextLong());
        var m = Model.builder();
        Real mu = m.prior("mu", normal(centre, width));
        if (rng.nextBoolean()) {
            observe(m, rng, normal(mu, sd), y);
        } else {
            m.simulator("y", (values, own, out) -> Arrays.setAll(out, i -> own.nextGaussian(values.get(mu), sd)), y)
                    .summary("y", Summaries.mean());
        }
        double gap = StatUtils.mean(y) - centre;
        double share = width * width / (width * width + error * error);
        double rarity = 5 * Math.hypot(1, width / error) * Math.exp(Math.pow(gap / Math.hypot(width, error), 2) / 2);
        Map<String, Grid> exact = Map.of("mu", normalGrid(centre + share * gap, error * Math.sqrt(share)));
        boolean isSurprising = Math.abs((1 - share) * gap) > 3 * error;
        return isSurprising ? of(m, exact, rarity, Trait.NORMAL, Trait.INTRICATE) : of(m, exact, rarity, Trait.NORMAL);
    }

    private static Wild spread(Rng rng) {
        double sd = powerOfTen(rng, -4, 4);
        double mean = sd * oneOf(rng, 0, 1.5, 1e5);
        double[] y = normal(mean, sd).sample(rng.nextInt(8, 60), rng.nextLong());
        double squares = total(y, x -> (x - mean) * (x - mean));
        var m = Model.builder();
        if (rng.nextBoolean()) {
            double shape = oneOf(rng, 0.001, 0.01, 1);
            double rate = shape * sd * sd * powerOfTen(rng, -1, 0.5);
            observe(m, rng, normal(mean, pow(m.prior("precision", gamma(shape, rate)), -0.5)), y);
            Grid exact = Grid.logOfGamma(shape + y.length / 2.0, rate + squares / 2);
            return of(m, Map.of("precision", exact), 50 / shape);
        }
        double top = sd * powerOfTen(rng, 0, 3);
        observe(m, rng, normal(mean, m.prior("sd", uniform(0, top))), y);
        Grid exact = Grid.of(s -> -y.length * Math.log(s) - squares / (2 * s * s), 0, top);
        return of(m, Map.of("sd", exact), 30 * top / sd);
    }

    private static Wild counts(Rng rng) {
        double shape = oneOf(rng, 0.001, 0.01, 0.5, 3);
        double truth = powerOfTen(rng, -2, 2);
        double rate = shape < 0.1 ? shape : shape / truth * powerOfTen(rng, -2, 0.3);
        double[] exposure = rng.doubles(rng.nextInt(1, 12), 0.5, 2).toArray();
        double[] y = Arrays.stream(exposure)
                .map(time -> rng.nextPoisson(truth * time))
                .toArray();
        var m = Model.builder();
        m.likelihood("y", poisson(m.prior("rate", gamma(shape, rate)).times(exposure)), y);
        if (rng.nextBoolean()) {
            m.summary("y", Summaries.sum());
        }
        double sum = StatUtils.sum(y);
        double rarity = shape < 0.1
                ? 2 * Math.sqrt(sum) / shape
                : 10 * Math.sqrt(sum) * Math.pow(Math.max(1, shape / rate / truth), shape);
        return of(m, Map.of("rate", Grid.logOfGamma(shape + sum, rate + StatUtils.sum(exposure))), rarity);
    }

    private static Wild successes(Rng rng) {
        double a = oneOf(rng, 0.001, 0.01, 0.5, 4);
        double b = oneOf(rng, a, a, 0.01, 1);
        int trials = (int) oneOf(rng, 1, 10, 200);
        double[] y = binomial(trials, oneOf(rng, 0, 1, 0.1, 0.6)).sample(rng.nextInt(1, 12), rng.nextLong());
        var m = Model.builder();
        observe(m, rng, binomial(trials, m.prior("p", beta(a, b))), y);
        double hits = StatUtils.sum(y);
        double misses = trials * y.length - hits;
        double rarity = Math.exp(Grid.logitOfBeta(a, b).logEvidence()
                - Grid.logitOfBeta(a + hits, b + misses).logEvidence()
                - CombinatoricsUtils.binomialCoefficientLog(trials * y.length, (int) hits));
        return of(m, Map.of("p", Grid.logitOfBeta(a + hits, b + misses)), rarity);
    }

    private static Wild locationAndSpread(Rng rng) {
        double sd = powerOfTen(rng, -3, 3);
        double width = sd * powerOfTen(rng, 0, oneOf(rng, 0.7, 3));
        double top = sd * powerOfTen(rng, 0.3, oneOf(rng, 0.7, 2));
        double[] y = normal(width * rng.nextDouble(-2, 2), sd).sample(rng.nextInt(10, 50), rng.nextLong());
        var m = Model.builder();
        Distribution family = normal(m.prior("mu", normal(0, width)), m.prior("sd", uniform(0, top)));
        if (rng.nextBoolean()) {
            observe(m, rng, family, y);
        } else {
            m.likelihood("y", family, y).summary("y", Summaries.mean(), Summaries.variance());
        }
        double mean = StatUtils.mean(y);
        double squares = total(y, x -> (x - mean) * (x - mean));
        return withScale(
                m,
                (mu, s) -> logOfNormal(mu, 0, width)
                        - y.length * Math.log(s)
                        - (squares + y.length * (mu - mean) * (mu - mean)) / (2 * s * s),
                new double[] {mean - 8 * sd, mean + 8 * sd},
                top,
                20 * y.length * width / sd * top / sd * Math.exp(Math.pow(mean / width, 2) / 2));
    }

    private static Wild withScale(
            Model.Builder m,
            DoubleBinaryOperator logDensity,
            double[] means,
            double top,
            double rarity,
            Trait... traits) {
        double[] scales = {0, top};
        Grid sd = Grid.ofFirst((s, mu) -> logDensity.applyAsDouble(mu, s), scales, means);
        return of(m, Map.of("mu", Grid.ofFirst(logDensity, means, scales), "sd", sd), rarity, traits);
    }

    private static Wild waits(Rng rng) {
        double unit = powerOfTen(rng, -5, 5);
        int n = rng.nextInt(8, 40);
        var m = Model.builder();
        if (rng.nextBoolean()) {
            double shape = oneOf(rng, 0.01, 1);
            double[] y = exponential(1 / unit).sample(n, rng.nextLong());
            observe(m, rng, exponential(m.prior("rate", gamma(shape, shape * unit))), y);
            return of(m, Map.of("rate", Grid.logOfGamma(shape + n, shape * unit + StatUtils.sum(y))), 40 / shape);
        }
        double top = unit * powerOfTen(rng, 0.1, 2);
        double[] y = uniform(0, unit).sample(n, rng.nextLong());
        observe(m, rng, uniform(0, m.prior("most", uniform(0, top))), y);
        return of(m, Map.of("most", Grid.of(u -> -n * Math.log(u), StatUtils.max(y), top)), 10 * n * top / unit);
    }

    private static Wild groups(Rng rng) {
        int count = rng.nextInt(2, 4);
        double sd = powerOfTen(rng, -3, 3);
        double width = sd * powerOfTen(rng, -0.5, 2);
        Levels group = Levels.of(IntStream.range(0, count * rng.nextInt(2, 12))
                .mapToObj(i -> "g" + i % count)
                .toArray(String[]::new));
        int[] codes = group.codes();
        double[] truth = normal(0, width).sample(count, rng.nextLong());
        double[] y = Arrays.stream(codes)
                .mapToDouble(g -> rng.nextGaussian(truth[g], sd))
                .toArray();
        var m = Model.builder();
        m.likelihood("y", normal(m.prior("mu", normal(0, width), group).at(group), sd), y);
        double precision = 1 / (width * width) + y.length / (count * sd * sd);
        Map<String, Grid> exact = new TreeMap<>();
        double rarity = 1;
        for (String label : group.labels()) {
            double sum = IntStream.range(0, y.length)
                    .filter(i -> codes[i] == group.code(label))
                    .mapToDouble(i -> y[i])
                    .sum();
            exact.put("mu[" + label + "]", normalGrid(sum / (sd * sd) / precision, Math.pow(precision, -0.5)));
            rarity *= 3 * width * Math.sqrt(precision) * Math.exp(Math.pow(truth[group.code(label)] / width, 2) / 2);
        }
        return of(m, exact, rarity, Trait.NORMAL);
    }

    /** On a predictor such as the year, so that intercept and slope are all but tied. */
    private static Wild regression(Rng rng) {
        double first = oneOf(rng, -1, 10, 2000);
        double[] x = rng.doubles(rng.nextInt(5, 40), first, first + 2).toArray();
        double sd = powerOfTen(rng, -2, 2);
        double width = sd * powerOfTen(rng, 0, 2);
        double[] truth = normal(0, width).sample(2, rng.nextLong());
        double[] y = Arrays.stream(x)
                .map(at -> rng.nextGaussian(truth[0] + truth[1] * at, sd))
                .toArray();
        var m = Model.builder();
        Real a = m.prior("a", normal(0, width));
        Real b = m.prior("b", normal(0, width));
        m.likelihood("y", normal(a.plus(b.times(x)), sd), y);
        m.track("atFirst", a.plus(b.times(first)));
        double ridge = Math.pow(sd / width, 2);
        double p00 = ridge + x.length;
        double p01 = StatUtils.sum(x);
        double p11 = ridge + StatUtils.sumSq(x);
        double determinant = p00 * p11 - p01 * p01;
        double cross =
                IntStream.range(0, x.length).mapToDouble(i -> x[i] * y[i]).sum();
        double slope = (p00 * cross - p01 * StatUtils.sum(y)) / determinant;
        double intercept = (StatUtils.sum(y) - p01 * slope) / p00;
        double atFirst = (p11 - 2 * first * p01 + first * first * p00) / determinant;
        return of(
                m,
                Map.of(
                        "b", normalGrid(slope, sd * Math.sqrt(p00 / determinant)),
                        "atFirst", normalGrid(intercept + first * slope, sd * Math.sqrt(atFirst))),
                15 * Math.sqrt(determinant) / ridge * Math.exp(StatUtils.sumSq(truth) / (2 * width * width)),
                Trait.NORMAL);
    }

    private static Wild categories(Rng rng) {
        double alpha = oneOf(rng, 0.002, 0.05, 1, 5);
        double[] chances = {oneOf(rng, 0, 1), 2, oneOf(rng, 0, 3)};
        int[] y = IntStream.range(0, rng.nextInt(3, 40))
                .map(i -> rng.nextCategorical(chances))
                .toArray();
        var m = Model.builder();
        Vec p = m.prior("p", dirichlet(vec(alpha, alpha, alpha)));
        m.likelihood("y", categorical(p), y);
        Map<String, Grid> exact = new TreeMap<>();
        for (int k = 0; k < chances.length; k++) {
            int category = k;
            long seen = Arrays.stream(y).filter(one -> one == category).count();
            exact.put("p[" + k + "]", Grid.logitOfBeta(alpha + seen, 2 * alpha + y.length - seen));
        }
        double kinds = Arrays.stream(y).distinct().count();
        return kinds < 3 && alpha > 1 // A category that the prior expects is absent.
                ? of(m, exact, Double.POSITIVE_INFINITY, Trait.INTRICATE)
                : of(m, exact, Math.pow(y.length / Math.min(1, alpha), kinds - 1));
    }

    /** No few statistics suffice, so the sorted sample is compared. */
    private static Wild heavyTails(Rng rng) {
        double sd = powerOfTen(rng, -2, 2);
        double width = sd * powerOfTen(rng, 0, 1.5);
        double freedom = oneOf(rng, 1, 3, 5, 30);
        double[] y = studentT(freedom, width * rng.nextDouble(-1, 1), sd)
                .sample((int) oneOf(rng, 6, 15, 30, 100), rng.nextLong());
        DoubleBinaryOperator logDensity = (mu, s) -> logOfNormal(mu, 0, width)
                - total(y, x -> Math.log(s) + (freedom + 1) / 2 * Math.log1p(Math.pow((x - mu) / s, 2) / freedom));
        double[] means = {StatUtils.percentile(y, 50) - 20 * sd, StatUtils.percentile(y, 50) + 20 * sd};
        var m = Model.builder();
        Real mu = m.prior("mu", normal(0, width));
        if (rng.nextBoolean()) {
            m.likelihood("y", studentT(freedom, mu, m.prior("sd", uniform(0, 5 * sd))), y);
            return withScale(m, logDensity, means, 5 * sd, Double.POSITIVE_INFINITY, Trait.INTRICATE);
        }
        m.likelihood("y", studentT(freedom, mu, sd), y);
        Grid exact = Grid.of(at -> logDensity.applyAsDouble(at, sd), means[0], means[1]);
        return of(m, Map.of("mu", exact), Double.POSITIVE_INFINITY, Trait.INTRICATE);
    }

    /**
     * A simulator that says nothing of its output: the spread of noise, the middle of peaked noise, or a series'
     * memory.
     */
    private static Wild rawOutput(Rng rng) {
        int n = (int) oneOf(rng, 2, 4, 8, 14, 30, 100);
        int form = rng.nextInt(3);
        double truth = rng.nextDouble(0.2, 0.8);
        double[] y = new double[n];
        simulateRaw(form, truth, rng, y);
        var m = Model.builder();
        Real theta = m.prior("theta", uniform(0, form == 2 ? 1 : 3));
        m.simulator("y", (values, own, out) -> simulateRaw(form, values.get(theta), own, out), y);
        DoubleUnaryOperator logDensity = at -> switch (form) {
            case 0 -> total(y, x -> logOfNormal(x, 0, at));
            case 1 -> total(y, x -> -4 * Math.abs(x - at));
            default ->
                IntStream.range(1, n)
                        .mapToDouble(t -> logOfNormal(y[t], at * y[t - 1], Math.sqrt(1 - at * at)))
                        .sum();
        };
        return of(m, Map.of("theta", Grid.of(logDensity, 0, form == 2 ? 1 : 3)), 0, Trait.RAW);
    }

    private static void simulateRaw(int form, double theta, Rng rng, double[] out) {
        Arrays.setAll(out, t -> switch (form) {
            case 0 -> theta * rng.nextGaussian();
            case 1 -> theta + (rng.nextExponential() - rng.nextExponential()) / 4;
            default ->
                t == 0 ? rng.nextGaussian() : theta * out[t - 1] + Math.sqrt(1 - theta * theta) * rng.nextGaussian();
        });
    }

    /** The data fix a product far better than either factor, so no single parameter shows the tolerance. */
    private static Wild product(Rng rng) {
        double sd = powerOfTen(rng, -3, -0.5);
        double y = rng.nextDouble(0.3, 3);
        var m = Model.builder();
        Real both = m.prior("a", logNormal(0, 1)).times(m.prior("b", logNormal(0, 1)));
        m.likelihood("y", normal(m.track("product", both), sd), y);
        Grid exact =
                Grid.of(x -> logOfNormal(Math.log(x), 0, Math.sqrt(2)) - Math.log(x) + logOfNormal(y, x, sd), 0, 10);
        return of(m, Map.of("product", exact), 20 / sd);
    }
}
