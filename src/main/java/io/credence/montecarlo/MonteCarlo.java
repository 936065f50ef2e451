package io.credence.montecarlo;

import io.credence.distribution.Distribution;
import io.credence.distribution.Distributions;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.language.distribution.Law;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.numeric.memory.Heap;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.result.diagnostics.HeavyTail;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.History;
import io.credence.internal.result.posterior.Fit;
import io.credence.internal.result.posterior.Provenance;
import io.credence.internal.run.Counts;
import io.credence.internal.run.Seeds;
import io.credence.model.Model;
import io.credence.posterior.Estimate;
import io.credence.posterior.Posterior;
import io.credence.posterior.Sampler;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Estimates by independent draws. Immutable: each setting returns a new sampler. The functions that it is given may be
 * called from several threads at once.
 */
public final class MonteCarlo implements Sampler {
    /** Each block of draws has its own stream, so that threads change nothing. */
    private static final int BLOCK = 1_024;

    private static final int BLOCKS_PER_WAVE = 1_024;

    private final long draws;
    private final @Nullable Long seed;
    private final int threads;

    private MonteCarlo(long draws, @Nullable Long seed, int threads) {
        this.draws = draws;
        this.seed = seed;
        this.threads = threads;
    }

    /** Uses this many draws. The error of an estimate falls as 1/√n. */
    public static MonteCarlo draws(long n) {
        if (n < 2) {
            throw new IllegalArgumentException("draws is " + n + ", but must be at least 2 for a standard error.");
        }
        return new MonteCarlo(n, null, Runtime.getRuntime().availableProcessors());
    }

    @Override
    public MonteCarlo seed(long value) {
        return new MonteCarlo(draws, value, threads);
    }

    @Override
    public MonteCarlo threads(int count) {
        return new MonteCarlo(draws, seed, Counts.atLeast(1, "threads", count));
    }

    /** The probability of an event. One that never occurs gets a bound, not an error of 0. */
    public Estimate probability(Distribution distribution, DoublePredicate event) {
        Tally tally = tally(distribution, x -> event.test(x) ? 1 : 0);
        return Estimate.ofEvent(Math.rint(tally.mean() * draws) / draws, (double) draws);
    }

    /**
     * The mean of a function of a draw. The error is meaningful only if the function's variance is finite.
     *
     * @throws IllegalArgumentException if a few extreme values would decide the mean
     */
    public Estimate expectation(Distribution distribution, DoubleUnaryOperator function) {
        return tally(distribution, function).estimate(1);
    }

    /** The integral of f from a to b, both finite. It is refused where {@link #expectation} would be. */
    public Estimate integral(DoubleUnaryOperator f, double a, double b) {
        if (!Double.isFinite(b - a)) {
            throw new IllegalArgumentException("The limits are " + a + " and " + b + ", but must be finite. Write an"
                    + " integral over an infinite range as an expectation under a distribution on that range.");
        }
        return (a == b ? Tally.of(new double[2], 2) : tally(Distributions.uniform(Math.min(a, b), Math.max(a, b)), f))
                .estimate(b - a);
    }

    /** Independent draws from the model's prior. Its likelihoods, simulators and factors play no part. */
    @Override
    public Posterior sample(Model model) {
        if (draws > Integer.MAX_VALUE - BLOCK) {
            throw new IllegalArgumentException("draws is " + draws + ", too many to store. Ask for at most 2 billion.");
        }
        Block held = Problem.ofPriors(model, List.of()).unknowns();
        Program program = Program.of(held.draws());
        int size = Declarations.of(model).elements();
        Heap.requireDraws(size, 1, draws, "Ask for fewer draws");
        double[][][] elements = new double[size][1][(int) draws];
        long key = Seeds.orFresh(seed);
        try (Workers workers = Workers.ifWorthwhile(threads)) {
            workers.forEach((int) blocks(), () -> new Drawer(program), (drawer, block) -> {
                drawer.start(key, block);
                for (int draw = block * BLOCK; draw < block * BLOCK + sizeOf(block); draw++) {
                    workers.checkCancelled();

                    store(held, drawer.next(), elements, draw);
                }
            });
        }
        return Fit.posterior(
                model,
                Draws.ofParameters(model, Draws.byParameter(held, elements, (double) draws)),
                key,
                History.UNKNOWN,
                Provenance.Sampled.PRIOR);
    }

    private static void store(Block priors, Routine routine, double[][][] elements, int draw) {
        int element = 0;
        for (int k = 0; k < priors.parameters().size(); k++) {
            for (double value : routine.output(k)) {
                if (Double.isNaN(value)) {
                    throw new IllegalArgumentException(priors.elementName(element) + " ~ "
                            + priors.parameters()
                                    .get(k)
                                    .members()
                                    .get(0)
                                    .law()
                                    .family()
                                    .name() + " drew NaN, because an argument fell outside its domain."
                            + " Give the parameters in its arguments priors that keep them inside, such as"
                            + " halfNormal for a scale.");
                }
                elements[element++][0][draw] = value;
            }
        }
    }

    private Tally tally(Distribution distribution, DoubleUnaryOperator function) {
        Law law = new Law(distribution);
        law.requireShape("A draw", Shape.SCALAR);
        Program program = Program.of(List.of(law.draw(Shape.vector(BLOCK))));
        long key = Seeds.orFresh(seed);
        Drawer pilot = new Drawer(program);
        pilot.start(key, 0);
        double[] opening = pilot.values(function, sizeOf(0));
        Tally total = Tally.of(opening, sizeOf(0));
        HeavyTail tail = new HeavyTail(Trace.ofChain(opening).quantile(0.5), (double) draws);
        tail.add(opening, sizeOf(0));
        try (Workers workers = Workers.ifWorthwhile(threads)) {
            for (long done = 1; done < blocks(); done += BLOCKS_PER_WAVE) {
                long first = done;
                Tally[] tallies = new Tally[(int) Math.min(BLOCKS_PER_WAVE, blocks() - done)];
                workers.forEach(tallies.length, () -> new Drawer(program), (drawer, i) -> {
                    drawer.start(key, first + i);
                    double[] values = drawer.values(function, sizeOf(first + i));
                    tallies[i] = Tally.of(values, sizeOf(first + i));
                    tail.add(values, sizeOf(first + i));
                });
                total = Arrays.stream(tallies).reduce(total, Tally::plus);
            }
        }
        if (tail.dominatesTheMean(total.sd())) {
            throw new IllegalArgumentException(HeavyTail.refusal("the function")
                    + " Estimate a probability, or change variables so that the function is bounded.");
        }
        return total;
    }

    private long blocks() {
        return (draws - 1) / BLOCK + 1;
    }

    private int sizeOf(long block) {
        return (int) Math.min(BLOCK, draws - block * BLOCK);
    }
}
