package io.credence.internal.abc.learning;

import io.credence.internal.abc.task.ImportanceProposal;
import io.credence.internal.numeric.kernel.Logs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a run's simulations were drawn, round by round. A learnt posterior takes all that for its prior. Plain data.
 */
public record Allocation(List<Wave> waves) {

    /**
     * One round's simulations.
     *
     * @param proposal null for the prior
     * @param inSupport the share of the proposal that the prior allows
     */
    public record Wave(@Nullable ImportanceProposal proposal, double inSupport, long size) {}

    /** Whether a proposal is far thinner at a point than all these waves together. */
    boolean isNeglectedBy(ImportanceProposal next, double[] free, double logPrior) {
        double logMean = logDensity(free, logPrior)
                - Math.log((double) waves.stream().mapToLong(Wave::size).sum());
        return logPrior - next.logWeight(free, logPrior, new double[free.length]) < logMean - Math.log(2);
    }

    /** The log density of all the simulations' parameters together, times their number. */
    double logDensity(double[] free, double logPrior) {
        double[] scratch = new double[free.length];
        double total = Double.NEGATIVE_INFINITY;
        for (Wave wave : waves) {
            double logWeight = wave.proposal == null ? 0 : wave.proposal.logWeight(free, logPrior, scratch);
            total = Logs.logAddExp(total, Math.log((double) wave.size / wave.inSupport) - logWeight);
        }
        return logPrior + total;
    }
}
