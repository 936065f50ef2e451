package io.credence.internal.mcmc.approximation;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.mcmc.start.ModeSearch;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.BlockDensity;
import io.credence.internal.sampler.Tuning;
import io.credence.internal.sampler.mode.Summit;
import io.credence.internal.sampler.slice.SliceKernel;
import io.credence.internal.sampler.slice.SliceTuning;
import io.credence.random.Rng;
import java.util.List;

/** Slice steps and independence proposals from the only mode of a model of a few numbers. It has no field. */
final class PlainWalk implements Walk {
    private final Block block;
    private final Rng rng;
    private final BlockDensity.Conditional density;
    private final SliceKernel kernel;
    private final Tuning tuning;

    private PlainWalk(BlockDensity whole, Summit.Peak peak, Point point) {
        block = whole.coordinates().block();
        rng = point.rng();
        density = whole.at(point);
        kernel = new SliceKernel(density, peak.position(), 0);
        kernel.fit(peak.position(), peak.shape());
        tuning = new SliceTuning(List.of(kernel));
    }

    static Walk of(Problem problem, Point point, Workers workers) throws Refusal {
        Block unknowns = problem.unknowns();
        if (unknowns.dimension() > MOST_SHAPING || unknowns.isHierarchy()) {
            throw new Refusal("The model is neither a few plain numbers, nor nearly Gaussian given a few scales.");
        }
        BlockDensity density = problem.density(unknowns, false);
        List<Summit> summits = ModeSearch.summits(problem, workers::checkCancelled);
        if (summits.size() != 1 || !(summits.get(0) instanceof Summit.Peak peak)) {
            throw new Refusal("The posterior has " + (summits.size() > 1 ? "several modes." : "no clear mode."));
        }
        return new PlainWalk(density, peak, point);
    }

    @Override
    public String method() {
        return "weighted draws";
    }

    @Override
    public Block shaping() {
        return block;
    }

    @Override
    public Block field() {
        return new Block(List.of());
    }

    @Override
    public List<Tuning> tunings() {
        return List.of(tuning);
    }

    @Override
    public void advance() {
        kernel.advance(rng);
    }

    @Override
    public void settle() {}

    @Override
    public double[] position() {
        return kernel.position().clone();
    }

    @Override
    public int dimension() {
        return density.dimension();
    }

    @Override
    public double logDensity(double[] at) {
        return density.logDensity(at);
    }

    @Override
    public double measure(double[] values, double[] mean, double[] step) {
        return kernel.logDensity();
    }

    @Override
    public double height(double[] at) {
        return logDensity(at);
    }

    @Override
    public boolean colour(double[] at, double[] noise, double[] values) {
        density.store(at);
        return true;
    }
}
