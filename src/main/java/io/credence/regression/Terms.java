package io.credence.regression;

import io.credence.data.Table;
import io.credence.expr.Vec;
import io.credence.internal.language.formula.Syntax.Name;
import io.credence.internal.language.regression.Extent;
import io.credence.internal.language.regression.GaussianProcess;
import io.credence.internal.language.regression.Neighbourhood;
import io.credence.internal.language.regression.Priors;
import io.credence.internal.language.regression.Season;
import io.credence.internal.language.regression.Series;
import io.credence.internal.language.regression.Site;
import io.credence.internal.language.regression.Spatial;
import io.credence.internal.language.regression.Spline;
import io.credence.model.Model;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The terms of formulas that have a structure, as functions for recipes. Each declares its parameters. */
public final class Terms {
    private Terms() {}

    /**
     * A penalised spline of a column, which sums to 0 over the fitted rows.
     *
     * @param spread about how much it might vary, which scales its priors: 1 for a logit or a log
     */
    public static Vec s(Model.Builder m, Table data, String column, double spread) {
        return Spline.of(column).declare(site(m, data, spread, null));
    }

    /**
     * A Gaussian process with a mean of 0. In a recipe, a run makes it as fine as the fit needs.
     *
     * @param arguments as in a formula: {@code "x"}, or {@code "east, north, kernel = matern52"}
     */
    public static Vec gp(Model.Builder m, Table data, String arguments, double spread) {
        return GaussianProcess.of(arguments).declare(site(m, data, spread, null));
    }

    /** A random walk over a column of dates or whole numbers. It starts near 0, so add an intercept. */
    public static Vec level(Model.Builder m, Table data, String time, double spread) {
        return series(Series.Kind.LEVEL, time).declare(site(m, data, spread, null));
    }

    /** The same, with a slope that is a random walk too: a local linear trend. */
    public static Vec trend(Model.Builder m, Table data, String time, double spread) {
        return series(Series.Kind.TREND, time).declare(site(m, data, spread, null));
    }

    /** A stationary autoregression of the first order, about 0. */
    public static Vec ar(Model.Builder m, Table data, String time, double spread) {
        return series(Series.Kind.AR, time).declare(site(m, data, spread, null));
    }

    /** A pattern that repeats after so many steps. */
    public static Vec season(Model.Builder m, Table data, String time, double period, double spread) {
        return new Season(Name.in("season", time), period, Season.HARMONICS, null).declare(site(m, data, spread, null));
    }

    /**
     * An effect for each area that is partly smooth, where each in {@code from} borders on its partner in {@code to}.
     */
    public static Vec spatial(Model.Builder m, Table data, String area, String[] from, String[] to, double spread) {
        return new Spatial(Name.in("spatial", area)).declare(site(m, data, spread, new Neighbourhood(from, to)));
    }

    private static Series series(Series.Kind kind, String time) {
        return new Series(kind, Name.in(kind.toString(), time), null, true);
    }

    private static Site site(Model.Builder m, Table data, double spread, @Nullable Neighbourhood map) {
        return new Site(m, data, new Priors(Map.of(), map), "", Extent.of(0, spread));
    }
}
