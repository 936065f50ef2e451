package io.credence.internal.language.regression;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.expr.Levels;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.language.formula.Arguments;
import io.credence.internal.language.formula.Syntax;
import io.credence.internal.language.formula.Syntax.Call;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A latent series over a column of times.
 *
 * @param by groups, each with a series of its own. They share the scales.
 * @param anchored whether an intercept sets where it starts
 */
public record Series(Kind kind, Syntax time, @Nullable Syntax by, boolean anchored) implements PredictorTerm {
    /** By the names that formulas call them. */
    public enum Kind {
        LEVEL,
        TREND,
        AR;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Series of(Kind kind, Call call, boolean anchored) {
        Arguments arguments = Arguments.of(call, kind + "(t) or " + kind + "(t, by = group)", 1, "by");
        return new Series(
                kind, arguments.positional().get(0), arguments.option("by").orElse(null), anchored);
    }

    @Override
    public Vec declare(Site site) {
        String column = time.column();
        Timeline timeline = time.place().blaming(() -> Timeline.of(site.data(), column));
        Levels times = time.place().blaming(() -> timeline.levels(site.data(), column));
        Levels groups = by == null ? null : by.place().blaming(() -> site.data().levels(by.column()));
        String name = kind + "(" + time.text() + ")" + (by == null ? "" : ":" + by.text());
        // A stationary series is the same wherever it starts.
        int origin = kind == Kind.AR ? 0 : times.code(timeline.label(0));
        Declarer declarer = (own, start, startSd, persistence, drift, sd) -> {
            GaussianSeries family =
                    new GaussianSeries(times, timeline.toString(), origin, start, startSd, persistence, drift, sd);
            return groups == null
                    ? site.m().prior(site.name(own), family)
                    : site.m().prior(site.name(own), family, groups);
        };
        Expr values = time.place().blaming(() -> declare(site, name, timeline.length(), declarer));
        if (groups == null) {
            return ((Vec) values).at(times);
        }
        int[] rows = groups.codes();
        int[] columns = times.codes();
        return (Vec) exprOf(
                Gather.of(nodeOf(values), Indices.of(rows.length, row -> rows[row] * times.size() + columns[row])));
    }

    @FunctionalInterface
    private interface Declarer {
        Expr series(String name, Real start, Real startSd, Real persistence, Expr drift, Real sd);
    }

    private Expr declare(Site site, String name, int length, Declarer declarer) {
        Extent extent = site.extent();
        Real zero = real(0);
        Real sd = site.prior("sd_" + name, Site.scalePrior(extent.spread()));
        if (kind == Kind.AR) {
            Real persistence = site.prior("phi_" + name, uniform(-1, 1));
            return declarer.series(
                    name, zero, sd.div(sqrt(square(persistence).neg().plus(1))), persistence, zero, sd);
        }
        Expr drift = zero;
        if (kind == Kind.TREND) {
            double pace = Site.rounded(extent.reach() / Math.sqrt(length));
            Real slopeSd = site.prior("sd_slope_" + name, Site.scalePrior(pace));
            drift = declarer.series("slope_" + name, zero, real(pace), real(1), zero, slopeSd);
        }
        Real start = real(anchored ? 0 : Site.roundedLike(extent.centre(), extent.reach()));
        // Groups may start far apart, whatever their steps.
        Real startSd = anchored && by == null ? sd : real(Site.rounded(extent.reach()));
        return declarer.series(name, start, startSd, real(1), drift, sd);
    }
}
