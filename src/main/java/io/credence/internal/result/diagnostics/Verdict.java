package io.credence.internal.result.diagnostics;

import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.result.diagnostics.Flaw.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Whether a run can be trusted.
 *
 * @param flaws one for each quantity that fails, the worst first
 */
public record Verdict(List<Flaw> flaws) {
    private static final double NEVER = Double.POSITIVE_INFINITY;

    /** Above this the chains plainly disagree, which says more than the low ESS that follows from it. */
    private static final double PLAIN_DISAGREEMENT = 1.1;

    public Verdict {
        flaws = List.copyOf(flaws);
    }

    /**
     * Diagnoses every trace, in parallel; the traces keep the results.
     *
     * @param mayBeConstant by index, whether a quantity is tracked or discrete, so that standing still is no fault
     * @param effectiveDraws the bulk and tail ESS that each quantity must reach
     */
    public static Verdict of(List<Trace> traces, IntPredicate mayBeConstant, double effectiveDraws, Workers workers) {
        workers.forEach(
                traces.size(), Analyser::new, (analyser, i) -> traces.get(i).diagnostics(analyser));
        RHatLimit rHatLimit = new RHatLimit(traces.size());
        List<Flaw> flaws = new ArrayList<>();
        for (int i = 0; i < traces.size(); i++) {
            Flaw flaw = judge(i, traces.get(i), mayBeConstant.test(i), effectiveDraws, rHatLimit);
            if (flaw != null) {
                flaws.add(flaw);
            }
        }
        if (flaws.size() > 1) {
            flaws.sort((a, b) -> Double.compare(b.shortfall(), a.shortfall()));
        }
        return new Verdict(flaws);
    }

    public boolean trusted() {
        return flaws.isEmpty();
    }

    /** The flaw that is farthest from being cured; only for a run that is not trusted. */
    public Flaw worst() {
        if (trusted()) {
            throw new IllegalStateException("A trusted run has no flaw.");
        }
        return flaws.get(0);
    }

    private static @Nullable Flaw judge(int i, Trace trace, boolean mayBeConstant, double target, RHatLimit rHatLimit) {
        if (trace.length() < Trace.MIN_LENGTH) {
            double needed = Math.max(Trace.MIN_LENGTH, target / trace.chains().length);
            return new Flaw(i, Kind.TOO_SHORT, trace.length(), Trace.MIN_LENGTH, needed / trace.length());
        }
        Diagnostics diagnostics = trace.diagnostics();
        if (Double.isNaN(diagnostics.rHat())) {
            return new Flaw(i, Kind.NOT_FINITE, Double.NaN, Double.NaN, NEVER);
        }
        int constantChains = trace.constantChains().cardinality();
        boolean allConstant = constantChains == trace.chains().length;
        if (allConstant && mayBeConstant && Double.isFinite(diagnostics.rHat())) {
            return null;
        }
        if (allConstant || (constantChains > 0 && !mayBeConstant)) {
            return new Flaw(i, Kind.STUCK, constantChains, 0, NEVER);
        }
        double ess = Math.min(diagnostics.ess(), diagnostics.essTail());
        return judgeMixing(i, diagnostics, target, rHatLimit.at(trace.chains().length, ess));
    }

    private static @Nullable Flaw judgeMixing(int i, Diagnostics diagnostics, double target, double rHatLimit) {
        double rHat = diagnostics.rHat();
        double ess = Math.min(diagnostics.ess(), diagnostics.essTail());
        double rHatShortfall = (rHat * rHat - 1) / (rHatLimit * rHatLimit - 1);
        double essShortfall = target / ess;
        double shortfall = Math.max(rHatShortfall, essShortfall);
        if (shortfall <= 1) {
            return null;
        }
        if (rHatShortfall > essShortfall || rHat > PLAIN_DISAGREEMENT) {
            return new Flaw(i, Kind.R_HAT, rHat, rHatLimit, shortfall);
        }
        return new Flaw(
                i, diagnostics.essTail() < diagnostics.ess() ? Kind.TAIL_ESS : Kind.BULK_ESS, ess, target, shortfall);
    }
}
