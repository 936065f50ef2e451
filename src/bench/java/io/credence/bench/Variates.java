package io.credence.bench;

import static io.credence.distribution.Distributions.*;

import io.credence.distribution.Distribution;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.AhrensDieterMarsagliaTsangGammaSampler;
import org.apache.commons.rng.sampling.distribution.ChengBetaSampler;
import org.apache.commons.rng.sampling.distribution.ContinuousUniformSampler;
import org.apache.commons.rng.sampling.distribution.DiscreteUniformSampler;
import org.apache.commons.rng.sampling.distribution.GaussianSampler;
import org.apache.commons.rng.sampling.distribution.GeometricSampler;
import org.apache.commons.rng.sampling.distribution.GuideTableDiscreteSampler;
import org.apache.commons.rng.sampling.distribution.InverseTransformParetoSampler;
import org.apache.commons.rng.sampling.distribution.LogNormalSampler;
import org.apache.commons.rng.sampling.distribution.MarsagliaTsangWangDiscreteSampler;
import org.apache.commons.rng.sampling.distribution.PoissonSampler;
import org.apache.commons.rng.sampling.distribution.TSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.apache.commons.rng.simple.RandomSource;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Nanoseconds for one draw out of 100,000, from {@code sample(n, seed)} and from Commons RNG's sampler on the same kind
 * of generator. Both sides pay for their set-up and their array, in a JVM of their own. Arguments pick families by
 * prefix.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Variates.COUNT)
@Fork(value = 1, jvmArgs = "-Xmx256m")
@Warmup(iterations = 1, time = 700, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 80, timeUnit = TimeUnit.MILLISECONDS)
public class Variates {
    static final int COUNT = 100_000;
    private static final Map<String, Contest> CONTESTS = new LinkedHashMap<>();

    static {
        double[] weights =
                IntStream.rangeClosed(1, 20).mapToDouble(k -> k / 210.0).toArray();
        add(normal(1, 2), rng -> GaussianSampler.of(ZigguratSampler.NormalizedGaussian.of(rng), 1, 2)::sample);
        add(logNormal(1, 2), rng -> LogNormalSampler.of(ZigguratSampler.NormalizedGaussian.of(rng), 1, 2)::sample);
        add(studentT(4, 0, 1), rng -> TSampler.of(rng, 4)::sample);
        add(cauchy(0, 1), rng -> TSampler.of(rng, 1)::sample);
        add(uniform(1, 3), rng -> ContinuousUniformSampler.of(rng, 1, 3)::sample);
        add(exponential(2), rng -> ZigguratSampler.Exponential.of(rng, 0.5)::sample);
        add(gamma(0.5, 2), rng -> AhrensDieterMarsagliaTsangGammaSampler.of(rng, 0.5, 0.5)::sample);
        add(gamma(5, 2), rng -> AhrensDieterMarsagliaTsangGammaSampler.of(rng, 5, 0.5)::sample);
        add(beta(2, 5), rng -> ChengBetaSampler.of(rng, 2, 5)::sample);
        add(pareto(1, 3), rng -> InverseTransformParetoSampler.of(rng, 1, 3)::sample);
        add(bernoulli(0.3), rng -> MarsagliaTsangWangDiscreteSampler.Binomial.of(rng, 1, 0.3)::sample);
        add(binomial(100, 0.3), rng -> MarsagliaTsangWangDiscreteSampler.Binomial.of(rng, 100, 0.3)::sample);
        add(poisson(3), rng -> MarsagliaTsangWangDiscreteSampler.Poisson.of(rng, 3)::sample);
        add(poisson(100), rng -> MarsagliaTsangWangDiscreteSampler.Poisson.of(rng, 100)::sample);
        add(poisson(1e6), rng -> PoissonSampler.of(rng, 1e6)::sample);
        add(geometric(0.2), rng -> GeometricSampler.of(rng, 0.2)::sample);
        add(discreteUniform(1, 6), rng -> DiscreteUniformSampler.of(rng, 1, 6)::sample);
        add(categorical(weights), rng -> GuideTableDiscreteSampler.of(rng, weights)::sample);
    }

    @Param("")
    public String family;

    private Contest contest;
    private long seed;

    private record Contest(Distribution credence, Function<UniformRandomProvider, DoubleSupplier> commons) {}

    private static void add(Distribution distribution, Function<UniformRandomProvider, DoubleSupplier> commons) {
        CONTESTS.put(distribution.toString(), new Contest(distribution, commons));
    }

    public static void main(String[] args) throws RunnerException {
        System.out.printf(Locale.ROOT, "%-26s %12s %12s %8s%n", "ns for a draw", "Credence", "Commons RNG", "speed-up");
        for (String family : CONTESTS.keySet()) {
            if (args.length == 0 || Arrays.stream(args).anyMatch(family::startsWith)) {
                double own = nanoseconds(family, "credence");
                double theirs = nanoseconds(family, "commonsRng");
                System.out.printf(Locale.ROOT, "%-26s %12.2f %12.2f %8.2f%n", family, own, theirs, theirs / own);
            }
        }
    }

    /** The best of the iterations, since other work on the machine only ever adds time. */
    private static double nanoseconds(String family, String side) throws RunnerException {
        RunResult result = new Runner(new OptionsBuilder()
                        .include(Variates.class.getName() + "." + side)
                        .param("family", family)
                        .verbosity(VerboseMode.SILENT)
                        .shouldFailOnError(true)
                        .build())
                .runSingle();
        return result.getPrimaryResult().getStatistics().getMin();
    }

    @Setup
    public void chooseFamily() {
        contest = CONTESTS.get(family);
    }

    @Benchmark
    public double[] credence() {
        return contest.credence().sample(COUNT, seed++);
    }

    @Benchmark
    public double[] commonsRng() {
        DoubleSupplier sampler = contest.commons().apply(RandomSource.XO_SHI_RO_256_PP.create(seed++));
        double[] draws = new double[COUNT];
        for (int i = 0; i < COUNT; i++) {
            draws[i] = sampler.getAsDouble();
        }
        return draws;
    }
}
