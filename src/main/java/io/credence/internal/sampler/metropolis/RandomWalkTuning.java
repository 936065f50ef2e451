package io.credence.internal.sampler.metropolis;

import io.credence.internal.sampler.Pool;
import io.credence.internal.sampler.Tuning;
import io.credence.internal.sampler.WarmupTrace;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Learns a random walk's covariance from the pooled chains (Haario, Saksman and Tamminen 2001), in growing rounds,
 * until two fits in a row agree. In high dimension it learns only a scale for each coordinate.
 */
public final class RandomWalkTuning implements Tuning {
    private static final int MAX_DENSE_DIMENSION = 128;
    private static final int SCALING_SWEEPS = 200;
    private static final int MAX_ROUNDS = 40;
    private static final int PATH_DRAWS = 12;
    private static final double GROWTH = 1.3;

    private final List<RandomWalkKernel> kernels;
    private final List<WarmupTrace> traces;
    private final int dimension;
    private final int firstRound;
    private Axes.@Nullable Principal axes;
    private int round;
    private int roundStart;
    private int rounds;
    private boolean shaped;

    /** Tunes these kernels, one for each chain. */
    public RandomWalkTuning(List<RandomWalkKernel> kernels) {
        this.kernels = List.copyOf(kernels);
        traces = kernels.stream().map(RandomWalkKernel::trace).toList();
        dimension = kernels.get(0).position().length;
        firstRound = 40 + (isDense() ? 20 * dimension / kernels.size() : 0);
        round = firstRound;
    }

    @Override
    public int sweepsWanted() {
        return settled() ? round : Math.max(1, round - sweepsInRound());
    }

    @Override
    public void learn() {
        if (shaped || sweepsInRound() < round) {
            return;
        }
        roundStart = kernels.get(0).sweeps();
        boolean climbing = traces.stream().anyMatch(WarmupTrace::isClimbing);
        List<WarmupTrace> leaders = WarmupTrace.leaders(traces);
        var pool = new Pool(leaders);
        boolean steady = refit(pool, leaders) && !climbing;
        // Chains in separate modes never mix; saying so is left to the diagnostics.
        boolean mixed = leaders.size() == traces.size() && (rounds >= MAX_ROUNDS / 3 || pool.chainsOverlap());
        shaped = ++rounds >= MAX_ROUNDS || (steady && mixed);
        if (shaped) {
            round = SCALING_SWEEPS;
        } else if (!climbing || !leaders.isEmpty()) {
            round = Math.min((int) (GROWTH * round), 8 * firstRound);
        }
        for (WarmupTrace trace : traces) {
            trace.forget(leaders.contains(trace) ? 0.5 : 1);
        }
    }

    /** Turns the leading chains to the pool's axes, and says whether those had stopped changing. */
    private boolean refit(Pool pool, List<WarmupTrace> leaders) {
        Axes.Principal fitted = fit(pool).orElse(null);
        // A chain that is still on its way may meet another curvature, so it learns from its own path. But a short path
        // spans few directions, and a fit to it would lose the rest.
        Optional<Axes.Principal> shared =
                leaders.isEmpty() ? fit(new Pool(traces, 0.25, 1)) : Optional.ofNullable(fitted);
        for (RandomWalkKernel kernel : kernels) {
            boolean alone =
                    kernel.trace().draws().size() >= PATH_DRAWS * dimension && !leaders.contains(kernel.trace());
            Optional<Axes.Principal> next = alone ? fit(new Pool(List.of(kernel.trace()), 0.25, 1)) : shared;
            next.ifPresentOrElse(kernel::turnTo, kernel::searchAgain);
        }
        if (fitted == null) {
            return !isDense() && rounds >= 2;
        }
        boolean steady = axes != null && axes.agreesWith(fitted);
        axes = fitted;
        return steady;
    }

    @Override
    public boolean settled() {
        return shaped && sweepsInRound() >= round;
    }

    @Override
    public void freeze() {
        kernels.forEach(RandomWalkKernel::freeze);
    }

    private Optional<Axes.Principal> fit(Pool pool) {
        return isDense() ? Axes.Principal.of(pool, dimension) : Optional.empty();
    }

    private boolean isDense() {
        return dimension <= MAX_DENSE_DIMENSION;
    }

    private int sweepsInRound() {
        return kernels.get(0).sweeps() - roundStart;
    }
}
