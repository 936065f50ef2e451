package io.credence.internal.sampler.nuts;

import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.sampler.Pool;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * How near a target is to the normal that fits it best, and so whether independence proposals can serve.
 *
 * @param departure roughly the variance of the log ratio of the two densities
 * @param roughness how much the curvature varies: {@link FisherFit#roughness}
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record NormalFit(double[] centre, LinearMap shape, double departure, double roughness) {
    /** At these departures about 70% and 30% of a normal's proposals are accepted. */
    private static final double SLIGHT_DEPARTURE = 0.25;

    private static final double MOST_DEPARTURE = 2;

    /** Beyond this the curvature varies as it does in a funnel or a banana. */
    private static final double ROUGH = 0.2;

    /** Below this rate trajectories give more effective draws for the work. */
    private static final double LEAST_ACCEPTANCE = 0.55;

    /** Storing and checking a repeated draw costs more than a second try, unless that is dear and seldom needed. */
    private static final double HIGH_ACCEPTANCE = 0.75;

    private static final double DEAR_FLOPS_PER_COORDINATE = 1000;

    /** Proposals stick where the target's tail is heavier than theirs, and trajectories get them out. */
    private static final double LEAST_TRAJECTORY_SHARE = 0.1;

    private static final double TRAJECTORY_SHARE_IF_ROUGH = 0.5;

    /** The better of a fit's closest shape and the metric so far. */
    static NormalFit of(FisherFit fit, Pool pool, LinearMap metric) {
        LinearMap closest = fit.closest();
        LinearMap best = fit.misfit(closest) < fit.misfit(metric) ? closest : metric;
        double[] centre = fit.centre(best);
        return new NormalFit(centre, best, centre.length * (fit.misfit(best) - 1), FisherFit.roughness(pool, best));
    }

    /** Taking in draws that it was not fitted to. */
    NormalFit testedOn(Pool fresh) {
        return new NormalFit(centre, shape, departure, Math.max(roughness, FisherFit.roughness(fresh, shape)));
    }

    boolean isRough() {
        return roughness >= ROUGH;
    }

    boolean isClose() {
        return departure < SLIGHT_DEPARTURE && roughness < ROUGH / 2;
    }

    boolean isWorthProposing() {
        return departure < MOST_DEPARTURE && !isRough();
    }

    /** Ends the kernels' trial of independence proposals, which they keep only if every chain accepts enough. */
    void judgeTrial(List<NutsKernel> kernels, double gradientFlops) {
        DoubleSummaryStatistics rates =
                kernels.stream().mapToDouble(NutsKernel::independenceAcceptance).summaryStatistics();
        if (rates.getAverage() >= LEAST_ACCEPTANCE && rates.getMin() >= LEAST_ACCEPTANCE / 2 && !isRough()) {
            boolean once =
                    rates.getAverage() > HIGH_ACCEPTANCE && gradientFlops > DEAR_FLOPS_PER_COORDINATE * centre.length;
            double share = Math.max(LEAST_TRAJECTORY_SHARE, TRAJECTORY_SHARE_IF_ROUGH / ROUGH * roughness);
            kernels.forEach(kernel -> kernel.keepIndependence(once ? 1 : 2, share));
        } else {
            kernels.forEach(NutsKernel::stopIndependence);
        }
    }
}
