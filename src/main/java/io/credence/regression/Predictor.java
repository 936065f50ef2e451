package io.credence.regression;

import io.credence.data.Table;
import io.credence.distribution.Distribution;
import io.credence.expr.Vec;
import io.credence.internal.language.formula.Formula;
import io.credence.internal.language.regression.Extent;
import io.credence.internal.language.regression.Priors;
import io.credence.internal.language.regression.RightSide;
import io.credence.internal.language.regression.Site;
import io.credence.model.Model;
import java.util.Map;

/** The right side of a formula, to declare inside any recipe. Immutable. */
public final class Predictor {
    private final RightSide formula;
    private final String name;
    private final Extent extent;
    private final Map<String, Distribution> priors;

    private Predictor(RightSide formula, String name, Extent extent, Map<String, Distribution> priors) {
        this.formula = formula;
        this.name = name;
        this.extent = extent;
        this.priors = priors;
    }

    /** Of a formula with no left side, such as {@code "~ price + (1 | shop)"}. Its priors suit a logit or a log. */
    public static Predictor of(String formula) {
        return new Predictor(new RightSide(Formula.rightSide(formula)), "", Extent.UNIT, Map.of());
    }

    /**
     * Puts a name and a dot before those of its parameters, as in {@code rate.b}, so that a recipe can have several.
     */
    public Predictor named(String prefix) {
        return new Predictor(formula, prefix, extent, priors);
    }

    /** Scales the default priors for values of about this mean and sd. */
    public Predictor around(double centre, double spread) {
        return new Predictor(formula, name, Extent.of(centre, spread), priors);
    }

    /** Replaces a default, as {@link Regression#prior} does. The prior may read the recipe's other parameters. */
    public Predictor prior(String parameter, Distribution prior) {
        return new Predictor(formula, name, extent, Priors.with(priors, parameter, prior));
    }

    /** Declares its parameters, and gives its value in each row. */
    public Vec declare(Model.Builder m, Table data) {
        Priors chosen = new Priors(priors, null);
        Vec values = formula.declare(new Site(m, data, chosen, name, extent));
        chosen.requireAllUsed();
        return values;
    }
}
