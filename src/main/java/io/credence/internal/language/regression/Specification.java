package io.credence.internal.language.regression;

import static io.credence.distribution.Distributions.zeroInflated;
import static io.credence.expr.Functions.invLogit;

import io.credence.data.Table;
import io.credence.distribution.Distribution;
import io.credence.internal.language.formula.Formula;
import io.credence.internal.language.formula.Syntax;
import io.credence.model.Model;
import io.credence.model.Observed;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that a user said of a regression. */
public record Specification(
        Response response,
        LeftSide left,
        RightSide mean,
        @Nullable RightSide scale,
        @Nullable RightSide zeros,
        Map<String, Distribution> priors,
        @Nullable Neighbourhood neighbourhood) {
    public static Specification of(Response response, String text) {
        Formula formula = Formula.parse(text);
        LeftSide left = LeftSide.of(formula);
        Syntax trials = left.trials();
        if (trials != null && response != Responses.BINOMIAL) {
            throw trials.refusal("Only a binomial regression has trials.");
        }
        return new Specification(response, left, new RightSide(formula.right()), null, null, Map.of(), null);
    }

    public Specification withPrior(String name, Distribution prior) {
        return new Specification(response, left, mean, scale, zeros, Priors.with(priors, name, prior), neighbourhood);
    }

    public Specification withNeighbours(Neighbourhood map) {
        return new Specification(response, left, mean, scale, zeros, priors, map);
    }

    public Specification withScale(String formula) {
        if (!(response instanceof Responses own && own.hasScale())) {
            throw new IllegalArgumentException("This family has no scale to model. For counts that vary more than a"
                    + " Poisson's, use negativeBinomial; in a family of your own, declare a Predictor.");
        }
        return new Specification(response, left, mean, part(formula), zeros, priors, neighbourhood);
    }

    public Specification withZeros(String formula) {
        if (response instanceof Responses own && own.isOfClasses()) {
            throw new IllegalArgumentException(
                    "Zeros cannot be inflated where the outcome is a class, since 0 is one already.");
        }
        return new Specification(response, left, mean, scale, part(formula), priors, neighbourhood);
    }

    private RightSide part(String formula) {
        Syntax right = Formula.rightSide(formula);
        left.requireAbsentFrom(right);
        return new RightSide(right);
    }

    public void declare(Model.Builder m, Table data) {
        FamilyArguments arguments = new FamilyArguments(this, m, data, new Priors(priors, neighbourhood, left.name()));
        Observed observed = response.observed(arguments);
        Distribution distribution = response.distribution(arguments);
        if (zeros != null) {
            distribution = zeroInflated(invLogit(zeros.declare(arguments.site("zero", Extent.UNIT))), distribution);
        }
        arguments.priors().requireAllUsed();
        m.likelihood(left.name(), distribution, observed);
    }
}
