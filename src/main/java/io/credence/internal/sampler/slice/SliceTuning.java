package io.credence.internal.sampler.slice;

import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.sampler.Pool;
import io.credence.internal.sampler.Tuning;
import io.credence.internal.sampler.WarmupTrace;
import io.credence.internal.sampler.metropolis.SkewedProposal;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;

/** Fits a normal to the pooled chains in growing rounds, until they have met and enough draws stand behind the fit. */
public final class SliceTuning implements Tuning {
    private static final int FIRST_ROUND = 10;
    private static final int LONGEST_ROUND = 100;
    private static final int MOST_ROUNDS = 16;
    private static final int RISES_FOR_EACH = 30;

    /** An emulator whose proposals are accepted this often, after so many sweeps, has little left to learn. */
    private static final double FAITHFUL = 0.75;

    private static final int SHORTEST_WITH_EMULATOR = 80;

    /** Proposals from recalled draws must be accepted this often, over this many sweeps. */
    private static final double RECALLED_ACCEPTANCE = 0.5;

    private static final int TRIAL = 40;

    private final List<SliceKernel> kernels;
    private final List<WarmupTrace> traces;
    private final int dimension;
    private int roundEnd = FIRST_ROUND;
    private int rounds;
    private int fits;
    private boolean settled;
    private boolean onTrial;
    private boolean recalled;

    /** Tunes these kernels, one for each chain. */
    public SliceTuning(List<SliceKernel> kernels) {
        this.kernels = List.copyOf(kernels);
        traces = kernels.stream().map(SliceKernel::trace).toList();
        dimension = kernels.get(0).position().length;
    }

    /** Fits to draws that may be of this target. If proposals from that fit pass a trial, it has settled. */
    public void recall(double[][] positions) {
        if (positions.length < enoughDraws()) {
            return;
        }
        double[] centre = Rows.centre(positions);
        LinearMap.ofSpread(positions).ifPresent(shape -> {
            fit(centre, shape, SkewedProposal.Fit.of(centre, positions), Optional.empty());
            // An emulator needs evaluations of this very target, and is then the better proposal.
            if (!kernels.get(0).isDear()) {
                kernels.forEach(kernel -> kernel.trustIndependence(1));
                roundEnd = TRIAL;
                onTrial = true;
            }
        });
    }

    private int enoughDraws() {
        return 150 + 50 * dimension;
    }

    private void fit(
            double[] centre, LinearMap shape, Optional<SkewedProposal.Fit> skewed, Optional<Emulator> emulator) {
        kernels.forEach(kernel -> kernel.fit(new Likeness(centre, shape, skewed, emulator)));
    }

    /** A trial that fails leaves a warm-up like any other. */
    private void judgeTrial(int sweeps) {
        DoubleSummaryStatistics rates = kernels.stream()
                .mapToDouble(SliceKernel::independenceAcceptance)
                .summaryStatistics();
        onTrial = false;
        settled = rates.getAverage() > RECALLED_ACCEPTANCE && rates.getMin() > RECALLED_ACCEPTANCE / 2;
        recalled = settled;
        roundEnd = sweeps + FIRST_ROUND;
        if (!settled) {
            traces.forEach(trace -> trace.forget(1));
            kernels.forEach(kernel -> kernel.trustIndependence(0));
        }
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
        if (recalled) {
            roundEnd = sweeps + LONGEST_ROUND;
            return;
        }
        if (onTrial) {
            judgeTrial(sweeps);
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
        Optional<Emulator> emulator = shape.flatMap(any -> emulator(leaders));
        // An emulator is local, so it serves chains that have not met as well.
        kernels.forEach(kernel -> kernel.trustIndependence(together || emulator.isPresent() ? acceptance : 0));
        shape.ifPresent(fitted -> fit(pool.meanPosition(), fitted, skewed, emulator));
        fits = together ? fits + 1 : 0;
        boolean faithful = emulator.isPresent() && acceptance > FAITHFUL && sweeps >= SHORTEST_WITH_EMULATOR;
        settled = ++rounds >= MOST_ROUNDS || (fits >= 2 && (faithful || pool.size() >= enoughDraws()));
    }

    private Optional<Emulator> emulator(List<WarmupTrace> leaders) {
        List<Emulator.Rise> rises = kernels.stream()
                .filter(kernel -> leaders.contains(kernel.trace()))
                .flatMap(kernel -> kernel.rises().stream())
                .toList();
        return rises.size() < RISES_FOR_EACH * dimension ? Optional.empty() : Emulator.fittedTo(rises);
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
