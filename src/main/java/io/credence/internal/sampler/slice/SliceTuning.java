package io.credence.internal.sampler.slice;

import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.sampler.Pool;
import io.credence.internal.sampler.Tuning;
import io.credence.internal.sampler.WarmupTrace;
import io.credence.internal.sampler.metropolis.Proposer;
import io.credence.internal.sampler.metropolis.SkewedProposal;
import io.credence.internal.sampler.metropolis.StudentProposal;
import java.util.List;
import java.util.Optional;

/** Fits a normal to the pooled chains in growing rounds, until they have met and enough draws stand behind the fit. */
public final class SliceTuning implements Tuning {
    private static final int FIRST_ROUND = 10;
    private static final int LONGEST_ROUND = 100;
    private static final int MOST_ROUNDS = 16;

    private final List<SliceKernel> kernels;
    private final List<WarmupTrace> traces;
    private final int dimension;
    private int roundEnd = FIRST_ROUND;
    private int rounds;
    private int fits;
    private boolean settled;

    /** Tunes these kernels, one for each chain. */
    public SliceTuning(List<SliceKernel> kernels) {
        this.kernels = List.copyOf(kernels);
        traces = kernels.stream().map(SliceKernel::trace).toList();
        dimension = kernels.get(0).position().length;
    }

    @Override
    public int sweepsWanted() {
        return Math.max(1, roundEnd - kernels.get(0).sweeps());
    }

    @Override
    public void learn() {
        int sweeps = kernels.get(0).sweeps();
        if (sweeps < roundEnd) {
            return;
        }
        roundEnd = sweeps + Math.min(LONGEST_ROUND, sweeps);
        List<WarmupTrace> leaders = WarmupTrace.leaders(traces);
        Pool pool = new Pool(leaders, 0.25, 1);
        Optional<LinearMap> shape =
                pool.size() > 5 * dimension ? LinearMap.ofSpread(pool.positions()) : Optional.empty();
        boolean together = shape.isPresent() && leaders.size() == traces.size() && pool.chainsOverlap();
        double acceptance = kernels.stream()
                .mapToDouble(SliceKernel::independenceAcceptance)
                .min()
                .orElse(0);
        Optional<SkewedProposal.Fit> skewed =
                together ? SkewedProposal.Fit.of(pool.meanPosition(), pool.positions()) : Optional.empty();
        for (SliceKernel kernel : kernels) {
            kernel.trustIndependence(together ? acceptance : 0);
            shape.ifPresent(fitted -> kernel.fit(
                    pool.meanPosition(),
                    fitted,
                    skewed.<Proposer>map(SkewedProposal::new)
                            .orElseGet(() -> new StudentProposal(pool.meanPosition(), fitted))));
        }
        fits = together ? fits + 1 : 0;
        settled = ++rounds >= MOST_ROUNDS || (fits >= 2 && pool.size() >= 150 + 50 * dimension);
    }

    @Override
    public boolean settled() {
        return settled;
    }

    @Override
    public void freeze() {
        kernels.forEach(SliceKernel::freeze);
    }
}
