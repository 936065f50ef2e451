package io.credence.posterior;

import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.result.diagnostics.Analyser;
import io.credence.internal.result.diagnostics.Diagnostics;
import io.credence.internal.result.diagnostics.Trace;
import java.util.List;
import java.util.Map;

/**
 * One row of a summary table. {@link Marginal} explains each figure. The mean, sd and MCSE are NaN where a few extreme
 * draws would decide them.
 *
 * @param name the quantity's name
 * @param mean the mean
 * @param sd the standard deviation
 * @param q05 the 5% quantile
 * @param median the 50% quantile
 * @param q95 the 95% quantile
 * @param mcse the Monte Carlo standard error of the mean
 * @param ess the bulk effective sample size
 * @param essTail the tail effective sample size
 * @param rHat the rank-normalised split R-hat
 */
public record MarginalSummary(
        String name,
        double mean,
        double sd,
        double q05,
        double median,
        double q95,
        double mcse,
        double ess,
        double essTail,
        double rHat) {
    /** Of named traces, on all cores. */
    static List<MarginalSummary> of(List<Map.Entry<String, Trace>> all) {
        MarginalSummary[] rows = new MarginalSummary[all.size()];
        try (Workers workers = Workers.ifWorthwhile(Runtime.getRuntime().availableProcessors())) {
            workers.forEach(
                    rows.length,
                    Analyser::new,
                    (analyser, i) ->
                            rows[i] = of(all.get(i).getKey(), all.get(i).getValue(), analyser));
        }
        return List.of(rows);
    }

    static MarginalSummary of(String name, Trace trace, Analyser analyser) {
        Diagnostics found = trace.diagnostics(analyser);
        boolean refused = trace.isDominatedByFew();
        return new MarginalSummary(
                name,
                refused ? Double.NaN : trace.mean(),
                refused ? Double.NaN : trace.sd(),
                found.q05(),
                found.median(),
                found.q95(),
                refused ? Double.NaN : trace.mcse(analyser),
                found.ess(),
                found.essTail(),
                found.rHat());
    }
}
