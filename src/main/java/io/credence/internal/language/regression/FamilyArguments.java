package io.credence.internal.language.regression;

import static io.credence.distribution.Distributions.logNormal;
import static io.credence.expr.Functions.exp;

import io.credence.data.Table;
import io.credence.distribution.Distribution;
import io.credence.expr.Expr;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;

/** Declares the arguments of a regression's family, for one table. */
public record FamilyArguments(Specification specification, Model.Builder m, Table data, Priors priors) {
    /** A shape, dispersion or precision has no units. These put it between 0.05 and 140, nineteen times in twenty. */
    private static final double LOG_SHAPE_MEAN = 1;

    private static final double LOG_SHAPE_SD = 2;

    LeftSide left() {
        return specification.left();
    }

    Site site(String part, Extent extent) {
        return new Site(m, data, priors, part, extent);
    }

    Extent extent(Link link) {
        double[] extent = data.learnt("the centre and spread of " + left().name(), fitted -> {
            if (fitted.size() == 0) {
                throw new IllegalArgumentException("The table has no rows to fit. Check the query or the filter.");
            }
            return link.extent(
                    left().numbers(fitted),
                    left().trials(fitted),
                    specification.mean().offset(fitted));
        });
        return new Extent(extent[0], extent[1], link.saturates());
    }

    Vec eta(Link link) {
        return specification.mean().declare(site("", extent(link)));
    }

    /** The scale of what the predictor leaves over. */
    Expr sigma(Link link) {
        double spread = extent(link).spread();
        return scale("sigma", Site.scalePrior(spread), StrictMath.log(spread));
    }

    Expr shape(String name) {
        return scale(name, logNormal(LOG_SHAPE_MEAN, LOG_SHAPE_SD), LOG_SHAPE_MEAN);
    }

    private Expr scale(String name, Distribution byDefault, double logCentre) {
        RightSide formula = specification.scale();
        return formula == null
                ? prior(name, byDefault)
                : exp(formula.declare(site("scale", new Extent(logCentre, 1, true))));
    }

    Real prior(String name, Distribution byDefault) {
        return site("", Extent.UNIT).prior(name, byDefault);
    }
}
