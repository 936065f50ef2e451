package io.credence.plot;

import io.credence.internal.language.model.Declarations;
import io.credence.internal.result.draws.History;
import io.credence.internal.result.posterior.Fit;
import io.credence.posterior.MarginalSummary;
import io.credence.posterior.Posterior;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** A posterior's diagnostics in plain words. */
final class Findings {
    private static final int FEWEST_EFFECTIVE_DRAWS = 400;

    private final List<String> sentences = new ArrayList<>();
    private boolean sound = true;

    Findings(Posterior posterior, List<MarginalSummary> summary) {
        List<MarginalSummary> judged =
                summary.stream().filter(row -> !Double.isNaN(row.rHat())).toList();
        if (judged.size() < summary.size()) {
            add(
                    false,
                    "%,d quantities have too few draws to judge, or draws that are not finite.",
                    summary.size() - judged.size());
        }
        if (!judged.isEmpty()) {
            MarginalSummary apart = Collections.max(judged, Comparator.comparingDouble(MarginalSummary::rHat));
            boolean agree = apart.rHat() <= 1.05;
            add(
                    agree,
                    agree
                            ? "The chains agree: the largest R-hat is %.3f, for %s."
                            : "The chains disagree: R-hat is %.3f for %s, where 1 is agreement.",
                    apart.rHat(),
                    apart.name());
            MarginalSummary slowest = Collections.min(judged, Comparator.comparingDouble(Findings::effectiveDraws));
            double least = effectiveDraws(slowest);
            boolean enough = least >= FEWEST_EFFECTIVE_DRAWS;
            add(
                    enough,
                    "The draws of %s are worth %,.0f independent ones, the fewest of any quantity. "
                            + (enough
                                    ? "That is enough for means and 90%% intervals."
                                    : "That is too few for intervals: run longer."),
                    slowest.name(),
                    least);
        }
        List<String> still = judged.stream()
                .filter(row -> row.sd() == 0 && isContinuousParameter(posterior, row.name()))
                .map(MarginalSummary::name)
                .limit(5)
                .toList();
        if (!still.isEmpty()) {
            add(false, "No draw of %s differs from the rest, so the chains may be stuck.", String.join(", ", still));
        }
        int draws = Fit.of(posterior).draws().size();
        int diverged = Fit.of(posterior).history().divergent().cardinality();
        if (diverged > 0) {
            boolean stray = History.areStray(diverged, draws);
            add(
                    stray,
                    "%,d of %,d draws follow a divergent trajectory. "
                            + (stray ? "So few do no harm." : "Part of the posterior may have been missed."),
                    diverged,
                    draws);
        }
    }

    private static boolean isContinuousParameter(Posterior posterior, String name) {
        return Declarations.of(posterior.model()).priors().stream()
                .anyMatch(prior -> !prior.isDiscrete()
                        && prior.node().shape().rank() < 2
                        && (name.equals(prior.name()) || name.startsWith(prior.name() + "[")));
    }

    static double effectiveDraws(MarginalSummary row) {
        return Math.min(row.ess(), row.essTail());
    }

    private void add(boolean good, String format, Object... values) {
        sound &= good;
        sentences.add(String.format(Locale.ROOT, format, values));
    }

    boolean areSound() {
        return sound;
    }

    List<String> sentences() {
        return sentences;
    }
}
