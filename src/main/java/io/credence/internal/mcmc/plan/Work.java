package io.credence.internal.mcmc.plan;

import io.credence.internal.mcmc.move.NutsMove;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Parameter;

/**
 * The cost model: roughly the arithmetic for one effective draw, given that in one evaluation of the density. The
 * figures are typical of the benchmark models. They need only rank methods, since a plan that fails gives way to the
 * next.
 */
final class Work {
    /** Each funnel or long correlated vector slows a general sampler by about this much. */
    private static final double HIERARCHY = 8;

    /** Warm-up finds the shape of a vector this short. */
    private static final int SHORT = 16;

    /** Sweeps of Gibbs for each effective draw, among continuous parameters and beside latent discrete ones. */
    private static final double GIBBS_SWEEPS = 30;

    private static final double GIBBS_SWEEPS_WITH_LABELS = 100;

    /** Methods that do not recentre a hierarchy  feel it to this power. */
    private static final double UNAIDED = 1.5;

    /** Blocks that are updated in turn hold each other back; far less once what ties them is integrated out. */
    private static final double ALTERNATION = 10;

    private static final double ALTERNATION_IN_MARGINAL = 3;

    private Work() {}

    /** For updates of a problem's blocks that would take this much work together, if the blocks were independent. */
    static double inTurn(Problem problem, double work) {
        return work * (problem.origin() == problem ? ALTERNATION : ALTERNATION_IN_MARGINAL);
    }

    /** The steps of a trajectory grow as the fourth root of the dimension. */
    static double ofNuts(Block block, double density) {
        int dimension = block.dimension();
        return 6 * Math.pow(dimension, 0.25) * NutsMove.stepCost(density, dimension) * difficulty(block);
    }

    /** Independence proposals serve for a few numbers, and are soon seldom accepted. */
    static double ofSlices(Block block, double density) {
        double dimension = block.dimension();
        return (2 + 2 * dimension * dimension) * stepCost(block, density) * Math.pow(difficulty(block), UNAIDED);
    }

    /**
     * The same, once what the block shapes has been integrated out or whitened. Scales and correlations are then
     * nearly independent, so proposals serve for some tens of them.
     */
    static double ofSlicesInMarginal(Block block, double density) {
        return areScales(block)
                ? evaluationsOfScales(block.dimension()) * stepCost(block, density)
                : ofSlices(block, density);
    }

    /** There a gradient needs the inverse of a factor too, and the long tails of scales make trajectories long. */
    static double ofNutsInMarginal(Block block, double density) {
        return (areScales(block) ? 3 / difficulty(block) : 1) * ofNuts(block, density);
    }

    private static boolean areScales(Block block) {
        return !block.isHierarchy() && block.where(Parameter::isLocation).isEmpty();
    }

    /** The cube is for warm-up, whose sweeps take a step along each axis and must tell of every pair. */
    static double evaluationsOfScales(double dimension) {
        return 3 + dimension + Math.pow(dimension, 3) / 90;
    }

    /** Most of it goes into learning the covariance. */
    static double ofRandomWalk(Block block, double density) {
        return (50 + 20.0 * block.dimension()) * stepCost(block, density) * Math.pow(difficulty(block), UNAIDED);
    }

    /** The least that any of these could take. */
    static double ofBestKernel(Block block, double density) {
        Block continuous = block.where(parameter -> !parameter.isDiscrete());
        return continuous.isEmpty() ? 0 : Math.min(ofNuts(continuous, density), ofSlices(continuous, density));
    }

    /** For a sweep of updates that are not all one exact draw. */
    static double ofGibbs(Block block, double sweep, boolean recentres) {
        Block continuous = block.where(parameter -> !parameter.isDiscrete());
        double sweeps = continuous.isEmpty()
                ? ALTERNATION
                : continuous.size() < block.size() ? GIBBS_SWEEPS_WITH_LABELS : GIBBS_SWEEPS;
        return sweep * sweeps * Math.pow(difficulty(continuous), recentres ? 1 : UNAIDED);
    }

    private static double stepCost(Block block, double density) {
        return density + 10.0 * block.dimension() + 30;
    }

    private static double difficulty(Block block) {
        long funnels = block.parameters().stream()
                .filter(one -> isCorrelated(one) || one.parents().stream().anyMatch(block::contains))
                .count();
        return funnels == 0 ? 1 : HIERARCHY * funnels;
    }

    /** A vector stays so when its parent has been integrated out. */
    private static boolean isCorrelated(Parameter parameter) {
        int size = parameter.node().size();
        return size > SHORT * parameter.logDensity().size()
                || (size > 1 && !parameter.parents().isEmpty());
    }
}
