package io.credence.bench;

import io.credence.random.Rng;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.AhrensDieterMarsagliaTsangGammaSampler;
import org.apache.commons.rng.sampling.distribution.ChengBetaSampler;
import org.apache.commons.rng.sampling.distribution.PoissonSampler;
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
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Nanoseconds for one variate, from {@link Rng} and from Commons RNG on the same generator. Takes JMH's options. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Variates.COUNT)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 5, time = 1)
public class Variates {
    static final int COUNT = 1024;

    @Param({"normal", "exponential", "gamma(0.5)", "gamma(5)", "beta(2,5)", "poisson(3)", "poisson(100)"})
    public String family;

    private final double[] out = new double[COUNT];
    private Contest contest;

    private record Contest(Runnable credence, DoubleSupplier commons) {}

    public static void main(String[] args) throws CommandLineOptionException, RunnerException {
        new Runner(new OptionsBuilder()
                        .parent(new CommandLineOptions(args))
                        .include(Variates.class.getName())
                        .build())
                .run();
    }

    @Setup
    public void chooseFamily() {
        Rng rng = Rng.of(1);
        UniformRandomProvider source = RandomSource.XO_SHI_RO_256_PP.create(1L);
        contest = switch (family) {
            case "normal" ->
                new Contest(() -> rng.fillGaussian(out), ZigguratSampler.NormalizedGaussian.of(source)::sample);
            case "exponential" ->
                new Contest(() -> rng.fillExponential(out), ZigguratSampler.Exponential.of(source)::sample);
            case "gamma(0.5)" ->
                new Contest(
                        () -> fill(() -> rng.nextGamma(0.5)),
                        AhrensDieterMarsagliaTsangGammaSampler.of(source, 0.5, 1)::sample);
            case "gamma(5)" ->
                new Contest(
                        () -> fill(() -> rng.nextGamma(5)),
                        AhrensDieterMarsagliaTsangGammaSampler.of(source, 5, 1)::sample);
            case "beta(2,5)" ->
                new Contest(() -> fill(() -> rng.nextBeta(2, 5)), ChengBetaSampler.of(source, 2, 5)::sample);
            case "poisson(3)" ->
                new Contest(() -> fill(() -> rng.nextPoisson(3)), PoissonSampler.of(source, 3)::sample);
            case "poisson(100)" ->
                new Contest(() -> fill(() -> rng.nextPoisson(100)), PoissonSampler.of(source, 100)::sample);
            default -> throw new IllegalArgumentException("No benchmark for " + family);
        };
    }

    @Benchmark
    public double[] credence() {
        contest.credence().run();
        return out;
    }

    @Benchmark
    public double[] commonsRng() {
        fill(contest.commons());
        return out;
    }

    private void fill(DoubleSupplier variate) {
        for (int i = 0; i < COUNT; i++) {
            out[i] = variate.getAsDouble();
        }
    }
}
