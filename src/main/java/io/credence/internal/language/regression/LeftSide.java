package io.credence.internal.language.regression;

import io.credence.data.Table;
import io.credence.internal.language.data.Outcomes;
import io.credence.internal.language.data.View;
import io.credence.internal.language.formula.Arithmetic;
import io.credence.internal.language.formula.Covariate;
import io.credence.internal.language.formula.Formula;
import io.credence.internal.language.formula.Place;
import io.credence.internal.language.formula.Syntax;
import io.credence.internal.language.formula.Syntax.Call;
import io.credence.internal.language.formula.Syntax.Chain;
import io.credence.internal.language.formula.Syntax.Name;
import io.credence.model.Observed;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An outcome, and what a formula says of it: {@code hits | trials(shots)}, or {@code months | event(died)}. */
public record LeftSide(
        Syntax outcome, @Nullable Syntax trials, @Nullable Syntax event) {
    private static final String FORMS =
            "Write hits | trials(shots) for counts out of a total, or time | event(happened)"
                    + " for times that are censored where it had not.";

    public static LeftSide of(Formula formula) {
        Syntax left = formula.left();
        if (left == null) {
            throw new Place(formula.right().place().formula(), 0).refusal("The formula needs an outcome, as in y ~ x.");
        }
        LeftSide side = left instanceof Chain bar && bar.is("|")
                ? qualified(bar.parts().get(0), bar.parts().get(1))
                : new LeftSide(left, null, null);
        if (side.outcome instanceof Call call && Set.of("cbind", "Surv").contains(call.function())) {
            throw call.refusal(call.function() + " has another spelling here. " + FORMS);
        }
        side.requireAbsentFrom(formula.right());
        return side;
    }

    private static LeftSide qualified(Syntax outcome, Syntax note) {
        if (note instanceof Call call && call.function().equals("trials")) {
            return new LeftSide(outcome, call.onlyArgument(), null);
        }
        if (note instanceof Call call && call.function().equals("event")) {
            outcome.column();
            return new LeftSide(outcome, null, call.onlyArgument());
        }
        throw note.refusal(note.text() + " says nothing of an outcome. " + FORMS);
    }

    void requireAbsentFrom(Syntax right) {
        if (outcome instanceof Name name && right.mentions(name.name())) {
            throw right.refusal(name.text() + " is the outcome, so it cannot be on the right side too.");
        }
    }

    String name() {
        return outcome instanceof Name column ? column.name() : outcome.text();
    }

    Observed observed(Table data) {
        if (!(outcome instanceof Name)) {
            double[] values = numbers(data);
            boolean[] missing = new boolean[values.length];
            for (int row = 0; row < values.length; row++) {
                missing[row] = Double.isNaN(values[row]);
            }
            return Observed.withMissing(values, missing);
        }
        Syntax censoring = event;
        return outcome.place()
                .blaming(() -> censoring == null ? data.outcome(name()) : data.outcome(name(), censoring.column()));
    }

    /** With NaN for a gap. Text counts its labels from 0. */
    double[] numbers(Table data) {
        Outcomes outcomes = new Outcomes(View.of(data));
        return new Arithmetic(data.size(), outcome instanceof Name ? outcomes::numbers : outcomes::onlyNumbers)
                .valuesOf(outcome);
    }

    /** 1 in each row, unless the formula names others. */
    double[] trials(Table data) {
        if (trials != null) {
            return Covariate.numbers(trials, data);
        }
        double[] ones = new double[data.size()];
        Arrays.fill(ones, 1);
        return ones;
    }
}
