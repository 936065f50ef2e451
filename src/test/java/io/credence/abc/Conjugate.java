package io.credence.abc;

import static io.credence.distribution.Distributions.beta;
import static io.credence.distribution.Distributions.binomial;
import static io.credence.distribution.Distributions.categorical;
import static io.credence.distribution.Distributions.dirichlet;
import static io.credence.distribution.Distributions.exponential;
import static io.credence.distribution.Distributions.gamma;
import static io.credence.distribution.Distributions.inverseGamma;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.poisson;
import static io.credence.expr.Functions.pow;
import static io.credence.expr.Functions.sqrt;
import static io.credence.expr.Functions.vec;

import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import io.credence.model.Summaries;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.BetaDistribution;
import org.apache.commons.math3.distribution.GammaDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.stat.StatUtils;

/** A conjugate model with a sufficient summary, random hyperparameters and data, and its exact posterior. */
record Conjugate(Model model, Map<String, Exact> exact, boolean discreteData, long seed) {
    /** One generator for each conjugate pair, and one for linear regression. */
    static List<Function<Rng, Conjugate>> kinds() {
        return List.of(
                Conjugate::normalMean,
                rng -> normalScale(rng, true),
                rng -> normalScale(rng, false),
                Conjugate::betaBinomial,
                Conjugate::gammaPoisson,
                Conjugate::gammaExponential,
                Conjugate::dirichletCategorical,
                Conjugate::regression);
    }

    /** Discrete data are matched exactly; others so closely that the blur is far below the Monte Carlo error. */
    AbcPosterior run(Abc engine, long budget) {
        return (discreteData ? engine.threshold(0) : engine.simulations(budget))
                .seed(seed)
                .sample(model);
    }

    void check(Posterior posterior) {
        exact.forEach((name, known) -> known.check(posterior.get(name)));
    }

    static Conjugate normalMean(Rng rng) {
        double centre = rng.nextDouble(-50, 50);
        double width = rng.nextDouble(0.2, 5);
        double sd = width * rng.nextDouble(0.5, 3);
        double[] y = normal(centre + width * rng.nextDouble(-1, 1), sd).sample(rng.nextInt(2, 9), rng.nextLong());
        var m = Model.builder();
        m.likelihood("y", normal(m.prior("mu", normal(centre, width)), sd), y).summary("y", Summaries.mean());
        double precision = 1 / (width * width) + y.length / (sd * sd);
        double mean = (centre / (width * width) + StatUtils.sum(y) / (sd * sd)) / precision;
        return new Conjugate(
                m.build(),
                Map.of("mu", Exact.of(new NormalDistribution(mean, Math.pow(precision, -0.5)))),
                false,
                rng.nextLong());
    }

    private static Conjugate normalScale(Rng rng, boolean asPrecision) {
        double shape = rng.nextDouble(9, 14);
        double rate = rng.nextDouble(0.5, 20);
        double[] y = normal(0, Math.sqrt(rate / shape)).sample(rng.nextInt(8, 16), rng.nextLong());
        var m = Model.builder();
        Real scale = m.prior("scale", asPrecision ? gamma(shape, rate) : inverseGamma(shape, rate));
        m.likelihood("y", normal(0, asPrecision ? pow(scale, -0.5) : sqrt(scale)), y)
                .summary("y", Summaries.of(StatUtils::sumSq));
        GammaDistribution precision =
                new GammaDistribution(shape + y.length / 2.0, 1 / (rate + StatUtils.sumSq(y) / 2));
        Exact exact = asPrecision
                ? Exact.of(precision)
                : Exact.byQuadrature(
                        v -> precision.density(1 / v) / (v * v), 0, 1 / precision.inverseCumulativeProbability(1e-9));
        return new Conjugate(m.build(), Map.of("scale", exact), false, rng.nextLong());
    }

    static Conjugate betaBinomial(Rng rng) {
        double a = rng.nextDouble(1, 5);
        double b = rng.nextDouble(1, 5);
        int n = rng.nextInt(1, 30);
        long heads = rng.nextBinomial(n, a / (a + b));
        var m = Model.builder();
        m.likelihood("y", binomial(n, m.prior("p", beta(a, b))), heads);
        return new Conjugate(
                m.build(), Map.of("p", Exact.of(new BetaDistribution(a + heads, b + n - heads))), true, rng.nextLong());
    }

    private static Conjugate gammaPoisson(Rng rng) {
        double shape = rng.nextDouble(1, 6);
        double rate = rng.nextDouble(0.5, 3);
        double[] y = poisson(shape / rate).sample(rng.nextInt(1, 7), rng.nextLong());
        var m = Model.builder();
        m.likelihood("y", poisson(m.prior("rate", gamma(shape, rate))), y).summary("y", Summaries.sum());
        Exact exact = Exact.of(new GammaDistribution(shape + StatUtils.sum(y), 1 / (rate + y.length)));
        return new Conjugate(m.build(), Map.of("rate", exact), true, rng.nextLong());
    }

    private static Conjugate gammaExponential(Rng rng) {
        double shape = rng.nextDouble(2, 6);
        double rate = rng.nextDouble(0.1, 10);
        double[] y = exponential(shape / rate).sample(rng.nextInt(4, 10), rng.nextLong());
        var m = Model.builder();
        m.likelihood("y", exponential(m.prior("rate", gamma(shape, rate))), y).summary("y", Summaries.mean());
        Exact exact = Exact.of(new GammaDistribution(shape + y.length, 1 / (rate + StatUtils.sum(y))));
        return new Conjugate(m.build(), Map.of("rate", exact), false, rng.nextLong());
    }

    private static Conjugate dirichletCategorical(Rng rng) {
        double[] alpha = rng.doubles(3, 1, 4).toArray();
        int[] y = IntStream.range(0, rng.nextInt(2, 8))
                .map(i -> rng.nextCategorical(alpha))
                .toArray();
        var m = Model.builder();
        m.likelihood("y", categorical(m.prior("p", dirichlet(vec(alpha)))), y).summary("y", Summaries.counts(3));
        double[] after = alpha.clone();
        Arrays.stream(y).forEach(category -> after[category]++);
        Map<String, Exact> exact = new TreeMap<>();
        for (int k = 0; k < after.length; k++) {
            exact.put("p[" + k + "]", Exact.of(new BetaDistribution(after[k], StatUtils.sum(after) - after[k])));
        }
        return new Conjugate(m.build(), exact, true, rng.nextLong());
    }

    /** Standard normal priors on an intercept and a slope, so the posterior's precision is I + X'X / sd². */
    static Conjugate regression(Rng rng) {
        double[] x = rng.doubles(rng.nextInt(4, 8), -1, 1.5).toArray();
        double sd = rng.nextDouble(1.2, 2.5);
        double[] y = Arrays.stream(x)
                .map(at -> 0.3 - 0.5 * at + sd * rng.nextGaussian())
                .toArray();
        ToDoubleFunction<double[]> cross = data ->
                IntStream.range(0, x.length).mapToDouble(i -> x[i] * data[i]).sum();
        var m = Model.builder();
        Vec coefficients = m.prior("beta", normal(0, 1), 2);
        m.likelihood("y", normal(coefficients.at(0).plus(coefficients.at(1).times(x)), sd), y)
                .summary("y", Summaries.sum(), Summaries.of(cross));
        double noise = sd * sd;
        double p00 = 1 + x.length / noise;
        double p01 = StatUtils.sum(x) / noise;
        double p11 = 1 + StatUtils.sumSq(x) / noise;
        double determinant = p00 * p11 - p01 * p01;
        double first = StatUtils.sum(y) / noise / determinant;
        double second = cross.applyAsDouble(y) / noise / determinant;
        return new Conjugate(
                m.build(),
                Map.of(
                        "beta[0]",
                        Exact.of(new NormalDistribution(p11 * first - p01 * second, Math.sqrt(p11 / determinant))),
                        "beta[1]",
                        Exact.of(new NormalDistribution(p00 * second - p01 * first, Math.sqrt(p00 / determinant)))),
                false,
                rng.nextLong());
    }

    @Override
    public String toString() {
        return model + "\nwith seed " + seed;
    }
}
