package io.credence.regression;

import io.credence.data.Table;
import io.credence.expr.Vec;
import io.credence.internal.language.regression.Extent;
import io.credence.internal.language.regression.Priors;
import io.credence.internal.language.regression.Site;
import io.credence.internal.language.regression.Spline;
import io.credence.model.Model;
import java.util.Map;

/** The terms of formulas that have a structure, as functions for recipes. Each declares its parameters. */
public final class Terms {
    private Terms() {}

    /**
     * A penalised spline of a column, which sums to 0 over the fitted rows.
     *
     * @param spread about how much it might vary, which scales its priors: 1 for a logit or a log
     */
    public static Vec s(Model.Builder m, Table data, String column, double spread) {
        return Spline.of(column).declare(new Site(m, data, new Priors(Map.of()), "", Extent.of(0, spread)));
    }
}
